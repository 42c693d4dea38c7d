namespace: lantern
name: edge
version: 3.2.0
description: Manage Lantern edge proxies. An invented collection, and one of Relnotes' samples.
license:
  - MIT
