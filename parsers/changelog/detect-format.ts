/** The format of a text, from its content alone: a wrong or missing extension changes nothing. */

import type { Format } from '../model.ts';
import { openingOf } from './clean-text.ts';
import { isAnsibleYaml } from './yaml/ansible-outline.ts';

/**
 * Signs of Markdown and of RST, the strongest pair first. Structure outranks inline markup, since authors often
 * write Markdown's links and `code` in an RST file, and the versions depend on the structure.
 */
const SIGNS: readonly { markdown: RegExp; rst: RegExp }[] = [
  {
    markdown: /\n(?:#{2,6} ?[^\s#]|# ?\[?v?\d+\.\d|={1,6} \w|<h[1-6]\b|```\w+$)/gm,
    rst: /\n(?:(?:~{3,}|\^{3,}|\+{3,}|\*{4,}|#{4,}|"{3,}|'{3,}|_{4,}|`{4,}|\.{4,}) *$(?<=\n\w.*\n.*)| *\.\. (?:_|[\w-]+::))/gm,
  },
  {
    markdown: /^# \S|\]\([^\s()]|^ *```\w*$|^\[[^[\]\n]{1,99}\]: |<code>/gm,
    rst: /(?<!`)``[^`\n]{1,99}``(?!`)|:[a-z]{1,20}:`|>`_/g,
  },
];
const UNDERLINED = /^[^\s=-].*\n(?:={3,}|-{3,}) *$/m;
const BROWSER_BULLET = /^ *[•◦▪]/m;
/** Both formats have these, but Markdown is the more common. */
const LIGHT_MARKUP = /\*\*\w|(?:^|[ (])`[^`'\n]{1,99}`/m;

/** `isNotes` says that the text is known to be the notes of one version, so that it need have no headings. */
export function detectFormat(text: string, isNotes: boolean, file: string = ''): Format {
  if ((isNotes && /\.ya?ml$/i.test(file)) || isAnsibleYaml(text, isNotes)) return 'yaml';
  // A pattern finds `\n` several times as fast as `^`.
  const sample = `\n${openingOf(text)}`;
  const count = (pattern: RegExp): number => sample.match(pattern)?.length ?? 0;
  for (const signs of SIGNS) {
    const lead = count(signs.markdown) - count(signs.rst);
    if (lead !== 0) return lead > 0 ? 'markdown' : 'rst';
  }
  if (BROWSER_BULLET.test(sample)) return 'text';
  if (isNotes || LIGHT_MARKUP.test(sample)) return 'markdown';
  return UNDERLINED.test(sample) ? 'rst' : 'text';
}
