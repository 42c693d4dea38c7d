/** The collections in use that have left the package, or are about to. */

import { parseYaml, yamlAt, yamlText, type YamlNode } from '../../../../parsers/yaml-tree.ts';
import { unlessFailed } from '../../../failure.ts';
import type { DiffEntry } from '../../../history/history.ts';
import { shownBy, type Change, type Collected, type Subject, type Upgrade } from '../../../impact/change.ts';
import { evidenceOf } from '../../../impact/notes/notes.ts';
import { readBuildData } from './bundles.ts';
import { packageUpgrade } from './upgrade.ts';

/** By the `reason` of a record in `collection-meta.yaml`. */
const REASONS: ReadonlyMap<string, string> = new Map([
  ['deprecated', 'It was deprecated.'],
  ['considered-unmaintained', 'It was considered unmaintained.'],
  ['guidelines-violation', 'It broke the rules for inclusion in the package.'],
  ['renamed', 'It was renamed.'],
]);

export async function removalEvidence(upgrade: Upgrade): Promise<Collected> {
  const { subjects, diff, history, planner } = upgrade;
  const whole = packageUpgrade(planner);
  if (!whole) return { changes: [] };
  if (!whole.isKnown) {
    const unknown = `No source says what Ansible ${diff.to} ships, so it sets no version of core or of a collection.`;
    return { changes: [], unchecked: [unknown] };
  }
  const text = whole.dropped.size > 0 ? await readBuildData(upgrade, diff.to, 'collection-meta.yaml') : '';
  const records = await unlessFailed(() => yamlAt(parseYaml(text)[0], 'removed_collections'));
  const ownEntries = diff.downgrade ? [] : diff.entries.filter(({ entry }) => entry.group === undefined);

  const changes = subjects.flatMap((subject): Change[] => {
    const { name = '' } = subject;
    const told = ownEntries.filter(({ entry }) => entry.kind !== 'added' && entry.text.match(/\w+\.\w+/)?.[0] === name);
    const evidence = (each: DiffEntry): Change['evidence'] => evidenceOf({ ...each, type: 'entry' }, history);
    if (whole.dropped.has(name)) {
      const change = removal(subject, diff.to, yamlAt(records, name, 'removal'), told);
      return [change, ...told.map((each) => ({ ...change, undated: undefined, evidence: evidence(each) }))];
    }
    // The newest word counts, as a removal may be called off.
    const [newest] = told;
    if (newest?.entry.kind !== 'deprecated') return [];
    return [{ subject, action: 'deprecated', kind: 'deprecated', text: newest.entry.text, evidence: evidence(newest) }];
  });
  return { changes };
}

function removal(subject: Subject, version: string, record: YamlNode | undefined, told: DiffEntry[]): Change {
  const { name = '' } = subject;
  const successor = yamlText(record, 'new_name');
  const written = yamlText(record, 'reason_text')
    ?.replace(/\b[A-Z]\(([^(),]*)(?:,[^()]*)?\)/g, '$1')
    .replace(/\s+/g, ' ')
    .trim();
  const announced = told.find(({ entry }) => !entry.text.startsWith(`${name} (`))?.entry.text;
  const reason = written ?? REASONS.get(yamlText(record, 'reason') ?? '') ?? announced;
  const text = [
    `${name} is not in Ansible ${version}.`,
    reason,
    successor && `Use ${successor}.`,
    `To keep it, list it under collections: in requirements.yml, and run ansible-galaxy collection install -r requirements.yml.`,
  ]
    .filter(Boolean)
    .join(' ');
  return {
    subject,
    action: 'removed',
    kind: 'removed',
    gone: true,
    remark: 'The project does not install it itself.',
    replacements: successor ? [{ name: successor }] : [],
    ...shownBy('plugin-list', version, text),
  };
}
