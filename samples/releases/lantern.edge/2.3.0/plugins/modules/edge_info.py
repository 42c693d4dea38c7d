DOCUMENTATION = r"""
module: edge_info
short_description: Read the state of an account
extends_documentation_fragment: lantern.edge.auth
"""
