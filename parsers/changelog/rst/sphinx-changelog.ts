/** The `changelog` extension of Sphinx: `.. changelog::` opens a version, and each `.. change::` in it is an entry. */

import { isRisky } from '../../kinds.ts';
import { pureLabelOf } from '../labels.ts';
import { dedent } from '../lines.ts';
import { blockAt, type Block } from '../outline.ts';

const OPTION = /^\s+:([\w-]+):(?: +(.*)|$)/;
/** Below every underlined title, as those name a series: "1.4" above 1.4.2 and 1.4.1. */
const VERSION_LEVEL = 40;

/** The directive `name` stands at `start`, and its body ends before `end`. */
export function sphinxChangelogBlock(
  name: string,
  lines: readonly string[],
  start: number,
  end: number,
): Block | undefined {
  if (name !== 'changelog' && name !== 'change') return undefined;
  const options = new Map<string, string>();
  let body = start + 1;
  for (let option; body < end && (option = OPTION.exec(lines[body] ?? '')); body++) {
    options.set(option[1] ?? '', option[2]?.trim() ?? '');
  }
  if (name === 'changelog') {
    const version = options.get('version');
    const title = `${version} ${options.get('released') ?? 'unreleased'}`;
    return version ? blockAt('heading', start, body, title, VERSION_LEVEL) : undefined;
  }
  const listed = (option: string): string[] => options.get(option)?.match(/[^\s,/]+/g) ?? [];
  // The first tag that is a label gives the kind, as on any entry.
  const tags = listed('tags').toSorted((a, b) => rankOf(a) - rankOf(b));
  const tickets = listed('tickets').map((ticket) => `#${ticket}`);
  const text = dedent(lines.slice(body, end)).join('\n').trim();
  const source = `${tags.map((tag) => `[${tag}] `).join('')}${text}${tickets.length > 0 ? `\n\n(${tickets.join(', ')})` : ''}`;
  return blockAt('item', start, end, source);
}

function rankOf(tag: string): number {
  const kind = pureLabelOf(tag)?.kind;
  if (!kind || kind === 'note') return 2;
  return isRisky(kind) ? 0 : 1;
}
