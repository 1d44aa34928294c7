apiVersion: v2
name: rights
version: 1.0.0
