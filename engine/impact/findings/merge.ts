/** Several pieces of evidence for one break make one finding. */

import { KINDS } from '../../../parsers/kinds.ts';
import type { Site } from '../../../parsers/project/model.ts';
import { compareVersions } from '../../../parsers/version-order.ts';
import { storedName } from '../../library/stored-file.ts';
import { groupBy } from '../../../parsers/grouping.ts';
import type { Evidence, Finding, Level, Place, UsePlace } from '../../api.ts';
import type { Hit } from './hit.ts';

const LEVELS: readonly Level[] = ['affected', 'check', 'general'];
const EVIDENCE_TYPES: readonly Evidence['type'][] = ['entry', 'routing', 'guide', 'plugin-list'];
const MAX_REASONS = 3;

/** By level; then what is declared before what is guessed, what is gone before what will go, and newest first. */
export function mergeHits(hits: Hit[], placesOf: (sites: Site[]) => Place[]): Finding[] {
  const ended = new Set(hits.filter(({ ends }) => ends).map(({ subjectKey }) => subjectKey));
  const alive = hits.filter(({ subjectKey, keys }) => !ended.has(subjectKey) || keys[0] === subjectKey);
  const breaks = connected(alive)
    .flatMap(apartFromDoubts)
    .map((group) => group.toSorted(compareHits));
  // One note that hits several subjects in the same way is one thing to read.
  const byLead = groupBy(breaks, ([lead]) => [
    JSON.stringify([lead?.level, lead?.text, lead?.replacement, lead?.level === 'general' && lead.keys]),
  ]);
  return [...byLead.values()].flatMap((same) => findingOf(same.flat(), placesOf) ?? []).sort(compareFindings);
}

function compareFindings(a: Finding, b: Finding): number {
  const rank = ({ level, guessed, kind }: Finding): number =>
    LEVELS.indexOf(level) * 4 + (guessed ? 2 : 0) + (kind === 'breaking' || kind === 'removed' ? 0 : 1);
  return rank(a) - rank(b) || compareVersions(b.version, a.version);
}

function connected(hits: Hit[]): Hit[][] {
  const byKey = groupBy(hits, ({ keys }) => keys);
  const seen = new Set<Hit>();
  return hits.flatMap((first) => {
    if (seen.has(first)) return [];
    const group = new Set([first]);
    for (const hit of group) {
      seen.add(hit);
      for (const key of hit.keys) {
        for (const other of byKey.get(key) ?? []) group.add(other);
        byKey.delete(key);
      }
    }
    return [[...group]];
  });
}

/** Places that are only in doubt must not be lost behind those that are sure, nor be counted among them. */
function apartFromDoubts(group: Hit[]): Hit[][] {
  const sure = new Set(group.filter(({ level }) => level === 'affected').flatMap(({ sites }) => sites.map(siteKey)));
  const doubts = group.filter(
    ({ unsure, sites }) => sure.size > 0 && unsure && !sites.some((site) => sure.has(siteKey(site))),
  );
  return doubts.length > 0 ? [group.filter((hit) => !doubts.includes(hit)), doubts] : [group];
}

function siteKey({ file, line }: Site): string {
  return `${file}:${line}`;
}

/** The hit that says most comes first. */
function compareHits(a: Hit, b: Hit): number {
  const ranks = ({ level, supporting, unsure, kind, guessed, evidence }: Hit): number[] => [
    Number(supporting ?? false),
    LEVELS.indexOf(level),
    Number(!unsure),
    Number(kind === 'deprecated'),
    EVIDENCE_TYPES.indexOf(evidence.type),
    Number(guessed ?? false),
    -compareVersions(evidence.version, a.evidence.version),
    KINDS.indexOf(kind),
  ];
  const other = ranks(b);
  const differences = ranks(a).map((rank, index) => rank - (other[index] ?? 0));
  return differences.find((difference) => difference !== 0) ?? 0;
}

function findingOf(hits: Hit[], placesOf: (sites: Site[]) => Place[]): Finding | undefined {
  const [lead] = hits;
  if (!lead) return undefined;
  const { level, kind, guessed, text } = lead;
  const peers = hits.filter((hit) => hit.level === level && hit.unsure === lead.unsure && !hit.supporting);
  const reasons = new Set(peers.filter((hit) => hit.text === text).map(({ why }) => why));
  const subjects = new Set(peers.flatMap(({ subject }) => subject ?? []));
  const evidence = new Map(
    hits.map((hit) => [`${hit.evidence.file} ${hit.evidence.entryId ?? hit.evidence.text}`, hit.evidence]),
  );
  const [key] = peers.map(({ keys }) => keys[0]).sort();
  return {
    id: storedName(`${key}${lead.unsure ? '?' : ''}`),
    keys: [...new Set(hits.flatMap(({ keys }) => keys))],
    level,
    version: lead.evidence.version,
    ...(lead.undated && { undated: true }),
    kind,
    ...(guessed && { guessed }),
    text,
    why: [...reasons].slice(0, MAX_REASONS).join(' '),
    subject: subjects.size > 0 ? [...subjects].join(', ') : undefined,
    // A redirect is exact, where a note's wording is read by rule.
    replacement: (
      hits.find((hit) => hit.evidence.type === 'routing' && hit.replacement) ?? peers.find((hit) => hit.replacement)
    )?.replacement,
    evidence: [...evidence.values()],
    uses: keyed(placesOf(peers.flatMap(({ sites }) => sites))),
  };
}

function keyed(places: Place[]): UsePlace[] {
  return [...groupBy(places, ({ file }) => [file]).values()].flatMap((same) =>
    same.map((place, index) => ({ ...place, key: `${place.file} ${index}` })),
  );
}
