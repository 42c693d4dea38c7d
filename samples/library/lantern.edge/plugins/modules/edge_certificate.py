DOCUMENTATION = r"""
module: edge_certificate
short_description: Manage TLS certificates
extends_documentation_fragment: lantern.edge.auth
options:
  name: {type: str, required: true}
  file: {type: path}
  renew_before: {type: int, default: 30}
"""
