DOCUMENTATION = r"""
module: edge_firewall
short_description: Manage firewall rules
extends_documentation_fragment: lantern.edge.auth
options:
  name: {type: str, required: true}
  action: {type: str, choices: [allow, block, log]}
  countries: {type: list}
"""
