collections:
  - name: lantern.edge
    version: 2.3.0
