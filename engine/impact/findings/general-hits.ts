/** What concerns every user: a raised minimum, or a change to the package as a whole. */

import { meetsMinimum, parseConstraint, type Dialect } from '../../../parsers/constraints/constraint.ts';
import { isRisky } from '../../../parsers/kinds.ts';
import type { Requirement } from '../../../parsers/model.ts';
import type { ToolRequirement } from '../../../parsers/project/model.ts';
import { compareVersions } from '../../../parsers/version-order.ts';
import { groupBy } from '../../../parsers/grouping.ts';
import { isLoss } from '../reading/actions.ts';
import type { Claim } from '../reading/claims.ts';
import type { Hit, Upgrade } from './hit.ts';
import type { Holdings } from './holdings.ts';
import { evidenceOf, isOldIssue, type Note } from './notes.ts';

/** A hit that says how low a version of something else may be. */
export interface RequirementHit extends Hit {
  requirement?: Requirement;
}

const HOW_TO_UPGRADE = /downgrade|version configuration|upgrade (?:topics|guide|from)|^(?:what|why|how|when)\b|:$/i;

export function generalHit(note: Note, claims: Claim[], upgrade: Upgrade): RequirementHit[] {
  if (isOldIssue(note, upgrade)) return [];
  const { dependency, history } = upgrade;
  const { entry } = note;
  const declared = isRisky(entry.kind);
  if (note.type === 'guide' && !entry.requirements && !isChangeForAll(note, claims)) return [];
  // Among a release's fixes, features and summaries, a guess at what concerns everyone is mostly wrong.
  const isSummary = entry.form === 'prose' && entry.kind === 'note';
  if (!declared && !entry.requirements && (entry.kind === 'fixed' || entry.kind === 'added' || isSummary)) return [];
  const gone = claims
    .slice(0, 1)
    .flatMap(({ action, options }) => (isLoss(action) ? options.map(({ path }) => `all ${path}`) : []));
  const hit: Hit = {
    level: 'general',
    keys: [...gone, entry.id],
    kind: declared ? entry.kind : (entry.hints[0] ?? 'breaking'),
    ...(!declared && { guessed: true }),
    text: entry.title ?? entry.text,
    why: `It concerns every user of ${dependency.name}.`,
    evidence: evidenceOf(note, history),
    sites: [],
  };
  const isAnnouncement = entry.kind === 'deprecated' && note.type === 'entry';
  if (!entry.requirements || isAnnouncement) return [hit];
  return entry.requirements.map((requirement) => ({ ...hit, requirement }));
}

/** A guide also explains how to pin a version, or how to go back. */
function isChangeForAll({ entry, section = '' }: Note, [first]: Claim[]): boolean {
  const { title, group = section } = entry;
  if (isRisky(entry.kind)) return true;
  // A topic's own sub-topics only go into detail.
  if (title === undefined || HOW_TO_UPGRADE.test(title) || group !== section) return false;
  const titleSaysSo = first?.text.replaceAll('`', '') === title || /\b(?:changes|retirement)\b/i.test(title);
  return (
    /^provider\b/i.test(title) ||
    /^provider$/i.test(group) ||
    (titleSaysSo && !/^(?:additional|variable|summary)/i.test(title))
  );
}

/** Makes one finding of the steps of each minimum, led by the highest, and compares that with what the project declares. */
export function settleRequirements(hits: RequirementHit[], upgrade: Upgrade): Hit[] {
  const all = [...hits, ...routingRequirement(upgrade)];
  const byName = groupBy(all, ({ requirement }) => (requirement ? [requirement.name] : []));
  const settled = [...byName].flatMap(([name, steps]) => {
    const highest = steps.reduce((a, b) => (compareVersions(minimumOf(b), minimumOf(a)) > 0 ? b : a));
    const minimum = minimumOf(highest);
    const declared = upgrade.requires.filter(
      (each) => each.name === name || each.name.endsWith(`/${name.replace(/ provider$/, '')}`),
    );
    const { why, sites } = compare(declared, { name, minimum });
    const text = highest.text.includes(minimum.replace(/\.0$/, ''))
      ? highest.text
      : `${highest.text.replace(/\.?$/, '.')} It needs ${name} ${minimum} or later.`;
    const keys = [`requires ${name}`];
    return steps.map((step): Hit =>
      step === highest ? { ...step, keys, text, why, sites, subject: name } : { ...step, keys, supporting: true },
    );
  });
  return [...all.filter(({ requirement }) => !requirement), ...settled];
}

function minimumOf({ requirement }: RequirementHit): string {
  return requirement?.minimum ?? '0';
}

function compare(declared: ToolRequirement[], { name, minimum }: Requirement): Pick<Hit, 'why' | 'sites'> {
  const need = `Every user needs ${name} ${minimum} or later.`;
  const dialect: Dialect = name === 'ansible-core' ? 'python' : name === 'terraform' ? 'module' : 'provider';
  const byFit = groupBy(declared, ({ constraint }) => [
    meetsMinimum(parseConstraint(dialect, constraint) ?? [], minimum),
  ]);
  const verdicts = [
    ['none', 'which rules that out'],
    ['some', 'which also allows older versions'],
    ['all', 'which meets that'],
  ] as const;
  for (const [fit, verdict] of verdicts) {
    const sites = byFit.get(fit);
    if (sites) return { why: `${need} The project declares ${sites[0]?.constraint}, ${verdict}.`, sites };
  }
  return { why: `${need} The project declares no version of it.`, sites: [] };
}

function routingRequirement({ before, after }: Upgrade): RequirementHit[] {
  const minimum = lowestAnsible(after);
  if (!after || minimum === undefined || compareVersions(minimum, lowestAnsible(before) ?? '0') <= 0) return [];
  const text = `${after.version} requires ansible-core ${after.requiresAnsible}.`;
  const evidence = { type: 'routing' as const, version: after.version, text };
  return [
    {
      level: 'general',
      keys: [],
      kind: 'breaking',
      undated: true,
      text,
      why: '',
      evidence,
      sites: [],
      requirement: { name: 'ansible-core', minimum },
    },
  ];
}

function lowestAnsible(holdings: Holdings | undefined): string | undefined {
  return parseConstraint('python', holdings?.requiresAnsible ?? '')?.find(({ operator }) => operator.startsWith('>'))
    ?.version;
}
