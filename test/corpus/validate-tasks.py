"""Reads {name: {module, args}} as JSON, and prints what Ansible's argument validator makes of each.

A module is stopped as it hands over its argument spec, before it does anything.
"""
import importlib
import inspect
import json
import sys

from ansible.module_utils import basic
from ansible.module_utils.common.arg_spec import ArgumentSpecValidator
from ansible.plugins.loader import init_plugin_loader

RULES = ('mutually_exclusive', 'required_together', 'required_one_of', 'required_if', 'required_by')
SIGNATURE = inspect.signature(basic.AnsibleModule.__init__)


class Captured(BaseException):
    pass


def capture(*args, **kwargs):
    raise Captured(SIGNATURE.bind_partial(*args, **{k: v for k, v in kwargs.items() if k in SIGNATURE.parameters}).arguments)


def validate(module, args):
    namespace, collection, name = module.split('.')
    try:
        importlib.import_module(f'ansible_collections.{namespace}.{collection}.plugins.modules.{name}').main()
    except Captured as captured:
        given = captured.args[0]
    spec = {**(basic.FILE_COMMON_ARGUMENTS if given.get('add_file_common_args') else {}), **given['argument_spec']}
    result = ArgumentSpecValidator(spec, **{rule: given.get(rule) for rule in RULES}).validate(args)
    return {'errors': result.error_messages, 'values': result.validated_parameters}


init_plugin_loader([])
basic.AnsibleModule.__init__ = capture
json.dump({name: validate(**task) for name, task in json.load(sys.stdin).items()}, sys.stdout, default=str)
