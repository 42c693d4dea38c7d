/** Everything that says what is on screen, and how it is written in the page's URL. */

import type { Filter, FindingFilter, GroupBy, ImpactRequest, ListQuery } from '../../engine/api.ts';
import { EFFECT_LABELS } from '../../parsers/finding-filter.ts';
import { isKind } from '../../parsers/kinds.ts';
import { REVIEW_STATES } from '../../parsers/marks.ts';
import { GROUPING_LABELS, keysOf, LEVEL_LABELS, STATUS_LABELS } from '../../parsers/wording.ts';

/** `at` is the key of the row to open at. */
export type ListRoute = ListQuery & { at?: string };

export interface ImpactRoute extends FindingFilter {
  view: 'impact';
  request: ImpactRequest;
  /** The request has all of the user's choices, even if that is none. Otherwise, one with none takes the saved ones. */
  chosen?: true;
  /** The headings are files, not levels. */
  byFile?: true;
}

export type Route = { view: 'start' } | ListRoute | ImpactRoute;
export type RouteOf<View extends Route['view']> = Extract<Route, { view: View }>;
export type SourceRoute = RouteOf<'timeline' | 'diff' | 'guide' | 'compare'>;

type Parameters = Record<string, string | string[] | undefined>;

/** The source that a view is about. A comparison belongs to its newer side. */
export function sourceOf(route: SourceRoute): string {
  return route.view === 'compare' ? route.new.source : route.source;
}

export function isSourceRoute(route: Route): route is SourceRoute {
  return route.view !== 'start' && route.view !== 'search' && route.view !== 'impact';
}

export function groupingOf(route: RouteOf<'diff' | 'guide'>): GroupBy {
  if (route.view === 'diff' && route.part === 'interface') return route.groupBy ?? 'subject';
  return route.groupBy ?? (route.view === 'guide' || route.part === 'guides' ? 'version' : 'kind');
}

export function hrefOf(route: Route): string {
  const path = isSourceRoute(route)
    ? `source/${encodeURIComponent(sourceOf(route))}${route.view === 'timeline' ? '' : `/${route.view}`}`
    : route.view.replace('start', '');
  const pairs = Object.entries(parametersOf(route)).flatMap(([name, values]) =>
    [values ?? []].flat().map((value) => [name, value]),
  );
  return pairs.length > 0 ? `#/${path}?${new URLSearchParams(pairs)}` : `#/${path}`;
}

/** Any text gives a route: what is not understood is left out. */
export function routeOf(hash: string): Route {
  const [, path = '', search = ''] = /^#?\/?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  const parameters = new URLSearchParams(search);
  const one = (name: string): string | undefined => parameters.get(name) ?? undefined;
  const [place, encodedSource, view] = path.split('/');
  const list = { filter: readFilter(parameters), at: one('at') };

  if (place === 'search') return { view: 'search', text: one('q') ?? '', source: one('source'), ...list };
  if (place === 'impact') return readImpact(parameters);
  if (place !== 'source' || !encodedSource) return { view: 'start' };

  const source = new URLSearchParams(`source=${encodedSource}`).get('source') ?? '';
  const [from, file] = [one('from'), one('file')];
  const groupBy = oneOf(keysOf(GROUPING_LABELS), one('by'));
  if (view === 'diff' && from) {
    const part = oneOf(['already-had', 'guides', 'interface'], one('part'));
    return { view, source, from, to: one('to'), groupBy, part, ...list };
  }
  if (view === 'guide' && file) return { view, source, file, groupBy, ...list };
  if (view === 'compare') {
    return { view, old: { source: one('old') ?? '', file: one('old-file') }, new: { source, file }, ...list };
  }
  return { view: 'timeline', source, interface: parameters.has('interface') || undefined, ...list };
}

function parametersOf(route: Route): Parameters {
  if (route.view === 'start') return {};
  if (route.view === 'impact') {
    const { request, dependency, review, levels, effects, text, chosen, byFile } = route;
    const { project, from, to, notes, schemas, base, only } = request;
    const named = { from: writePairs(from), to: writePairs(to), notes: writePairs(notes) };
    const shown = { dependency, review, level: levels, effect: effects, q: text || undefined, by: byFile && 'file' };
    return { project, ...shown, ...named, schema: schemas, base, only, chosen: chosen && '1' };
  }
  const list = { ...writeFilter(route.filter ?? {}), at: route.at };
  switch (route.view) {
    case 'timeline':
      return { interface: route.interface ? '1' : undefined, ...list };
    case 'search':
      return { q: route.text, source: route.source, ...list };
    case 'diff':
      return { from: route.from, to: route.to, by: route.groupBy, part: route.part, ...list };
    case 'guide':
      return { file: route.file, by: route.groupBy, ...list };
    case 'compare':
      return { file: route.new.file, old: route.old.source || undefined, 'old-file': route.old.file, ...list };
  }
}

function writeFilter({ kinds, hints, subject, groups, project, review, statuses, unannounced }: Filter): Parameters {
  const flags = { hints: hints ? '1' : undefined, unannounced: unannounced ? '1' : undefined };
  return { kind: kinds, ...flags, subject, group: groups, project, review, status: statuses };
}

function readFilter(parameters: URLSearchParams): Filter | undefined {
  const filter: Filter = {
    kinds: unlessEmpty(parameters.getAll('kind').filter(isKind)),
    hints: parameters.has('hints') || undefined,
    unannounced: parameters.has('unannounced') || undefined,
    subject: parameters.get('subject') || undefined,
    groups: unlessEmpty(parameters.getAll('group')),
    project: parameters.get('project') || undefined,
    review: oneOf(REVIEW_STATES, parameters.get('review')),
    statuses: knownWords(keysOf(STATUS_LABELS), parameters.getAll('status')),
  };
  return Object.values(filter).some(Boolean) ? filter : undefined;
}

function readImpact(parameters: URLSearchParams): Route {
  const project = parameters.get('project');
  if (!project) return { view: 'start' };
  const [from, to, notes] = ['from', 'to', 'notes'].map((name) => readPairs(parameters.getAll(name)));
  return {
    view: 'impact',
    request: {
      project,
      from: lastOfEach(from),
      to: lastOfEach(to),
      notes,
      schemas: unlessEmpty(parameters.getAll('schema')),
      base: parameters.get('base') || undefined,
      only: unlessEmpty(parameters.getAll('only')),
    },
    chosen: parameters.has('chosen') || undefined,
    byFile: parameters.get('by') === 'file' || undefined,
    dependency: parameters.get('dependency') ?? undefined,
    levels: knownWords(keysOf(LEVEL_LABELS), parameters.getAll('level')),
    effects: knownWords(keysOf(EFFECT_LABELS), parameters.getAll('effect')),
    text: parameters.get('q') || undefined,
    review: oneOf(REVIEW_STATES, parameters.get('review')),
  };
}

/** As on the command line: `community.general=12.4.0`. */
function writePairs(values: Record<string, string | string[]> = {}): string[] {
  return Object.entries(values).flatMap(([name, value]) => [value].flat().map((each) => `${name}=${each}`));
}

function readPairs(pairs: string[]): Record<string, string[]> | undefined {
  const byName = new Map<string, string[]>();
  for (const pair of pairs) {
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (name && value !== undefined) byName.set(name, [...(byName.get(name) ?? []), value]);
  }
  return byName.size > 0 ? Object.fromEntries(byName) : undefined;
}

function lastOfEach(lists: Record<string, string[]> | undefined): Record<string, string> | undefined {
  return lists && Object.fromEntries(Object.entries(lists).map(([name, values]) => [name, values.at(-1) ?? '']));
}

function oneOf<const Word extends string>(words: readonly Word[], typed?: string | null): Word | undefined {
  return words.find((word) => word === typed);
}

function knownWords<Word extends string>(words: readonly Word[], typed: string[]): Word[] | undefined {
  return unlessEmpty(typed.flatMap((each) => oneOf(words, each) ?? []));
}

function unlessEmpty<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}
