import { expect, test } from 'vitest';
import { whenWords } from '../../../parsers/wording.ts';
import { tempFolder, type Files } from '../../support/folders.ts';
import { tempRepository } from '../../support/git.ts';
import { collectionNotes, impactOf, levelsOf, POND_REQUIREMENT, pondFiles } from '../../support/impact.ts';

const ROUTING = `plugin_routing:
  modules:
    dredge:
      tombstone: { removal_version: 2.0.0, warning_text: Use acme.lake.digger instead. }
    boat:
      redirect: acme.lake.boat
    old_pump:
      redirect: acme.pond.pump
    weir:
      deprecation: { removal_date: '2031-01-01' }
    raft:
      redirect: acme.sea.raft
`;

function pond() {
  const notes = collectionNotes({
    '1.0.0': { deprecated_features: ['dredge - the module is deprecated and will be removed in acme.pond 2.0.0.'] },
    '2.0.0': {
      breaking_changes: [
        'The collection now requires ansible-core 2.16 or newer.',
        'pump - the ``flow`` option has been removed.',
      ],
      bugfixes: ['pump - prime faster.'],
    },
  });
  const repository = tempRepository();
  const modules = (names: string) => names.split(' ').map((name) => `modules/${name}`);
  const routedBefore = 'plugin_routing:\n  modules:\n    raft:\n      redirect: acme.sea.raft\n';
  repository.commit(pondFiles('1.0.0', notes, modules('dredge boat old_pump weir quiet user'), routedBefore), {
    tag: '1.0.0',
  });
  repository.run('rm', '-r', 'plugins');
  repository.commit(pondFiles('2.0.0', notes, modules('pump weir'), ROUTING), { tag: '2.0.0' });
  return { notes: { 'acme.pond': repository.folder } };
}

const assess = (tasks: string, files: Files = POND_REQUIREMENT, request = pond()) =>
  impactOf({ ...files, 'tasks/main.yml': tasks }, request);

test('finds what the routing and the plugin lists say, with no word in the notes', async () => {
  const names = ['dredge', 'boat', 'old_pump', 'weir', 'quiet', 'raft'];
  const { dependencies } = await assess(names.map((name) => `- acme.pond.${name}:`).join('\n'));
  const described = dependencies[0]!.findings.map(({ level, subject, replacement, evidence }) =>
    [level, subject, replacement, evidence.map(({ type }) => type).join('+')].filter(Boolean).join(' '),
  );
  expect(described.sort()).toEqual([
    'affected boat acme.lake.boat routing',
    'affected dredge acme.lake.digger routing+entry',
    'affected quiet plugin-list',
    'affected raft acme.sea.raft routing',
    'check old_pump acme.pond.pump routing',
    'check old_pump entry',
    'check weir routing',
    'general ansible-core entry+routing',
  ]);
  expect(dependencies[0]).toMatchObject({ complete: true, from: '1.0.0', to: '2.0.0', useCount: 6, otherEntries: 1 });
});

test('says "by" the target version where the routing does not say when', async () => {
  const { dependencies } = await assess('- acme.pond.dredge:\n- acme.pond.boat:\n- acme.pond.quiet:');
  const affected = dependencies[0]!.findings.filter(({ level }) => level === 'affected');
  expect(affected.map(whenWords)).toEqual(['2.0.0', 'by 2.0.0', 'by 2.0.0']);
});

test('a short name is asked of the listed collections in turn, and then of core', async () => {
  const listed = (name: string) => `- ${name}:\n  collections: [acme.pond]\n`;
  const report = await assess(`${['quiet', 'user', 'canoe', 'ufw'].map(listed).join('')}- user:`);
  expect(levelsOf(report).sort()).toEqual(['affected 1', 'affected 3']);
  expect(report.unreadFiles).toEqual([
    { file: 'tasks/main.yml', line: 5, reason: 'No listed collection has the canoe module.' },
  ]);
  expect(report.dependencies.map(({ name, useCount }) => [name, useCount])).toEqual([
    ['acme.pond', 2],
    ['community.general', 1],
  ]);
});

test('with no version declared, starts from the oldest and finds what has gone since', async () => {
  const report = await assess('- acme.pond.dredge:\n- acme.pond.pump: flow=3', {});
  expect(report.dependencies).toMatchObject([
    { from: '1.0.0', fromBasis: expect.stringContaining('the oldest known, with no constraint') },
  ]);
  expect(levelsOf(report).sort()).toEqual(['affected 1', 'affected 2']);
});

test('compares a raised minimum with what the project declares', async () => {
  const { dependencies } = await assess('', { ...POND_REQUIREMENT, 'requirements.txt': 'ansible-core~=2.15.0' });
  expect(dependencies[0]?.findings).toMatchObject([
    {
      level: 'general',
      why: expect.stringContaining('~=2.15.0, which rules that out'),
      uses: [{ file: 'requirements.txt', line: 1 }],
    },
  ]);
});

test('keeps ids when lines move, and keeps doubtful places apart from sure ones', async () => {
  const request = pond();
  const tasks = '- acme.pond.pump: flow=3\n- acme.pond.pump: "{{ settings }}"\n- acme.pond.pump: speed=1';
  const [first, moved] = [await assess(tasks, undefined, request), await assess(`\n\n${tasks}`, undefined, request)];
  const ids = first.dependencies[0]!.findings.map(({ id }) => id);
  expect(levelsOf(first).filter((level) => !level.includes('1,2,3'))).toEqual(['affected 1', 'check 2']);
  expect(moved.dependencies[0]!.findings.map(({ id }) => id)).toEqual(ids);
  expect(new Set(ids).size).toBe(ids.length);
});

test("finds a role's removed variable among the project's variables", async () => {
  const notes = tempFolder({
    'CHANGELOG.md':
      '## 2.0.0\n### Removed\n- Removed the `fence_colour` variable.\n- Dropped wooden posts.\n## 1.0.0\n- First.',
  });
  const files = {
    'requirements.yml': '- { src: acme.fence, version: 1.0.0 }',
    'site.yml': '- hosts: all\n  roles: [acme.fence]',
    'group_vars/all.yml': 'a: 1\nfence_colour: red',
  };
  const { dependencies } = await impactOf(files, { notes: { 'acme.fence': notes } });
  expect(dependencies[0]?.findings).toMatchObject([
    { level: 'affected', uses: [{ file: 'group_vars/all.yml', line: 2 }] },
    { level: 'general', text: 'Dropped wooden posts.' },
  ]);
});

test('a target past the notes is a gap, and what is gone by their end is still found', async () => {
  const report = await impactOf(
    { ...POND_REQUIREMENT, 'tasks/main.yml': '- acme.pond.quiet:' },
    { ...pond(), to: { 'acme.pond': '3.0.0' } },
  );
  expect(report.dependencies).toMatchObject([{ complete: false, gaps: [{ from: '2.0.0', to: '3.0.0' }] }]);
  expect(levelsOf(report)).toEqual(['affected 1']);
});

test.each([
  ['role', '- hosts: all\n  roles: [acme.pond.setup]', ['affected 2']],
  ['lookup', '- hosts: all\n  vars:\n    a: "{{ lookup(\'acme.pond.level\') }}"', ['affected 3']],
  ['connection', '- hosts: all\n  connection: acme.pond.pipe\n  tasks: []', ['affected 2']],
  ['action group', '- hosts: all\n  module_defaults:\n    group/acme.pond.all: {}\n  tasks: []', ['affected 3']],
  ['cliconf plugin', '- hosts: all\n  vars:\n    ansible_network_os: acme.pond.old', ['affected 3']],
  ['cliconf plugin, where an httpapi one is meant', '- hosts: all\n  vars:\n    ansible_network_os: acme.pond.api', []],
])('with the pin already bumped, and no %s left', async (_, play, expected) => {
  const notes = collectionNotes({ '1.0.0': { bugfixes: ['First.'] } });
  const source = tempRepository();
  source.commit(pondFiles('1.0.0', notes, ['modules/pump', 'httpapi/api']), { tag: '1.0.0' });
  const report = await impactOf({ ...POND_REQUIREMENT, 'site.yml': play }, { notes: { 'acme.pond': source.folder } });
  expect(levelsOf(report)).toEqual(expected);
});

test('a collection of roles alone is checked for the role in use', async () => {
  const source = tempRepository();
  const files = pondFiles('1.0.0', collectionNotes({ '1.0.0': { bugfixes: ['First.'] } }), []);
  source.commit({ ...files, 'roles/fill/tasks/main.yml': '' }, { tag: '1.0.0' });
  const project = {
    ...POND_REQUIREMENT,
    'site.yml': '- hosts: all\n  roles:\n    - acme.pond.fill\n    - acme.pond.setup',
  };
  expect(levelsOf(await impactOf(project, { notes: { 'acme.pond': source.folder } }))).toEqual(['affected 4']);
});
