DOCUMENTATION = r"""
module: edge_geo_rule
short_description: Allow or block countries
extends_documentation_fragment: lantern.edge.auth
options:
  name: {type: str, required: true}
  countries: {type: list}
"""
