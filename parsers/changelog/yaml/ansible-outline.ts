/** Ansible's `changelog.yaml` and its fragments, as the outline that antsibull-changelog would write from them. */

import type { Warning } from '../../model.ts';
import { newestFirst } from '../../version-order.ts';
import { yamlAt, yamlItems, yamlPairs, yamlText, type YamlNode, type YamlPair } from '../../yaml-tree.ts';
import { labelOf } from '../labels.ts';
import { outline, type Block } from '../outline.ts';
import { rstGrammar } from '../rst/grammar.ts';
import { readRepairing } from './repair.ts';

const SECTIONS: ReadonlyMap<string, string> = new Map([
  ['release_summary', 'Release Summary'],
  ['major_changes', 'Major Changes'],
  ['minor_changes', 'Minor Changes'],
  ['breaking_changes', 'Breaking Changes / Porting Guide'],
  ['deprecated_features', 'Deprecated Features'],
  ['removed_features', 'Removed Features (previously deprecated)'],
  ['security_fixes', 'Security Fixes'],
  ['bugfixes', 'Bugfixes'],
  ['known_issues', 'Known Issues'],
]);

/** The sections of a note for reno, OpenStack's tool. Its `prelude` is a summary. */
const RENO_SECTIONS: ReadonlyMap<string, string> = new Map([
  ['features', 'New Features'],
  ['issues', 'Known Issues'],
  ['upgrade', 'Upgrade Notes'],
  ['deprecations', 'Deprecation Notes'],
  ['critical', 'Critical Issues'],
  ['security', 'Security Issues'],
  ['fixes', 'Bug Fixes'],
  ['other', 'Other Notes'],
]);

const FIRST_KEY = /^(?![#%]|---)["']?(\S[^:\n"']{0,60})["']?:(?:\s|$)|^(?![#%]|---)\S/m;

/** `isNotes` allows a fragment whose sections are all the collection's own. */
export function isAnsibleYaml(text: string, isNotes: boolean): boolean {
  const start = text.slice(0, 5000);
  const key = FIRST_KEY.exec(start)?.[1];
  if (key === undefined) return false;
  if (/^#{2,} +\[?v?\d|^\S.*\n={3,}$/m.test(start)) return false;
  if (/^["']?releases["']?:/m.test(text)) return true;
  return (
    SECTIONS.has(key) ||
    /^(?:trivial|add (?:plugin|object)\.\w+)$/.test(key) ||
    (isNotes && /^[a-z]+_[a-z_]+$/.test(key))
  );
}

interface Config {
  /** Headings by key, in the order in which they are written. */
  sections: Map<string, string>;
  summary: string;
  trivial: string;
  /** What goes before the name of a new module or plugin. */
  prefix: string;
}

interface YamlOutline {
  blocks: Block[];
  ancestor?: string;
  /** The text is the changes of one release, with no version. */
  isFragment: boolean;
}

export function yamlOutline(
  text: string,
  warnings: Warning[],
  options: { config?: string; name?: string },
): YamlOutline {
  const config = readConfig(options.config ?? '', options.name ?? '');
  const root = readRepairing(text, warnings);
  if (!yamlAt(root, 'releases')) {
    return { blocks: changeBlocks(yamlPairs(root), config, warnings), isFragment: root !== undefined };
  }
  const releases = newestFirst(yamlPairs(yamlAt(root, 'releases')), ({ key }) => key);
  return {
    blocks: releases.flatMap((release) => releaseBlocks(release, config, warnings)),
    ancestor: yamlText(root, 'ancestor'),
    isFragment: false,
  };
}

function readConfig(text: string, name: string): Config {
  const root = readRepairing(text, []);
  const summary = yamlText(root, 'prelude_section_name') ?? yamlText(root, 'prelude_name') ?? 'release_summary';
  const title = yamlText(root, 'prelude_section_title') ?? yamlText(root, 'prelude_title') ?? 'Release Summary';
  const own = yamlItems(yamlAt(root, 'sections')).map((pair): [string, string] => {
    const [key = '', heading = key] = yamlItems(pair).map((item) => yamlText(item));
    return [key, heading];
  });
  const qualifies = /^(?:true|yes)$/i.test(yamlText(root, 'use_fqcn') ?? '') && /^\w+\.\w+$/.test(name);
  return {
    sections: new Map([[summary, title], ...(own.length > 0 ? own : [...SECTIONS].slice(1))]),
    summary,
    trivial: yamlText(root, 'trivial_section_name') ?? 'trivial',
    prefix: qualifies ? `${name}.` : '',
  };
}

function heading(source: string, level: number, line: number): Block {
  return { type: 'heading', line, endLine: line, source, level };
}

function titleOf(key: string): string {
  return key.replaceAll('_', ' ').replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
}

function releaseBlocks({ key, line, value }: YamlPair, config: Config, warnings: Warning[]): Block[] {
  const plugins = yamlPairs(yamlAt(value, 'plugins'));
  const changes = yamlAt(value, 'changes') ?? value;
  if (changes.type === 'list' ? changes.items.length > 0 : yamlText(changes)) {
    warnings.push({
      message: `The changes of ${key} are not under section names.`,
      line: changes.line,
      hidesEntries: true,
    });
  }
  // Hand-kept files forget the `changes` level.
  const misplaced = yamlPairs(value).filter((pair) => config.sections.has(pair.key) || SECTIONS.has(pair.key));
  return [
    heading(`${key.replace(/^\d/, 'v$&')} ${yamlText(value, 'release_date') ?? ''}`, 1, line),
    ...changeBlocks(yamlPairs(yamlAt(value, 'changes')).concat(misplaced), config, warnings),
    ...plugins.flatMap((type) => newBlocks(`plugin.${type.key}`, type.value, config)),
    ...newBlocks('plugin.module', yamlAt(value, 'modules'), config),
    ...yamlPairs(yamlAt(value, 'objects')).flatMap((type) => newBlocks(`object.${type.key}`, type.value, config)),
  ];
}

function changeBlocks(changes: readonly YamlPair[], config: Config, warnings: Warning[]): Block[] {
  const order = [...config.sections.keys()];
  const placeOf = ({ key }: YamlPair): number => (order.includes(key) ? order.indexOf(key) : order.length);
  return changes
    .filter(({ key }) => key !== config.trivial)
    .toSorted((a, b) => placeOf(a) - placeOf(b))
    .flatMap(({ key, line, value }) => {
      if (key === 'modules') return newBlocks('plugin.module', value, config);
      if (key.startsWith('add ')) return newBlocks(key.slice('add '.length), value, config);
      const title = config.sections.get(key) ?? SECTIONS.get(key) ?? RENO_SECTIONS.get(key) ?? titleOf(key);
      const isSummary = key === config.summary || key === 'prelude';
      const kind = isSummary ? 'note' : labelOf(SECTIONS.get(key) ?? '')?.kind;
      const entries = (value.type === 'list' ? value.items : [value]).flatMap((node) =>
        isSummary ? summaryBlocks(node) : itemBlocks(node, warnings),
      );
      return entries.length > 0 ? [{ ...heading(title, 2, line), kind }, ...entries] : [];
    });
}

/** A summary is a small RST document. */
function summaryBlocks(node: YamlNode): Block[] {
  const lines = sourceOf(node).split('\n');
  return outline(lines, rstGrammar(lines, [])).map((block) => ({
    ...block,
    type: block.type === 'heading' ? 'paragraph' : block.type,
    line: node.line,
    endLine: lastLine(node),
  }));
}

function itemBlocks(node: YamlNode, warnings: Warning[]): Block[] {
  if (node.type !== 'scalar') {
    warnings.push({ message: 'An entry is not text. It may need quotes around a colon.', line: node.line });
  }
  const source = sourceOf(node).trim();
  return source ? [{ type: 'item', line: node.line, endLine: lastLine(node), source, level: 0 }] : [];
}

/** An entry with an unquoted `: ` is a mapping to YAML. This gives its words back. */
function sourceOf(node: YamlNode): string {
  if (node.type === 'scalar') return node.value ?? '';
  if (node.type === 'list') return node.items.map(sourceOf).join('\n');
  return node.pairs.map(({ key, value }) => `${key}: ${sourceOf(value)}`).join('\n');
}

function lastLine(node: YamlNode): number {
  if (node.type === 'scalar') return node.endLine;
  const last = node.type === 'list' ? node.items.at(-1) : node.pairs.at(-1)?.value;
  return Math.max(node.line, last ? lastLine(last) : 0);
}

/** New modules, plugins, roles or playbooks. `sort` is as in a fragment: `plugin.lookup`, `object.role`. */
function newBlocks(sort: string, list: YamlNode | undefined, config: Config): Block[] {
  const items = yamlItems(list).map((item): Block => {
    const name = yamlText(item, 'name') ?? sourceOf(item);
    const description = docMarkupAsRst(yamlText(item, 'description') ?? '');
    const source = `${name.includes('.') ? '' : config.prefix}${name}${description && ` - ${description}`}`;
    return { type: 'item', line: item.line, endLine: lastLine(item), source, level: 0 };
  });
  if (!list || items.length === 0) return [];
  const [family, type = ''] = sort.split('.');
  const titles = family === 'object' || type === 'module' ? [`New ${titleOf(type)}s`] : ['New Plugins', titleOf(type)];
  return [...titles.map((title, index) => heading(title, index + 2, list.line)), ...items];
}

/** Descriptions come from module documentation, which has its own markup: `C(code)`, `O(option)`, `I(italic)`. */
function docMarkupAsRst(description: string): string {
  return description.replace(/\b(?:([CEMOV]|RV)|[BIU])\(([^()]+)\)/g, (_, code: string | undefined, text: string) =>
    code ? `\`\`${text}\`\`` : text,
  );
}
