import { findVersion } from '../../engine/history/find-version.ts';
import type { OpenSource } from '../../engine/library/library.ts';
import { guidesContents, timelineContents, versionContents, type Contents } from '../../engine/views/contents.ts';
import { buildList } from '../../engine/views/list.ts';
import { RelnotesError } from '../../parsers/errors.ts';
import type { Entry, Version } from '../../parsers/model.ts';
import { compareVersions } from '../../parsers/version-order.ts';
import { openSource, withLibrary } from '../context.ts';
import { jsonEntry, jsonVersions } from '../json-entries.ts';
import { filterOf, type ListOptions } from '../options.ts';
import { printList } from '../print-list.ts';
import { findIn, sourceNotices } from '../source-notices.ts';
import { line, printJson, printNotices, styled, type Line } from '../terminal/print.ts';

interface ShowOptions extends ListOptions {
  guide?: boolean;
}

export function run(typed: string, version: string | undefined, options: ShowOptions): Promise<void> {
  return withLibrary(options, async (context) => {
    const source = await openSource(context, typed);
    const { name, warnings, preamble } = source.history;
    const filter = filterOf(options);
    const filtered = Object.values(filter).some(Boolean) || options.groupBy === 'deadline';
    if (options.json && !filtered && !options.guide && version === undefined) {
      printNotices(sourceNotices(source));
      printJson({ name, versions: jsonVersions(source.history.versions), warnings, preamble: preamble.map(jsonEntry) });
      return;
    }

    const whole = findIn(source, () => (options.guide ? guides : notes)(source, version));
    const contents = { ...whole, by: options.groupBy ?? whole.by };
    const list = await buildList(contents, filter, context.library.settings, context.task);
    printNotices(sourceNotices(source, filter, contents.versions));
    if (options.json) {
      const shown = new Set(list.items().map(({ entry }) => entry));
      printJson({
        name,
        versions: jsonVersions(filtered ? keepOnly(contents.versions, shown) : contents.versions),
        warnings,
      });
    } else {
      const lead = options.guide || version ? [] : guideLines(source);
      await printList({ list, sources: [source], problems: [] }, options, lead);
    }
  });
}

function notes(source: OpenSource, version: string | undefined): Contents {
  return version === undefined
    ? timelineContents(source)
    : versionContents(source, findVersion(source.history, version));
}

function guides(source: OpenSource, version: string | undefined): Contents {
  const all = source.history.guides;
  const chosen = all.filter((guide) => version === undefined || compareVersions(guide.version, version) === 0);
  if (chosen.length === 0) {
    const others = all.length > 0 ? ` for ${version}, only for ${all.map((guide) => guide.version).join(', ')}` : '';
    throw new RelnotesError('not-found', `${source.name} has no guide${others}.`);
  }
  return { ...guidesContents(source, chosen), title: chosen.map(({ title }) => title).join(', '), by: 'version' };
}

function guideLines({ history: { guides, documents } }: OpenSource): Line[] {
  if (guides.length === 0 || guides.length === documents.size) return [];
  return [line(styled('dim', `--guide shows the guides for ${guides.map(({ version }) => version).join(', ')}.`))];
}

function keepOnly(versions: Version[], shown: ReadonlySet<Entry>): Version[] {
  return versions.flatMap((version) => {
    const sections = version.sections
      .map((section) => ({ ...section, entries: section.entries.filter((entry) => shown.has(entry)) }))
      .filter(({ entries }) => entries.length > 0);
    return sections.length > 0 ? [{ ...version, sections }] : [];
  });
}
