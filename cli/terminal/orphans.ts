/** Orphaned marks, and marks on offer, as terminal lines. */

import type { MarkOffer, Orphan } from '../../engine/api.ts';
import { plural } from '../../parsers/wording.ts';
import { line, paragraph, styled, type Line } from './print.ts';
import { markLines } from './rows.ts';

export function orphanLines(orphans: readonly Orphan[]): Line[] {
  if (orphans.length === 0) return [];
  return [
    line(styled('bold', `Orphaned marks (${orphans.length})`)),
    ...orphans.flatMap(({ target: { source, version, text, id }, mark, suggestions: [closest] }) => [
      paragraph(4, '  - ', styled('dim', `[${source} ${version}] `), text, styled('dim', ` (id ${id})`)),
      ...markLines(mark, 4),
      ...(closest ? [paragraph(4, styled('dim', `    Closest now: ${closest.text} (id ${closest.id})`))] : []),
    ]),
    paragraph(
      0,
      styled('dim', 'Their entries or findings are gone. Use `relnotes move-mark` or `relnotes drop-mark`.'),
    ),
  ];
}

export function offerLines(offers: readonly MarkOffer[]): Line[] {
  return offers.map(({ project, count }) =>
    paragraph(0, `Marks made in ${project} fit ${plural(count, 'finding')} here. \`relnotes copy-marks\` copies them.`),
  );
}
