version: 1
name: runner
images: [acme/runner]
