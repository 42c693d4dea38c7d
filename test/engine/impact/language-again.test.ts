import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tempFolder, writeFiles } from '../../support/folders.ts';
import { hitsInFolder } from '../../support/language.ts';

const name = fc.constantFrom('pond_a', 'pond_b', 'pond_c');
const value = fc.oneof(
  fc.constantFrom('true', 'text', '"yes"', '[1]', '"[{{ 1 }}]"', '"{% if x %}-v{% endif %}"'),
  name.map((other) => `"{{ ${other} }}"`),
  name.map((other) => `{ key: "{{ ${other} }}" }`),
);
const variables = fc
  .array(fc.tuple(name, value), { maxLength: 2 })
  .map((pairs) => pairs.map((pair) => pair.join(': ')));
const task = fc.oneof(
  name.map((each) => `- { debug: {}, when: ${each} }`),
  name.map((each) => `- { debug: {}, when: ${each}.key }`),
  name.map(
    (each) => `- debug: { msg: "{{ ${each} | length }} {{ ${each}.stat.exists is true }} {{ ansible_system }}" }`,
  ),
  name.map((each) => `- { debug: {}, loop: "{{ ${each} }}" }`),
  name.map((each) => `- { stat: { path: / }, register: ${each} }`),
  fc.tuple(name, value).map((pair) => `- set_fact: { ${pair.join(': ')} }`),
);
const save = fc.oneof(
  fc.tuple(fc.constantFrom('group_vars/all.yml', 'roles/pond/defaults/main.yml'), variables),
  fc.tuple(fc.constantFrom('roles/pond/tasks/main.yml', 'roles/weir/tasks/main.yml'), fc.array(task, { maxLength: 4 })),
  fc.tuple(
    fc.constant('ansible.cfg'),
    fc
      .subarray(['allow_broken_conditionals=true', 'inject_facts_as_vars=true'])
      .map((lines) => ['[defaults]', ...lines]),
  ),
);

test(
  'after any saves, the language checks find what they find in a new copy of the project',
  { timeout: 60_000 },
  async () => {
    let found = 0;
    const property = fc.asyncProperty(fc.array(save, { minLength: 10, maxLength: 14 }), async (saves) => {
      const project = tempFolder();
      const states = [];
      let files: Record<string, string> = {};
      for (const [index, [file, lines]] of saves.entries()) {
        // Each text has another length, as two saves may fall in one tick of the clock.
        const saved = { [file]: `${lines.join('\n')}\n`.padEnd(1000 + index, '\n') };
        writeFiles(project, saved);
        files = { ...files, ...saved };
        states.push({ files, hits: await hitsInFolder(project) });
      }
      for (const { files: copy, hits } of states) {
        expect(hits).toEqual(await hitsInFolder(tempFolder(copy)));
        found += hits.length;
      }
    });
    await fc.assert(property, { seed: 7, numRuns: 40 });
    expect(found).toBeGreaterThan(100);
  },
);
