/**
 * Scores the reading of notes, with no interface to help. The entries are from a seeded sample of the declared breaks of
 * two packages. For each there is a use that it breaks and, where one exists, a like use that it does not. Model-labelled.
 */

import path from 'node:path';
import { expect, test } from 'vitest';
import type { ImpactRequest } from '../../engine/api.ts';
import { corpusPath } from '../support/corpus.ts';
import { tempFolder } from '../support/folders.ts';
import { git } from '../support/git.ts';
import { impactOf } from '../support/impact.ts';

type Case = [subject: string, broken: string, harmless?: string];

const COLLECTION: Case[] = [
  ['cpanm', 'name: a', 'name: a, mode: compatibility'],
  ['slack', 'token: a, channel: b', 'token: a, channel: b, prepend_hash: auto'],
  ['consul_acl', 'name: a'],
  ['ejabberd_user', 'username: a, logging: true', 'username: a'],
  ['git_config', 'list_all: true', 'name: a, value: b'],
  ['django_manage', 'command: syncdb', 'command: migrate'],
  ['cloudflare_dns', 'zone: a, type: SPF', 'zone: a, type: TXT'],
  ['rhn_channel', 'name: a'],
  ['rhsm_repository', 'name: a, state: present', 'name: a, state: enabled'],
  ['redhat_subscription', 'autosubscribe: true', 'username: a'],
  ['clc_server', 'name: a'],
  ['django_manage', 'command: check, ack_venv_creation_deprecation: true', 'command: check'],
  ['facter', ''],
  ['flowdock', 'token: a'],
  ['git_config', 'name: a, state: present', 'name: a, state: present, value: b'],
];

const PROVIDER: Case[] = [
  ['datastore_index', 'kind = "a"'],
  ['colab_runtime_template', 'software_config {\npost_startup_script_config {}\n}', 'software_config {}'],
  ['compute_managed_ssl_certificate', 'certificate_id = 1', 'name = "a"'],
  [
    'looker_instance',
    'platform_edition = "LOOKER_MODELER"\noauth_config {}',
    'platform_edition = "LOOKER_CORE_STANDARD"\noauth_config {}',
  ],
  ['bigquery_reservation', 'multi_region_auxiliary = true', 'slot_capacity = 1'],
  [
    'storage_bucket',
    'lifecycle_rule {\ncondition {\nno_age = true\n}\n}',
    'lifecycle_rule {\ncondition {\nage = 1\n}\n}',
  ],
  ['vpc_access_connector', 'min_throughput = 200\nmin_instances = 2'],
  [
    'alloydb_cluster',
    'location = "a"\nnetwork_config {}',
    'location = "a"\nnetwork_config {}\ndeletion_protection = false',
  ],
  ['tpu_node', 'name = "a"'],
];

async function score(
  cases: Case[],
  write: (subject: string, body: string) => string,
  ending: string,
  request: Omit<ImpactRequest, 'project'>,
) {
  const uses = cases.flatMap(([subject, broken, harmless], index) => [
    { file: `tasks/broken-${index}${ending}`, text: write(subject, broken), breaks: true },
    ...(harmless ? [{ file: `tasks/harmless-${index}${ending}`, text: write(subject, harmless), breaks: false }] : []),
  ]);
  const named = (text: string, index: number) => text.replace('NAME', `case_${index}`);
  const { dependencies } = await impactOf(
    Object.fromEntries(uses.map(({ file, text }, index) => [file, named(text, index)])),
    request,
  );
  const findings = dependencies.flatMap((each) => each.findings);
  return uses.map(({ file, breaks }) => {
    const here = findings.filter((finding) => finding.uses.some((use) => use.file === file));
    return {
      breaks,
      level: (['affected', 'check'] as const).find((level) => here.some((each) => each.level === level)),
    };
  });
}

test('declared breaks are found from the notes, and harmless uses are left alone', async () => {
  const folder = tempFolder();
  git(folder, ['clone', corpusPath('community.general.bundle'), 'clone']);
  const range = (name: string, from: string, to: string, notes: string) => ({
    from: { [name]: from },
    to: { [name]: to },
    notes: { [name]: [notes] },
  });
  const results = [
    ...(await score(
      COLLECTION,
      (name, body) => `- community.general.${name}: { ${body} }`,
      '.yml',
      range('community.general', '8.6.11', '12.4.0', path.join(folder, 'clone')),
    )),
    ...(await score(
      PROVIDER,
      (name, body) => `resource "google_${name}" "NAME" {\n${body}\n}`,
      '.tf',
      range('hashicorp/google', '4.85.0', '7.45.0', corpusPath('terraform-provider-google')),
    )),
  ];
  const count = (breaks: boolean, ...levels: unknown[]) =>
    results.filter((each) => each.breaks === breaks && (levels.length === 0 || levels.includes(each.level))).length;
  console.log(
    `Of ${count(true)} breaks, ${count(true, 'affected')} are affected, ${count(true, 'check')} check and ${count(true, undefined)} missed. Of ${count(false)} harmless uses, ${count(false, 'affected')} are affected.`,
  );
  expect(count(true, undefined)).toBe(0);
  expect(count(true, 'affected')).toBeGreaterThanOrEqual(count(true) * 0.85);
  expect(count(false, 'affected')).toBeLessThanOrEqual(1);
});
