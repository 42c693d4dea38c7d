/** Any changelog or guide into the model. docs/formats.md says what is read and how. */

import { factReader } from '../facts/facts.ts';
import { terraformProviderOf } from '../facts/provider.ts';
import { withLazySections } from '../lazy-sections.ts';
import { UNRELEASED, type Changelog, type Entry, type Kind, type Version, type Warning } from '../model.ts';
import { compareVersions } from '../version-order.ts';
import { cleanText, openingOf } from './clean-text.ts';
import { resolveDate } from './dates.ts';
import { debianPackageOf } from './debian.ts';
import { detectFormat } from './detect-format.ts';
import { readDocument, type Document } from './document.ts';
import { entryMakers } from './entries.ts';
import { guideOf, readGuideSections } from './guides.ts';
import type { Block } from './outline.ts';
import { readReleases, type Release } from './releases.ts';
import { readSections, type ParseContext } from './sections.ts';

export interface ParseOptions {
  /** The file's path. It may say that the text is a guide, and for which version. It never decides the format. */
  file?: string;
  name?: string;
  /** The whole text is the notes of this one version, as a release on a code host or a fragment is. */
  version?: string;
  /** The text of Ansible's `changelogs/config.yaml`. */
  config?: string;
  /** The kind of the whole file, as for `breaking-changes.md`. Each entry has it, unless it declares another risk. */
  defaultKind?: Kind;
}

const MOST_WARNINGS = 100;
/** Markdown may escape its punctuation. */
const COLLECTION_NAME = /^[a-z][a-z\d_\\]*\.[a-z][a-z\d_\\]*$/;
const ANCESTOR = /\bdescribes changes (?:after|since) (?:\w+ )?v?(\d+(?:\.\w+)+(?:-[\w.]*\w)?)/;

/** Throws only past a size limit. A result with no versions means that the text is not a changelog. */
export function parseChangelog(raw: string, options: ParseOptions = {}): Changelog {
  const text = cleanText(raw);
  const format = detectFormat(text, options.version !== undefined, options.file);
  const document = readDocument(text, format, options);
  const context = contextOf(document, text, options.defaultKind);
  const packageName = debianPackageOf(text);
  const name = options.name ?? packageName ?? options.file?.split(/[\\/]/).at(-1) ?? 'Changelog';
  const only = options.version ?? (document.isFragment ? UNRELEASED : undefined);
  const content =
    only === undefined ? readHistory(document, context, options.file) : readNotes(only, document, context);
  return { name, format, ...(packageName && { packageName }), ...content, warnings: tidyWarnings(document.warnings) };
}

type Content = Pick<Changelog, 'versions' | 'ancestor' | 'guideFor' | 'title' | 'preamble'>;

function contextOf({ blocks, inline }: Document, text: string, defaultKind: Kind | undefined): ParseContext {
  const titles = blocks.filter(({ type }) => type === 'heading').map(({ source }) => source);
  const opensWithCommit = (block: Block): boolean =>
    /^(?:[\da-f]{7}: |(?:\[#\d+\]\(\S+\) )?\[`[\da-f]{7}`\])/.test(block.source);
  return {
    inline,
    defaultKind,
    entryMaker: entryMakers(inline),
    addFacts: factReader(terraformProviderOf(openingOf(text))),
    isChangesets:
      titles.includes('Patch Changes') || (titles.includes('Major Changes') && blocks.some(opensWithCommit)),
    isCombined: titles.some((title) => COLLECTION_NAME.test(title)),
  };
}

function readNotes(version: string, { blocks, releases, footer }: Document, context: ParseContext): Content {
  // Notes often repeat their version as a first heading.
  const [first] = releases;
  const own = first?.index === 0 && compareVersions(first.version, version) === 0 && !first.title ? first : undefined;
  const notes: Version = {
    version,
    date: own?.date ? resolveDate(own.date, undefined) : null,
    sections: readSections(blocks.slice(own ? 1 : 0).concat(footer), context.entryMaker(version), context),
    line: 1,
  };
  if (version === UNRELEASED) notes.unreleased = true;
  return { versions: [notes] };
}

function readHistory(document: Document, context: ParseContext, file: string | undefined): Content {
  const { blocks, inline, warnings } = document;
  const guide = guideOf(document, file);
  // In a guide, "Terraform 0.12" or the guide's own title heads a topic, not a release.
  const headings = document.releases.filter(
    ({ name, title, type }) => !guide || (type === 'number' && !name && !title),
  );
  const versions = readReleases(headings, blocks, inline, warnings).map((release) => versionOf(release, context));
  const opening = blocks.slice(0, headings[0]?.index);

  if (guide) {
    const { guideFor } = guide;
    const sections = readGuideSections(guideFor, opening, document.lines, context);
    const own = versions.find(({ version }) => compareVersions(version, guideFor) === 0);
    if (own) own.sections = sections.concat(own.sections);
    else versions.push({ version: guideFor, date: null, sections, line: opening[0]?.line ?? 1 });
    return { versions, ...guide, preamble: readPreamble(document.footer, context) };
  }

  const content: Content = { versions };
  const preamble = versions.length > 0 ? readPreamble(opening.concat(document.footer), context) : [];
  const ancestor = document.ancestor ?? preamble.map(({ text }) => ANCESTOR.exec(text)?.[1]).find(Boolean);
  if (ancestor) content.ancestor = ancestor;
  if (preamble.length > 0) content.preamble = preamble;
  return content;
}

function versionOf({ version, heading, title, body }: Release, context: ParseContext): Version {
  // `## 2.3.2 Fix the default port` may be all that the release has to say.
  const blocks: Block[] = title.includes(' ')
    ? [{ ...heading, type: 'paragraph', source: title, text: undefined }, ...body]
    : body;
  const entryMaker = context.entryMaker(version.version);
  return withLazySections(version, (isWanted) => readSections(blocks, entryMaker, context, isWanted));
}

function readPreamble(blocks: readonly Block[], context: ParseContext): Entry[] {
  const sections = readSections(blocks, context.entryMaker(''), { ...context, defaultKind: undefined });
  return sections.flatMap(({ entries }) => entries);
}

function tidyWarnings(warnings: readonly Warning[]): Warning[] {
  const distinct = [...new Map(warnings.map((warning) => [`${warning.line} ${warning.message}`, warning])).values()];
  const shown = distinct.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)).slice(0, MOST_WARNINGS);
  const more = distinct.length - shown.length;
  return more > 0 ? [...shown, { message: `There are ${more} more warnings like these.` }] : shown;
}
