namespace: lantern
name: edge
version: 2.3.0
