DOCUMENTATION = r"""
module: edge_route
short_description: Manage routes
extends_documentation_fragment: lantern.edge.auth
options:
  name: {type: str, required: true}
  hosts: {type: list}
  pool: {type: str}
  force_https: {type: bool, default: false}
  sticky: {type: bool}
  affinity: {type: str, choices: [cookie, header]}
"""
