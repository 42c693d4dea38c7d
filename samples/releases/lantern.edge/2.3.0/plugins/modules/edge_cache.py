DOCUMENTATION = r"""
module: edge_cache
short_description: Purge the edge's cache
extends_documentation_fragment: lantern.edge.auth
options:
  paths: {type: list}
"""
