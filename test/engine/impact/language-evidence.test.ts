import { describe, expect, it } from 'vitest';
import { coreFiles } from '../../support/ansible-package.ts';
import { tempFolder } from '../../support/folders.ts';
import { effectsOf, impactOf, pluginFile } from '../../support/impact.ts';

const PLAYBOOK = `- hosts: all
  vars: [{ hunter2: s3cret }]
  tasks:
    - copy: {}
      when: hunter2 | length
    - copy: {}
      when: item.s3cret | d()
    - copy: { src: '{{ ansible_fqdn }}' }
      when: hunter2 | length > 0
`;

const core = <Value>(value: Value) => ({ 'ansible-core': value });

function upgrade(from: string, to: string, playbook = PLAYBOOK) {
  const notes = [...new Set([from, to])].map((version) => tempFolder(coreFiles(version)));
  return impactOf({ 'site.yml': playbook }, { from: core(from), to: core(to), notes: core(notes) });
}

describe('the checks of the language, in an upgrade of core', () => {
  it.each([
    ['2.13.0', '2.14.5', []],
    ['2.14.0', '2.17.0', ['warns 2']],
    ['2.15.2', '2.18.9', ['fails 2']],
    ['2.18.0', '2.19.0rc1', ['fails 2', 'fails 5', 'unknown 7']],
    ['2.15.2', '2.20.3', ['fails 2', 'fails 5', 'unknown 7', 'warns 8']],
    ['2.20.3', '2.20.3', ['fails 2', 'fails 5', 'unknown 7', 'warns 8']],
    ['2.20.3', '2.24.0', ['fails 2', 'fails 5', 'fails 8', 'unknown 7']],
  ])('from %s to %s go by the target', async (from, to, effects) => {
    expect(effectsOf(await upgrade(from, to))).toEqual(effects);
  });

  it('say nothing where no version of core is known', async () => {
    expect(effectsOf(await impactOf({ 'site.yml': PLAYBOOK }))).toEqual([]);
  });

  it('give the topic and a fix, and repeat no text of the project', async () => {
    const report = await upgrade('2.15.2', '2.20.3');
    const finding = report.dependencies.flatMap(({ findings }) => findings).find(({ uses }) => uses[0]?.line === 5);
    expect(finding).toMatchObject({
      level: 'affected',
      version: '2.19.0',
      evidence: [{ type: 'language', heading: 'Broken Conditionals' }],
      uses: [{ file: 'site.yml', code: 'when' }],
      fixes: [{ edits: [{ line: 5, text: ' > 0' }] }],
    });
    expect(JSON.stringify(report)).not.toMatch(/hunter2|s3cret/);
  });

  it('take the place of a note that names only the module', async () => {
    const changelog = `## 2.20.3\n### Breaking Changes\n- set_fact - The string values "yes" and "no" were previously converted to boolean values.\n## 2.15.2\n- First.`;
    const sources = ['2.15.2', '2.20.3'].map((version) =>
      tempFolder({
        ...coreFiles(version),
        'ansible/modules/set_fact.py': pluginFile({ key_value: {} }),
        'ansible/plugins/action/set_fact.py': '',
      }),
    );
    const tasks =
      '- set_fact: {port: 80}\n- set_fact: {ready: "yes", done: "no"}\n- copy: {src: "{{ ready }}"}\n  when: done | bool';
    const report = await impactOf(
      { 'tasks/main.yml': tasks },
      {
        from: core('2.15.2'),
        to: core('2.20.3'),
        notes: core([...sources, tempFolder({ 'CHANGELOG.md': changelog })]),
      },
    );
    expect(effectsOf(report)).toEqual(['unknown 3']);
    expect(
      report.dependencies.flatMap(({ findings }) =>
        findings.flatMap(({ evidence }) => evidence.map(({ type }) => type)),
      ),
    ).toEqual(['language', 'entry']);
  });

  it('keep their ids when lines move', async () => {
    const idsOf = async (playbook: string) =>
      (await upgrade('2.15.2', '2.20.3', playbook)).dependencies.flatMap(({ findings }) =>
        findings.map(({ id }) => id),
      );
    expect(await idsOf(`# A comment.\n${PLAYBOOK}`)).toEqual(await idsOf(PLAYBOOK));
  });
});
