/** A Debian changelog: `kettle (1.2-1) unstable; urgency=low`, the changes, and a trailer with maintainer and date. */

import { BARE_VERSION_LEVEL, blockAt, type Block } from './outline.ts';

const HEADER = /^([\w.+-]+) \((?:\d+:)?(\d[^()\s]*)\) ([\w .+-]+); *(?:urgency|priority)=/i;
const TRAILER = /^ {0,2}-- [^<>]{0,200}<[^<>]{0,200}> +(\S.*)/;

/** The package that a text is the Debian changelog of. */
export function debianPackageOf(text: string): string | undefined {
  return HEADER.exec(text.slice(0, 500).trimStart())?.[1];
}

/** A header as a heading that has its trailer's date, or a trailer as markup. */
export function debianBlock(lines: readonly string[], index: number): Block | undefined {
  const line = lines[index] ?? '';
  if (TRAILER.test(line)) return blockAt('markup', index, index + 1);
  const [, , version, distribution] = HEADER.exec(line) ?? [];
  if (!version) return undefined;
  const when = distribution === 'UNRELEASED' ? distribution : trailerDate(lines, index);
  return blockAt('heading', index, index + 1, `v${version} ${when}`, BARE_VERSION_LEVEL);
}

function trailerDate(lines: readonly string[], header: number): string {
  for (let index = header + 1; index < lines.length && !HEADER.test(lines[index] ?? ''); index++) {
    const date = TRAILER.exec(lines[index] ?? '')?.[1];
    if (date) return /\d\d? +[a-z]+ +\d{4}/i.exec(date)?.[0] ?? date;
  }
  return '';
}
