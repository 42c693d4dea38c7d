DOCUMENTATION = r"""
module: edge_facts
short_description: Gather facts about an account
extends_documentation_fragment: lantern.edge.auth
"""
