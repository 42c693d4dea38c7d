namespace: lantern
name: edge
version: 2.4.1
