/** Projects made from the upgrades with known answers. Each case is one file, so that a finding shows whose it is. */

import { readFileSync } from 'node:fs';
import { dump } from 'js-yaml';
import { corpusPath } from './corpus.ts';

interface AnsibleCase {
  module: string;
  args: object;
  option?: string;
  change?: string;
}

interface SchemaCase {
  block: 'resource' | 'data' | 'provider';
  type: string;
  path: string[];
  change: string;
}

export function upgradesPath(...parts: string[]) {
  return corpusPath('../upgrades', ...parts);
}

function readJson<Data>(name: string): Data {
  return JSON.parse(readFileSync(upgradesPath(name), 'utf8'));
}

export function ansibleUpgrade() {
  const collections = Object.entries(
    readJson<Record<string, { from: string; to: string; breaks: AnsibleCase[]; harmless: AnsibleCase[] }>>(
      'ansible-8-to-13.json',
    ),
  );
  const casesOf = (kind: 'breaks' | 'harmless') =>
    collections.flatMap(([collection, cases]) =>
      cases[kind].map((each, index) => ({ ...each, collection, file: `tasks/${collection}-${kind}-${index}.yml` })),
    );
  const [breaks, harmless] = [casesOf('breaks'), casesOf('harmless')];
  const files: Record<string, string> = {
    'requirements.yml': dump({ collections: collections.map(([name, { from }]) => ({ name, version: from })) }),
  };
  for (const { file, collection, module, args } of [...breaks, ...harmless])
    files[file] = dump([{ [`${collection}.${module}`]: args }]);
  return { files, breaks, harmless, to: Object.fromEntries(collections.map(([name, { to }]) => [name, to])) };
}

export function awsUpgrade() {
  const breaks = readJson<SchemaCase[]>('aws-4.67-to-5.45.json').map((each, index) => ({
    ...each,
    file: `case-${index}.tf`,
  }));
  const files: Record<string, string> = {
    'versions.tf':
      'terraform {\n  required_providers {\n    aws = { source = "hashicorp/aws", version = "4.67.0" }\n  }\n}\n',
  };
  for (const [index, each] of breaks.entries()) files[each.file] = configurationOf(each, `case_${index}`);
  return { files, breaks, to: { 'hashicorp/aws': '5.45.0' } };
}

function configurationOf({ block, type, path, change }: SchemaCase, name: string) {
  const head = block === 'provider' ? `provider "${type}"` : `${block} "${type}" "${name}"`;
  if (change === 'attr-removed') {
    const address = `${block === 'data' ? 'data.' : ''}${type}.${name}.${path.join('[0].')}`;
    return `${head} {}\noutput "${name}" {\n  value = ${address}\n}\n`;
  }
  const last = path.at(-1);
  const inner = !last || change === 'now-required' ? '' : change === 'block-removed' ? `${last} {}` : `${last} = "a"`;
  const body = path.slice(0, -1).reduceRight((text, outer) => `${outer} {\n${text}\n}`, inner);
  return `${head} {\n${block === 'provider' ? `alias = "${name}"\n` : ''}${body}\n}\n`;
}
