/**
 * Writes the facts of ansible-core's documentation fragments, without their prose:
 * `npx tsx build/core-fragments.ts OLD/site-packages/ansible NEW/site-packages/ansible`. A later folder's option wins.
 */

import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { mappingOf, readDocumentedFile, SETTINGS, type Mapping } from '../parsers/interface/ansible/documentation.ts';
import { assignmentsOf, readPython } from '../parsers/interface/ansible/python.ts';
import { fail, ROOT } from './project.mjs';

const FACTS = ['type', 'aliases', 'choices', 'default', 'required'];

function factsOf(option: Mapping): Mapping {
  const facts = Object.fromEntries(Object.entries(option).filter(([key]) => FACTS.includes(key)));
  const described = mappingOf(facts.choices);
  if (described) facts.choices = Object.keys(described);
  for (const key of SETTINGS) if (option[key]) facts[key] = 'yes';
  const inner = Object.entries(mappingOf(option.suboptions) ?? {}).map(([name, said]) => [
    name,
    factsOf(mappingOf(said) ?? {}),
  ]);
  return inner.length > 0 ? { ...facts, suboptions: Object.fromEntries(inner) } : facts;
}

const cores = process.argv.slice(2);
if (cores.length === 0) fail('Name the `ansible` folder of one or more releases of ansible-core, oldest first.');
const fragments: Record<string, Record<string, { options: Mapping }>> = {};
for (const folder of cores.map((core) => path.join(core, 'plugins/doc_fragments'))) {
  for (const file of readdirSync(folder).filter((name) => /^[a-z]\w*\.py$/.test(name))) {
    const text = readFileSync(path.join(folder, file), 'utf8');
    const { section } = readDocumentedFile(file, text, true);
    const sections = (fragments[path.basename(file, '.py')] ??= {});
    for (const { name } of assignmentsOf(readPython(text)).filter((each) => /^[A-Z]/.test(each.name))) {
      const { options } = (sections[name] ??= { options: {} });
      for (const [option, said] of Object.entries(mappingOf(section(name)?.options) ?? {})) {
        options[option] = factsOf(mappingOf(said) ?? {});
      }
    }
  }
}
writeFileSync(path.join(ROOT, 'engine/ecosystems/ansible/interface/core-fragments.json'), JSON.stringify(fragments));
