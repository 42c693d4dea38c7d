/** Porting and upgrade guides: prose under headings, all of it about the one version that the guide is for. */

import { SOURCE, TITLED_SOURCE, type Changelog, type Entry, type Kind, type Section } from '../model.ts';
import { releaseNumbers } from '../version-order.ts';
import type { Document } from './document.ts';
import type { MakeEntry } from './entries.ts';
import { labelOf, pureLabelOf } from './labels.ts';
import { declaredKind } from './markers.ts';
import { LABEL_LEVEL, textOf, type Block, type Inline } from './outline.ts';
import { saysNothing, type ParseContext } from './sections.ts';

const GUIDE_TITLE =
  /\b(?:porting|upgrad(?:e|ing)|migrati(?:on|ng)) (?:guide|notes|instructions)\b|^(?:upgrad|migrat)(?:e|ing|ion)\b/i;
const GUIDE_FILE = /(?:porting|upgrad|migrat)[^/]*$|^(?:porting|upgrad|migrat)[^/]*\/v?\d/i;
const NUMBER = /(?<![a-z\d.])v?(\d+(?:\.\d+){0,2})(?![a-z\d])/gi;

type Guide = Required<Pick<Changelog, 'guideFor' | 'title'>>;

/** What the document is a guide for, if it is one: `13.0.0` for "Ansible 13 Porting Guide". */
export function guideOf({ blocks, releases, inline }: Document, file: string = ''): Guide | undefined {
  const heading = blocks.find(({ type }) => type === 'heading');
  const title = heading ? textOf(heading, inline) : '';
  const name = file.split(/[\\/]/).slice(-2).join('/');
  const isTitled = GUIDE_TITLE.test(title);
  const isNamed = GUIDE_FILE.test(name) && !/(?:change|news|history)[^/]*$/i.test(name);
  // A changelog may open with a word on upgrading; dated releases give it away.
  if (!isNamed && (!isTitled || releases.filter(({ date }) => date).length > 1)) return undefined;
  // One file for many upgrades, each under a heading of its own.
  if (releases.filter(({ block, type }) => type === 'upgrade' && block.level === heading?.level).length > 1)
    return undefined;
  const number =
    (isTitled ? targetNumber(title) : undefined) ??
    (isNamed ? targetNumber(name.slice(name.indexOf('/') + 1)) : undefined);
  return number
    ? { guideFor: [...releaseNumbers(number), 0, 0].slice(0, 3).join('.'), title: title || name }
    : undefined;
}

/** In "from 2.x to 3.x" and in "to 3.0 from 2.9", the higher one. */
function targetNumber(text: string): string | undefined {
  const numbers = [...text.slice(0, 200).matchAll(NUMBER)].map(([, number = '']) => number);
  return numbers.toSorted((a, b) => a.localeCompare(b, 'en', { numeric: true })).at(-1);
}

interface Topic {
  heading?: Block;
  title: string;
  /** The titles of the headings above it, outermost first, less the guide's own. */
  parents: string[];
  body: Block[];
  hasSubtopics: boolean;
}

/** Sub-headings that illustrate their topic and are none themselves. */
const ILLUSTRATION =
  /^(?:examples?\b|(?:old|new|previous|updated) (?:config|code|syntax|behaviou?r)|(?:before|after)\b)/i;

function readTopics(blocks: readonly Block[], { inline }: ParseContext): Topic[] {
  const topics: Topic[] = [{ title: '', parents: [], body: [], hasSubtopics: false }];
  const open: Topic[] = [];
  const guideTitle = blocks.find(({ type }) => type === 'heading');
  for (const block of blocks) {
    const title = block.type === 'heading' && block.level < LABEL_LEVEL ? textOf(block, inline) : '';
    const illustrates = ILLUSTRATION.test(title) && block.level > (open.at(-1)?.heading?.level ?? Infinity);
    if (!title || illustrates) {
      topics.at(-1)?.body.push(block);
      continue;
    }
    while (block.level <= (open.at(-1)?.heading?.level ?? 0)) open.pop();
    const parent = open.at(-1);
    if (parent) parent.hasSubtopics = true;
    const parents = open.map((one) => one.title);
    const topic = { heading: block, title, parents, body: [], hasSubtopics: block === guideTitle };
    topics.push(topic);
    if (block !== guideTitle) open.push(topic);
  }
  return topics;
}

/** The sections that the blocks under no version heading make. */
export function readGuideSections(
  version: string,
  blocks: readonly Block[],
  lines: readonly string[],
  context: ParseContext,
): Section[] {
  const sections: Section[] = [];
  // Apart from the version's own list, so that neither's ids depend on the other being there.
  const makeEntry = context.entryMaker(`${version} guide`)();
  for (const topic of readTopics(blocks, context)) {
    const titles = [...topic.parents, topic.title];
    const kind = titles.map(kindOfTitle).findLast((found) => found) ?? 'note';
    const entries = topicEntries(topic, kind, lines, context.inline, makeEntry);
    for (const entry of entries) context.addFacts(entry);
    const title = titles[0] ?? '';
    const last = sections.at(-1);
    if (last?.title === title) last.entries = last.entries.concat(entries);
    else if (title || entries.length > 0) sections.push({ title, kind: kindOfTitle(title) ?? 'note', entries });
  }
  return sections;
}

/** A topic's title is often a sentence, whose words declare nothing. "List of breaking changes" does. */
function kindOfTitle(title: string): Kind | undefined {
  // All of a guide is notes on upgrading, so such a title sets nothing apart.
  if (/^(?:upgrad|migrat)\w+ \w+:?$/i.test(title)) return undefined;
  const listsBreaks = /\bchanges\b/i.test(title) && labelOf(title)?.kind === 'breaking';
  return listsBreaks ? 'breaking' : pureLabelOf(title)?.kind;
}

/** Under a broad heading such as "Command Line", each list item is a change of its own, to be reviewed by itself. */
function isListOfChanges({ heading, title, body }: Topic): boolean {
  const isBroad =
    (/^[a-z]+(?: [a-z]+){0,2}$/i.test(title) || kindOfTitle(title) !== undefined) && heading?.source === title;
  return (
    isBroad &&
    body.filter(({ type }) => type === 'item').length > 1 &&
    body.slice(0, 2).some(({ type }) => type === 'item')
  );
}

function topicEntries(
  topic: Topic,
  sectionKind: Kind,
  lines: readonly string[],
  inline: Inline,
  makeEntry: MakeEntry,
): Entry[] {
  const { heading, title, parents, body } = topic;
  const texts = body.map((block) => textOf(block, inline));
  if (!heading || isListOfChanges(topic)) {
    return body.flatMap((block, index) => {
      const text = texts[index] ?? '';
      const kind = declaredKind(text, block.source, block.type === 'item' ? sectionKind : 'note', true);
      if (!text) return [];
      const entry = makeEntry(block, text, parents.length > 0 ? title : undefined, kind);
      entry.form = 'prose';
      return entry;
    });
  }
  if (body.length === 0 && (topic.hasSubtopics || (parents.length === 0 && title.split(' ').length <= 2))) return [];
  const endLine = (body.at(-1) ?? heading).endLine;
  const whole = { ...heading, endLine, source: lines.slice(heading.line - 1, endLine).join('\n') };
  const text = [title, ...texts.filter(Boolean)].join(' ');
  // The heading that names a resource may be two levels up.
  const group = parents.find((parent) => parent.includes('_')) ?? parents.at(-1);
  const isEmpty = texts.length <= 2 && saysNothing(texts.at(-1) ?? '');
  const kind = isEmpty ? 'note' : declaredKind(title, heading.source, sectionKind, true);
  const markup = inline.withDefinitions(lines.slice(heading.endLine, endLine).join('\n').replace(/^\n+/, ''));
  const entry = makeEntry(whole, text, group, kind);
  return [Object.assign(entry, { form: 'topic', title, [TITLED_SOURCE]: entry[SOURCE], [SOURCE]: markup })];
}
