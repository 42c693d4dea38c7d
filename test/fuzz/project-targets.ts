/** The project scanners, and the reader of what a note claims. */

import { loadHclReader } from '../../engine/project/load-hcl.ts';
import { claimsOf } from '../../engine/impact/reading/claims.ts';
import { statementsOf } from '../../engine/impact/reading/statements.ts';
import { parseConstraint } from '../../parsers/constraints/constraint.ts';
import { linkAnsible } from '../../parsers/project/ansible/link.ts';
import { scanAnsibleFile } from '../../parsers/project/ansible/scan.ts';
import { linkTerraform } from '../../parsers/project/terraform/link.ts';
import { scanTerraformFile } from '../../parsers/project/terraform/scan.ts';

const readHcl = await loadHclReader();

function scanAnsible(text: string) {
  const scans = ['a.j2', 'ansible.cfg', 'hosts', 'site.yml', 'requirements.yml'].map((file) =>
    scanAnsibleFile(file, text),
  );
  const { dependencies } = linkAnsible(scans, { paths: [], route: () => undefined });
  for (const constraint of dependencies.flatMap(({ scopes }) => scopes[0]!.constraints))
    parseConstraint('collection', constraint);
}

function scanTerraform(text: string) {
  const { dependencies } = linkTerraform([
    scanTerraformFile(text.startsWith('{') ? 'a.tf.json' : 'a.tf', text, readHcl),
  ]);
  for (const constraint of dependencies.flatMap(({ scopes }) => scopes[0]!.constraints))
    parseConstraint('module', constraint);
}

function readClaims(text: string) {
  const readSubject = (name: string) => (name.startsWith('pond_') ? { subject: name, rest: '' } : undefined);
  claimsOf(statementsOf({ format: 'markdown', text }), readSubject, 'removed');
}

export const PROJECT_TARGETS = {
  ansible: {
    samples: [
      '- hosts: all\n  collections: [acme.pond]\n  module_defaults: &d\n    pump: { flow: 1 }\n  roles: [acme.pond.fence]\n  tasks:\n' +
        "    - block:\n        - acme.pond.pump: flow={{ q('depth', unit='m') | map('clean') }} mode=\"a b\"\n          register: out\n" +
        '          when: out.level is wet\n        - local_action: { module: drain, key: !vault x }\n',
      'collections:\n  - name: acme.pond\n    version: ">=1.0.0,<2"\n  - git+https://a:b@example.org/acme.lake.git#/c,v1\nroles:\n  - a.b,1.0\n',
      '[defaults]\nstdout_callback = acme.pond.splash ; a\n  more\n[all]\nweb ansible_connection=hose\n{% raw %}{{ a }}{% endraw %}\n',
    ],
    tokens: '{{ ¦ }}¦{% ¦ %}¦{#¦ | ¦ is ¦(¦)¦[¦]¦\'¦"¦a=¦a.¦, ¦: ¦- ¦*d¦<<: ¦lookup(¦block:¦://¦@¦-1¦token: '.split(
      '¦',
    ),
    run: scanAnsible,
    mayRefuse: true,
  },
  terraform: {
    samples: [
      'terraform {\n  required_providers {\n    pond = { source = "acme/pond", version = "~> 1.2" }\n  }\n}\nlocals { a = "${local.a}b" }\n' +
        'resource "pond_pump" "a" {\n  flow = [for p in pond_pump.a : one(p.b[*]).c]\n  dynamic "valve" {\n    content { "size" = 1, }\n  }\n' +
        '  note = <<-E\n    ${self.id}\n  E\n}\nmodule "m" {\n  source  = "git::https://example.org/a/b.git//c?ref=v1.0.0"\n  version = local.a\n}\n',
      '{"resource": {"pond_pump": {"a": {"valve": [{"size": "${pond_pump.a.b[0].c}"}]}}}, "module": {"m": {"source": "./"}}}',
    ],
    tokens: '{¦}¦[¦]¦(¦)¦"¦${¦%{ if ¦<<E\n¦E\n¦ = ¦a.¦.0¦[*]¦ ? ¦ : ¦ + ¦,¦/*¦*/¦#¦for a in ¦//¦a {\n¦-'.split('¦'),
    run: scanTerraform,
    mayRefuse: true,
  },
  claims: {
    samples: [
      'pond_pump - the deprecated ``flow`` and speed options of `pond_pump.valve` have been removed when `a=b`, since [it](https://example.org) leaks. Use `rate` instead.',
      '## `pond_pump` is removed\n\nThese were renamed:\n\n* `a` -> `b`\n  * The default of C(c) changed from `1` to `2`\n\n```\nx\n```\n',
    ],
    tokens:
      '`¦``¦`a`¦`pond_a`¦pond_a¦a_b¦, ¦ and ¦the ¦ is ¦removed ¦module ¦option ¦default ¦ - ¦: ¦. ¦(¦)¦[¦* ¦_¦<¦C(¦"'.split(
        '¦',
      ),
    run: readClaims,
  },
};
