import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import type { DependencyImpact, Level } from '../../engine/api.ts';
import { openLibrary } from '../../engine/library/library.ts';
import { corpusPath } from '../support/corpus.ts';
import { tempFolder, testSettings } from '../support/folders.ts';
import { git } from '../support/git.ts';
import { impactOf } from '../support/impact.ts';

interface Expected {
  dependency: string;
  from: string;
  to: string;
  places: { file: string; lines: [number, number]; levels: (Level | null)[]; why: string }[];
}

const EXPECTED: Record<string, Expected> = JSON.parse(readFileSync(corpusPath('projects/expected.json'), 'utf8'));
const PROVIDER = corpusPath('terraform-provider-google');
const GOOGLE = { notes: { 'hashicorp/google': PROVIDER }, to: { 'hashicorp/google': '7.45.0' } };

function cloneCollection() {
  const folder = tempFolder();
  git(folder, ['clone', corpusPath('community.general.bundle'), 'clone']);
  return path.join(folder, 'clone');
}

function wrongPlaces({ findings }: DependencyImpact, { places }: Expected) {
  return places.flatMap(({ file, lines: [first, last], levels, why }) => {
    const here = findings.filter(({ uses }) =>
      uses.some((use) => use.file === file && use.line >= first && use.line <= last),
    );
    const highest =
      (['affected', 'check'] as const).find((level) => here.some((finding) => finding.level === level)) ?? null;
    return levels.includes(highest) ? [] : [`${file}:${first} is ${highest}, though ${why}`];
  });
}

test('the Ansible project has each place at its level', async () => {
  const expected = EXPECTED.ansible!;
  const { dependency: name, from, to } = expected;
  const report = await impactOf(corpusPath('projects/ansible'), {
    notes: { [name]: cloneCollection() },
    to: { [name]: to },
  });

  expect(report).toMatchObject({ unreadFiles: [], dependencies: [{ name, from, to, complete: true }] });
  const impact = report.dependencies[0]!;
  expect(wrongPlaces(impact, expected)).toEqual([]);
  expect(impact.findings.filter(({ level }) => level === 'affected')).toHaveLength(9);
  expect(impact.findings).toContainEqual(
    expect.objectContaining({ subject: 'proxmox_kvm', replacement: 'community.proxmox.proxmox_kvm' }),
  );
  expect(impact.findings).toContainEqual(
    expect.objectContaining({ level: 'general', why: expect.stringContaining('ansible-core 2.17') }),
  );
});

test('of all the modules and lookups of 8.6.11, just those that vanish by 12.4.0 are found to be gone', async () => {
  const clone = cloneCollection();
  const pluginsAt = (tag: string) =>
    git(clone, ['ls-tree', '--name-only', tag, 'plugins/modules/', 'plugins/lookup/'])
      .split('\n')
      .filter((file) => file.endsWith('.py'));
  const [before, after] = [pluginsAt('8.6.11'), pluginsAt('12.4.0')];
  const tasks = before.map((file) => {
    const name = `community.general.${path.basename(file, '.py')}`;
    return file.includes('/lookup/') ? `- debug: msg={{ lookup('${name}') }}` : `- ${name}:`;
  });
  const name = 'community.general';
  const request = { notes: { [name]: clone }, from: { [name]: '8.6.11' }, to: { [name]: '12.4.0' } };
  const { dependencies } = await impactOf({ 'tasks/main.yml': tasks.join('\n') }, request);

  const gone = dependencies[0]!.findings.filter(
    ({ level, why }) => level === 'affected' && why.startsWith('The project uses'),
  );
  const found = gone.flatMap(({ uses }) => uses.map(({ line }) => before[line - 1]));
  expect(found.length).toBeGreaterThan(60);
  expect(found.sort()).toEqual(before.filter((file) => !after.includes(file)));
});

test('the Terraform project has each place at its level, and learns from the guide that it needs Terraform 0.12', async () => {
  const expected = EXPECTED.terraform!;
  const { dependency: name, from, to } = expected;
  const { dependencies } = await impactOf(corpusPath('projects/terraform'), GOOGLE);

  expect(dependencies).toMatchObject([
    { name, from, to, complete: true, fromBasis: expect.stringContaining('highest match of ~> 1.6') },
    { name: 'terraform', notCompared: expect.any(String) },
  ]);
  const impact = dependencies[0]!;
  expect(wrongPlaces(impact, expected)).toEqual([]);
  expect(impact.findings.filter(({ level }) => level === 'affected')).toHaveLength(3);
  expect(impact.findings.find(({ subject }) => subject === 'terraform')).toMatchObject({
    level: 'general',
    version: '3.0.0',
    text: expect.stringContaining('0.12'),
    why: expect.stringContaining('>= 0.10.4, which also allows older versions'),
    evidence: [{ type: 'guide', file: expect.stringContaining('version_3_upgrade') }],
    uses: [{ file: 'versions.tf', line: 2 }],
  });
});

test('a module with five providers lists them all, and offline marks the four without notes as not checked', async () => {
  const page = readFileSync(corpusPath('pasted/require-tf-blame-page.txt'), 'utf8');
  const code = page
    .split(/\r?\n/)
    .filter((line) => /^(?:terraform \{|provider "|(?:required_)?version =|\})/.test(line));
  const settings = testSettings();
  await openLibrary(settings).add([PROVIDER]);
  const { requires, dependencies } = await impactOf({ 'require.tf': code.join('\n') }, {}, settings);

  expect(requires).toMatchObject([{ name: 'terraform', constraint: '>= 0.10.4' }]);
  expect(
    dependencies.map(({ name, constraint, notChecked, complete }) => [name, constraint, Boolean(notChecked), complete]),
  ).toEqual([
    ['hashicorp/google', '~> 1.6', false, true],
    ...['local', 'null', 'template', 'tls'].map((name) => [`hashicorp/${name}`, '~> 1.0', true, false]),
    ['terraform', '>= 0.10.4', false, true],
  ]);
});

const DOZEN = {
  compute_network: 'name = "main"\nauto_create_subnetworks = false',
  compute_subnetwork:
    'name = "main"\nip_cidr_range = "10.0.0.0/20"\nregion = "europe-west1"\nnetwork = "main"\nenable_flow_logs = true',
  compute_firewall:
    'name = "web"\nnetwork = "main"\nsource_ranges = ["0.0.0.0/0"]\nallow {\nprotocol = "tcp"\nports = [443]\n}',
  compute_address: 'name = "web"\nregion = "europe-west1"',
  compute_instance:
    'name = "web"\nzone = "europe-west1-b"\nmachine_type = "n1-standard-1"\nmetadata = { role = "web" }\nboot_disk {\ninitialize_params {\nimage = "debian"\n}\n}\nnetwork_interface {\nnetwork = "main"\n}',
  compute_instance_template:
    'name_prefix = "web-"\nmachine_type = "n1-standard-1"\ndisk {\nsource_image = "debian"\nboot = true\n}',
  compute_health_check: 'name = "web"\ntcp_health_check {\nport = 443\n}',
  compute_backend_service: 'name = "web"\nprotocol = "TCP"\nhealth_checks = []\nbackend {\ngroup = "web"\n}',
  dns_record_set: 'name = "web.example.org."\ntype = "A"\nttl = 300\nmanaged_zone = "main"\nrrdatas = []',
  storage_bucket: 'name = "files"\nlocation = "EU"\nversioning {\nenabled = true\n}',
  sql_database_instance:
    'name = "main"\ndatabase_version = "POSTGRES_9_6"\nsettings {\ntier = "db-f1-micro"\nip_configuration {\nrequire_ssl = true\n}\n}',
  container_cluster:
    'name = "main"\nzone = "europe-west1-b"\ninitial_node_count = 1\nnode_config {\nmachine_type = "n1-standard-1"\n}',
};

test('a module with a dozen resource types gets its real breaks, and no more than 20 affected findings', async () => {
  const resources = Object.entries(DOZEN).map(([type, body]) => `resource "google_${type}" "main" {\n${body}\n}\n`);
  const { dependencies } = await impactOf(
    { 'main.tf': `provider "google" { version = "~> 1.6" }\n${resources.join('')}` },
    GOOGLE,
  );
  const affected = dependencies[0]!.findings.filter(({ level }) => level === 'affected');

  expect(affected.length).toBeLessThanOrEqual(20);
  expect(affected.flatMap(({ uses }) => uses.map(({ code }) => code))).toEqual(
    expect.arrayContaining(['enable_flow_logs', 'settings.ip_configuration.require_ssl', 'zone']),
  );
});
