/** Turns the blocks under one version into sections and entries, whatever format they came from. */

import { keywordsIn, type Keywords } from '../facts/keywords.ts';
import { isRisky } from '../kinds.ts';
import type { GroupTest } from '../lazy-sections.ts';
import type { Entry, Kind, Section } from '../model.ts';
import { remembering } from '../remember.ts';
import type { EntryMaker } from './entries.ts';
import { labelOf, pureLabelOf, type Label } from './labels.ts';
import { declaredKind } from './markers.ts';
import { LABEL_LEVEL, textOf, type Block, type Inline } from './outline.ts';

/** What holds for a whole document. */
export interface ParseContext {
  inline: Inline;
  entryMaker(version: string): EntryMaker;
  addFacts(entry: Entry, keywords?: Keywords): void;
  defaultKind: Kind | undefined;
  /** In a changesets file, "Major Changes" are those of a major version. */
  isChangesets: boolean;
  /** The changes of many Ansible collections, each under its name. */
  isCombined: boolean;
}

/** Where entries stand: under a heading, and all those above it. */
interface Scope {
  /** The scope that it is a part of. */
  parent?: Scope;
  level: number;
  scopeEnd: number;
  title: string;
  label?: Label;
  /** False where an entry's own `fix:` says more than the label does, or there is none. */
  declaresKind: boolean;
  group?: string;
  /** Set where Ansible announces new things: `module`, `lookup`, `role`; or `plugin` until the type is known. */
  pluginType?: string;
}

const TOP: Scope = { level: 0, scopeEnd: Infinity, title: '', declaresKind: false };

const NEW_PLUGINS = /^new (?:(\w+) )?(module|plugin|role|playbook)s?$/;
const PLUGIN_NAME = /^(?:(\w+\.\w+)\.)?[\w.-]+(?: +- |$)/;
const SAYS_NOTHING =
  /^\W*(?:none|n\/a|nothing(?: has changed| yet)?|(?:there (?:are|were) )?no (?:\w+ ){0,2}(?:changes?|deprecations|known issues)(?: \w+){0,4})\W*$/i;

export function readSections(
  blocks: readonly Block[],
  entryMaker: EntryMaker,
  context: ParseContext,
  isWanted?: GroupTest,
): Section[] {
  const makeEntry = entryMaker();
  const sections: Section[] = [];
  let scope = TOP;
  let hasList = holdsList(blocks, 0);
  let afterList = false;
  /** Prose has followed the list of a label with no heading marks, so that its section may be over. */
  let mayBeOver = false;

  for (let index = 0, block; (block = blocks[index]); index++) {
    while (block.line > scope.scopeEnd) scope = scope.parent ?? TOP;
    if (block.type !== 'heading' && scope.group && isWanted?.(scope.group) === false) continue;
    const text = textOf(block, context.inline);
    if (text === '') continue;

    if (block.type === 'heading') {
      while (scope.parent && block.level <= scope.level) scope = scope.parent;
      if (!isStatement(block, text, blocks[index + 1])) {
        scope = scopeUnder(scope, block, text, context);
        hasList = holdsList(blocks, index + 1);
        afterList = mayBeOver = false;
        sectionAt(sections, scope, hasList ? 'changed' : 'note');
        continue;
      }
    }

    const isItem = block.type === 'item';
    afterList ||= isItem;
    mayBeOver ||= afterList && !isItem && scope.level >= LABEL_LEVEL;
    const kind = isItem ? (scope.label?.kind ?? 'changed') : proseKind(scope, text, hasList, mayBeOver);
    const isUnderLabel = isItem ? !(mayBeOver && text.startsWith('[')) : kind !== 'note';
    const plugin = isItem && scope.pluginType ? PLUGIN_NAME.exec(text) : null;
    const group = scope.group ?? (context.isCombined ? plugin?.[1] : undefined);
    const keywords = keywordsIn(text);
    const declared = declaredKind(text, block.source, kind, isUnderLabel && scope.declaresKind, keywords);
    const fileKind = context.defaultKind && !isRisky(declared) && !saysNothing(text) ? context.defaultKind : undefined;
    const entry = makeEntry(block, text, group, fileKind ?? declared);
    if (!isItem) entry.form = 'prose';
    if (plugin) markAsPlugin(entry, scope);
    context.addFacts(entry, keywords);
    sectionAt(sections, scope, fileKind ?? kind).entries.push(entry);
  }
  return withoutRedundantHeadings(sections);
}

/** The last of the sections, if it is the one for this scope, or else a new one after it. */
function sectionAt(sections: Section[], { title, label }: Scope, kind: Kind): Section {
  const last = sections.at(-1);
  if (last?.title === title && (title !== '' || last.kind === kind)) return last;
  const section = { title, kind: label?.kind ?? kind, entries: [] };
  sections.push(section);
  return section;
}

/** Whether a list item comes before the next heading. */
function holdsList(blocks: readonly Block[], start: number): boolean {
  let index = start;
  while (blocks[index]?.type === 'paragraph' || blocks[index]?.type === 'literal') index++;
  return blocks[index]?.type === 'item';
}

/** A heading with nothing under it that is no label says something itself. */
function isStatement(heading: Block, text: string, next: Block | undefined): boolean {
  return (!next || (next.type === 'heading' && next.level <= heading.level)) && !pureLabelOf(text);
}

/** "Changes" or "Other" says nothing against an entry's own `fix:`. Ansible's "Minor Changes" does. */
function isVague(label: Label, title: string): boolean {
  return label.scope === 'wrapper' && label.kind === 'changed' && !/^minor changes$/i.test(title);
}

function scopeUnder(parent: Scope, heading: Block, text: string, context: ParseContext): Scope {
  const own = ownTitle(text);
  const ownLabel = labelFor(heading, text, context);
  let { title, label, group, pluginType } = parent;
  const decides = !label || (label.scope === 'wrapper' ? ownLabel : isOverriddenBy(label, pureLabelOf(text)));

  if (decides && (ownLabel || parent === TOP)) {
    if (!label && title) group ??= title;
    title = own;
    label = ownLabel;
    pluginType = pluginTypeOf(own);
  } else if (pluginType === 'plugin' && /^[a-z]+$/i.test(own)) {
    pluginType = own.toLowerCase();
  } else if (group || pureLabelOf(text)) {
    title = `${title} / ${own}`;
  } else {
    group = own;
  }
  const declaresKind = label !== undefined && !isVague(label, title);
  return {
    parent,
    level: heading.level,
    scopeEnd: heading.scopeEnd ?? Infinity,
    title,
    label,
    declaresKind,
    group,
    pluginType,
  };
}

/** Dependencies are added, changed and removed, but "Bug Fixes" below them is a section at the wrong level. */
function isOverriddenBy({ kind, scope }: Label, inner: Label | undefined): boolean {
  if (!inner || scope !== 'closed') return inner !== undefined;
  return (kind === 'changed' || kind === 'note') && ['breaking', 'security', 'fixed'].includes(inner.kind);
}

const ownTitle = remembering((text) => text.replace(/^:[a-z_+-]+: |:$/g, ''));

const pluginTypeOf = remembering((title): string | undefined => {
  const match = NEW_PLUGINS.exec(title.toLowerCase());
  return match?.[2] === 'plugin' ? (match[1] ?? 'plugin') : match?.[2];
});

function labelFor(heading: Block, text: string, { isChangesets }: ParseContext): Label | undefined {
  const label = labelOf(text);
  if (heading.kind && heading.kind !== label?.kind) return { kind: heading.kind };
  return isChangesets && label?.kind === 'major' ? labelOf('breaking') : label;
}

/** Prose is a note, unless it is all that its section has, or explains something risky. */
function proseKind({ label }: Scope, text: string, hasList: boolean, mayBeOver: boolean): Kind {
  if (!label || label.scope === 'wrapper' || saysNothing(text)) return 'note';
  if (!hasList) return label.kind;
  return isRisky(label.kind) && !mayBeOver ? label.kind : 'note';
}

function markAsPlugin(entry: Entry, { pluginType }: Scope): void {
  entry.form = 'plugin';
  if (pluginType !== 'plugin') entry.subjectType = pluginType;
}

/** An empty section stays, so that no heading is lost, unless its title lives on in a group or a longer title. */
function withoutRedundantHeadings(sections: Section[]): Section[] {
  return sections.filter(({ title, entries }, index) => {
    const next: Section | undefined = sections[index + 1];
    const first: Entry | undefined = next?.entries[0];
    return entries.length > 0 || !(first?.group === title || next?.title.startsWith(`${title} / `));
  });
}

/** "None" or "No notable changes", left in a section of a template. */
export function saysNothing(text: string): boolean {
  return text.length < 80 && SAYS_NOTHING.test(text);
}
