class ModuleDocFragment:
    DOCUMENTATION = r"""
options:
  account: {type: str}
  token: {type: str}
"""
