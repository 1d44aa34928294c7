apiVersion: v2
name: widget
version: 1.0.0
