DOCUMENTATION = r"""
module: edge_pool
short_description: Manage pools of origins
extends_documentation_fragment: lantern.edge.auth
options:
  name: {type: str, required: true}
  origins: {type: list}
  drain: {type: bool}
  health_check:
    type: dict
    suboptions:
      expect_status: {type: int, default: 200}
      interval: {type: int, default: 5000}
"""
