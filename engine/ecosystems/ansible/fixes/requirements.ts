/** Adds a collection to a project's requirements, written as another one there is. */

import { yamlAt, yamlItems, yamlPairs, yamlText, type YamlNode } from '../../../../parsers/yaml-tree.ts';
import { lineBefore, type Edit } from '../../../fixes/edits.ts';
import { addEntry, nodesOf, quoteAt } from './yaml.ts';

export interface Required {
  name: string;
  /** Written only where the other collection has a version too. */
  version?: string;
}

/** Undefined where `beside` is not listed by its name in plain YAML. */
export function addRequirement(text: string, beside: string, { name, version }: Required): Edit | undefined {
  const quoted = (like: YamlNode, value: string): string =>
    quoteAt(text, like.start) + value + quoteAt(text, like.start);
  const versionLike = (like: YamlNode): string =>
    quoted(
      like,
      version === undefined || yamlText(like) === '*'
        ? '*'
        : `${/^(?:>=|==)/.exec(yamlText(like) ?? '')?.[0] ?? ''}${version}`,
    ).replace(/^\*$/, "'*'");

  for (const node of nodesOf(text)) {
    // As galaxy.yml has them.
    const versions = yamlAt(node, 'dependencies');
    const pair = yamlPairs(versions).find(({ key }) => key === beside);
    if (pair && versions?.type === 'map' && !versions.shared) {
      const quote = quoteAt(text, pair.start);
      return addEntry(text, versions, [`${quote}${name}${quote}: ${versionLike(pair.value)}`]);
    }

    const list = yamlAt(node, 'collections');
    const entry = yamlItems(list).find((item) => (yamlText(item) ?? yamlText(item, 'name')) === beside);
    if (!entry || list?.type !== 'list' || list.shared) continue;
    const pinned = version === undefined ? undefined : yamlAt(entry, 'version');
    const key = (word: string): string => quoteAt(text, yamlPairs(entry)[0]?.start ?? -1).replace(/.*/, `$&${word}$&`);
    const fields = [
      `${key('name')}: ${quoted(yamlAt(entry, 'name') ?? entry, name)}`,
      ...(pinned ? [`${key('version')}: ${versionLike(pinned)}`] : []),
    ];
    const gap = text.startsWith('{ ', entry.start) ? ' ' : '';
    const lines =
      entry.type !== 'map' ? [quoted(entry, name)] : entry.flow ? [`{${gap}${fields.join(', ')}${gap}}`] : fields;
    if (list.flow) return addEntry(text, list, lines);
    const dash = /- +$/.exec(lineBefore(text, entry.start))?.[0] ?? '- ';
    return addEntry(
      text,
      list,
      lines.map((line, index) => (index === 0 ? dash : ' '.repeat(dash.length)) + line),
    );
  }
  return undefined;
}
