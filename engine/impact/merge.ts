/** Several pieces of evidence for one break make one finding. */

import { compareRanks, groupBy } from '../../parsers/grouping.ts';
import { LEVELS, placeWords } from '../../parsers/impact-wording.ts';
import { KINDS } from '../../parsers/kinds.ts';
import { cached } from '../../parsers/remember.ts';
import { compareVersions } from '../../parsers/version-order.ts';
import type { Evidence, Finding } from '../api.ts';
import type { Fixer } from '../fixes/finding-fixes.ts';
import { storedName } from '../library/stored-file.ts';
import { isNote } from './change.ts';
import type { Match } from './match/match.ts';
import { placesOf } from './places.ts';

/** Which gives a finding its text. Any other type comes after these. */
const LEADING_EVIDENCE: readonly Evidence['type'][] = ['entry', 'routing', 'guide'];
const MAX_REASONS = 5;

/** By level; then what is declared before what is guessed, what is gone before what will go, and newest first. */
export function mergeMatches(matches: Match[], fixer: Fixer): Finding[] {
  const gone = new Set(
    matches.flatMap(({ change, level }) => (change.gone && level === 'affected' ? [change.subject?.key] : [])),
  );
  // An entry for everyone that is found to hit certain lines is not listed for everyone as well.
  const tied = new Set(matches.flatMap(({ level, change }) => (level === 'affected' && change.evidence.entryId) || []));
  const alive = matches.filter(({ change: { subject, evidence, minimum }, keys }) =>
    subject
      ? !gone.has(subject.key) || keys[0] === subject.key
      : minimum || evidence.type !== 'entry' || !tied.has(evidence.entryId ?? ''),
  );
  const breaks = connected(alive)
    .map((group) => group.toSorted(compareMatches))
    .flatMap(byPlace);
  // One note that hits several subjects in the same way is one thing to read.
  const byLead = groupBy(breaks, ([lead]) => [
    JSON.stringify([
      lead?.effect,
      lead?.change.text,
      lead?.change.replacements ?? [],
      lead?.level === 'general' && lead.keys,
    ]),
  ]);
  return [...byLead.values()].flatMap((same) => findingOf(same.flat(), fixer) ?? []).sort(compareFindings);
}

function compareFindings(a: Finding, b: Finding): number {
  const rank = ({ level, guessed, kind }: Finding): number =>
    LEVELS.indexOf(level) * 4 + (guessed ? 2 : 0) + (kind === 'breaking' || kind === 'removed' ? 0 : 1);
  return rank(a) - rank(b) || compareVersions(b.version, a.version);
}

function connected(matches: Match[]): Match[][] {
  const byKey = groupBy(matches, ({ keys }) => keys);
  const seen = new Set<Match>();
  return matches.flatMap((first) => {
    if (seen.has(first)) return [];
    const group = new Set([first]);
    for (const match of group) {
      seen.add(match);
      for (const key of match.keys) {
        for (const other of byKey.get(key) ?? []) group.add(other);
        byKey.delete(key);
      }
    }
    return [[...group]];
  });
}

/** Places that are only in doubt, or only warned of, are neither lost behind the sure ones nor counted among them. */
function byPlace(group: Match[]): Match[][] {
  if (new Set(group.map(rankOf)).size === 1) return [group];
  const parts = new Map<number, Match[]>();
  const taken = new Map<string, number>();
  const [lead] = group;
  for (const match of group) {
    const rank = rankOf(match);
    const own = match.sites.filter((site) => (taken.get(placeWords(site)) ?? rank) === rank);
    for (const site of own) taken.set(placeWords(site), rank);
    const isApart = lead !== undefined && rank !== rankOf(lead) && rank !== UNMATCHED && own.length > 0;
    const part = isApart || !lead ? rank : rankOf(lead);
    const keys = [`${match.keys[0]}${rank === WARNS ? '!' : ''}`, ...match.keys];
    cached(parts, part, () => []).push(isApart ? { ...match, sites: own, keys } : match);
  }
  return [...parts.values()];
}

const [SURE, UNSURE, WARNS, UNMATCHED, GENERAL] = [0, 1, 2, 3, 4];

function rankOf({ level, effect, path }: Match): number {
  if (level !== 'check') return level === 'affected' ? SURE : GENERAL;
  return effect === 'warns' ? WARNS : path === undefined ? UNMATCHED : UNSURE;
}

/** The match that says most comes first. */
function compareMatches(a: Match, b: Match): number {
  const ranks = (match: Match, { kind, guessed, evidence } = match.change): number[] => [
    Number(match.supporting ?? false),
    rankOf(match),
    // A note that says where it moved is out of date once it is gone from there too.
    Number(match.level === 'affected' && match.path === undefined && !match.change.gone && kind !== 'removed'),
    Number(kind === 'deprecated'),
    [...LEADING_EVIDENCE, evidence.type].indexOf(evidence.type),
    Number(guessed ?? false),
    -compareVersions(evidence.version, a.change.evidence.version),
    KINDS.indexOf(kind),
  ];
  return compareRanks(ranks(a), ranks(b));
}

function findingOf(matches: Match[], fixer: Fixer): Finding | undefined {
  const [lead] = matches;
  if (!lead) return undefined;
  const { level } = lead;
  const { kind, guessed, undated, text, evidence } = lead.change;
  const peers = matches.filter((each) => rankOf(each) === rankOf(lead) && !each.supporting);
  const reasons = [...groupBy(peers, ({ change, path }) => [`${change.subject?.key} ${path}`]).values()].map(
    ([first]) => first?.why,
  );
  const sentences = reasons.slice(0, MAX_REASONS).flatMap((why = '') => why.split(/(?<=\.) (?=[A-Z])/));
  const subjects = new Set(peers.flatMap(({ change }) => change.subject?.name ?? change.minimum?.name ?? []));
  const told = matches.map(({ change }) => change.evidence);
  const all = told.some(isNote) ? told : [...told, ...peers.flatMap(({ change }) => change.related?.slice(-1) ?? [])];
  const unannounced =
    (all.every(({ type }) => type === 'interface') && peers.some(({ change }) => !change.predatesRange)) || undefined;
  // What a package's own files name is exact, where a note's wording is read by rule.
  const exact = matches.filter(({ change }) => !isNote(change.evidence));
  const replacements = [...exact, ...peers].find(({ change }) => change.replacements?.length)?.change.replacements;
  const [key] = peers.map(({ keys }) => keys[0]).sort();
  const finding: Finding = {
    id: storedName(`${key}${rankOf(lead) === UNSURE ? '?' : ''}`),
    keys: [...new Set(matches.flatMap(({ keys }) => keys))],
    level,
    effect: peers.some(({ effect }) => effect === 'fails') ? 'fails' : lead.effect,
    version: evidence.version,
    undated,
    kind,
    guessed,
    unannounced,
    text,
    why: [...new Set(sentences), ...(unannounced ? ['It is not in the release notes of this package.'] : [])].join(' '),
    subject: subjects.size > 0 ? [...subjects].join(', ') : undefined,
    replacements,
    replacement: replacements?.map(({ name, value }) => (value === undefined ? name : `${name}=${value}`)).join(', '),
    evidence: [...new Map(all.map((each) => [`${each.file} ${each.entryId ?? each.text}`, each])).values()],
    uses: placesOf(peers.flatMap(({ sites }) => sites)),
  };
  return { ...finding, ...fixer(finding, matches) };
}
