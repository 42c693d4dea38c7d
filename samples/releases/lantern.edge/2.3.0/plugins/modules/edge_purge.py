DOCUMENTATION = r"""
module: edge_purge
short_description: Drop cached pages
extends_documentation_fragment: lantern.edge.auth
options:
  paths: {type: list}
"""
