/** A report as one page that has no script and loads nothing. */

import { createHash } from 'node:crypto';
import { markState } from '../../parsers/marks.ts';
import { kindLabel } from '../../parsers/wording.ts';
import type { Mark, Place, WordChange } from '../api.ts';
import { STYLE } from './html-style.ts';
import { element, escapeHtml, htmlTable, richHtml } from './html-text.ts';
import { markFacts, markLabel, progressFact } from './report.ts';
import type { Fact, Heading, Report, ReportEntry } from './report.ts';

/** More links than this are no easier to look through than the page. */
const MOST_CONTENTS = 60;

export function htmlReport(report: Report): string {
  const styleHash = createHash('sha256').update(STYLE).digest('base64');
  const policy = `default-src 'none'; style-src 'sha256-${styleHash}'; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(report.title)}</title>
<style>${STYLE}</style>
</head>
<body>
<header>
${lead(report)}
</header>
<main>
${report.parts.map(part).join('\n')}
</main>
<footer>Made with Relnotes.</footer>
</body>
</html>
`;
}

function lead({ title, warnings, facts, table, progress, parts }: Report): string {
  const reviewed = progress.total - progress.left;
  const bar = `<progress max="${progress.total}" value="${reviewed}" aria-label="Reviewed"></progress>`;
  const definition = ({ label, text }: Fact, extra = ''): string =>
    `<dt>${label}</dt><dd>${escapeHtml(text)}${extra}</dd>`;
  const definitions = facts.map((fact) => definition(fact));
  if (reviewed > 0) definitions.push(definition(progressFact(progress), bar));
  return [
    element('h1', '', escapeHtml(title)),
    ...warnings.map(warning),
    element('dl', '', definitions.join('')),
    table ? htmlTable(table.map((cells) => cells.map(escapeHtml))) : '',
    contents(parts),
  ].join('\n');
}

function contents(parts: Report['parts']): string {
  const links = parts.flatMap((each, index) =>
    each.type === 'heading' && each.level === 1
      ? [`<a class="chip ${each.tone ?? ''}" href="#part-${index}">${escapeHtml(each.title)}</a>`]
      : [],
  );
  return links.length > 1 && links.length <= MOST_CONTENTS ? element('nav', '', links.join('')) : '';
}

function warning(text: string): string {
  return element('p', 'notice warning', `<b>Warning:</b> ${escapeHtml(text)}`);
}

function part(each: Report['parts'][number], index: number): string {
  if (each.type === 'entry') return entry(each);
  if (each.type === 'heading') return heading(each, index);
  return each.warning ? warning(each.text) : element('p', 'remark', escapeHtml(each.text));
}

function heading({ level, title, aside, tone }: Heading, index: number): string {
  const content = `${escapeHtml(title)} ${element('small', '', escapeHtml(aside.join(' · ')))}`;
  return `<h${level + 1} id="part-${index}" class="${tone ?? ''}">${content}</h${level + 1}>`;
}

function entry({ kind, guessed, body, tags, facts, places = [], wordDiff, mark }: ReportEntry): string {
  const content = [
    wordDiff ? element('p', '', wordDiff.map(wordChange).join('')) : richHtml(body),
    element('ul', 'places', places.map(place).join('')),
    factList(facts),
    mark ? markHtml(mark) : '',
  ];
  const chip = kind && element('span', `chip ${kind}${guessed ? ' guessed' : ''}`, kindLabel(kind, guessed));
  const where = tags.map((tag) => element('span', '', escapeHtml(tag)));
  return `<article>${element('div', '', content.join(''))}${element('div', 'tags', [chip, ...where].join(' ').trim())}</article>`;
}

function factList(facts: readonly Fact[]): string {
  return element(
    'ul',
    'facts',
    facts.map(({ label, text }) => `<li><b>${label}:</b> ${escapeHtml(text)}</li>`).join(''),
  );
}

function wordChange({ type, text }: WordChange): string {
  return type === 'same' ? escapeHtml(text) : element(type === 'added' ? 'ins' : 'del', '', escapeHtml(text));
}

function place({ file, line, code }: Place): string {
  return `<li>${element('code', '', escapeHtml(`${file}:${line}`))} ${element('code', '', escapeHtml(code.trim()))}</li>`;
}

function markHtml(mark: Mark): string {
  const content = `<b>${markLabel(mark)}</b> ${escapeHtml(mark.note)}`;
  return element('p', `mark ${markState(mark)}`, content) + factList(markFacts(mark));
}
