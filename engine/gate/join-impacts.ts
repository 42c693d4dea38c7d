/** A report has one entry for a dependency, even where its roots or calls went to different versions. */

import { groupBy, uniqueBy, type Group } from '../../parsers/grouping.ts';
import { newestFirst } from '../../parsers/version-order.ts';
import type { DependencyImpact, Finding } from '../api.ts';
import { placesOf } from '../impact/places.ts';
import { severityOf } from '../waivers/severity.ts';

export function joinImpacts(first: DependencyImpact, others: DependencyImpact[]): DependencyImpact {
  if (others.length === 0) return first;
  const parts = [first, ...others];
  const sorted = (end: 'from' | 'to'): string[] =>
    newestFirst(
      parts.flatMap((part) => part[end] ?? []),
      (version) => version,
    );
  const ranges = distinct(parts.map(({ from, to }) => `${from ?? 'unknown'} to ${to ?? 'unknown'}`));
  const isUnchecked = parts.every(({ notChecked }) => notChecked !== undefined);
  const findings = groupBy(
    parts.flatMap((part) => part.findings).sort((a, b) => severityOf(b) - severityOf(a)),
    ({ id }) => [id],
  );
  return {
    ...(parts.find(({ notChecked }) => notChecked === undefined) ?? first),
    from: sorted('from').at(-1) ?? null,
    fromBasis: `each part by itself: ${ranges.join(', ')}`,
    to: sorted('to')[0] ?? null,
    complete: parts.every(({ complete }) => complete),
    gaps: distinct(parts.flatMap(({ gaps }) => gaps)),
    unchecked: isUnchecked ? [] : distinct(parts.flatMap(({ notChecked, unchecked }) => notChecked ?? unchecked)),
    useCount: parts.reduce((sum, { useCount }) => sum + useCount, 0),
    findings: Array.from(findings.values(), joinFindings),
    ruledOut: distinct(parts.flatMap(({ ruledOut }) => ruledOut)),
    otherEntries: Math.max(...parts.map(({ otherEntries }) => otherEntries)),
  };
}

function joinFindings(same: Group<Finding>): Finding {
  const sites = same.flatMap(({ uses }) => uses.map(({ file, line, code }) => ({ file, line, path: code })));
  return { ...same[0], keys: distinct(same.flatMap(({ keys }) => keys)), uses: placesOf(sites) };
}

function distinct<Item>(items: Item[]): Item[] {
  return uniqueBy(items, (item) => JSON.stringify(item));
}
