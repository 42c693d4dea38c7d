DOCUMENTATION = r"""
name: edge_token
short_description: Fetch an API token
extends_documentation_fragment: lantern.edge.auth
options:
  region: {type: str}
"""
