/** The format of a text, from its content alone: a wrong or missing extension changes nothing. */

import type { Format } from '../model.ts';
import { isAnsibleYaml } from './ansible-yaml.ts';

const SAMPLE_LENGTH = 30_000;

/** Signs of each format, with their weights. Headings count most, since the outline depends on them. */
const SIGNS: Readonly<Record<'markdown' | 'rst', readonly (readonly [RegExp, number])[]>> = {
  markdown: [
    [/^#{2,6} ?[^\s#]|^# ?\[?v?\d+\.\d|^={1,6} \w|^<h[1-6]\b/gm, 5],
    [/^# \S.*\n(?![=~^#-]{3})/gm, 2],
    [/\]\([^\s()]|^ *```\w*$|^\[[^[\]\n]{1,99}\]: |<code>/gm, 2],
    [/(?:^|[ (])`[^`\n<]{1,99}`(?![`_])/gm, 0.5],
  ],
  rst: [
    [/^\w.*\n(?:~{3,}|\^{3,}|\+{3,}|\*{4,}|#{4,}|"{3,}|'{3,}|_{4,}|`{4,}|\.{4,}) *$|^ *\.\. (?:_|[\w-]+::)/gm, 5],
    [/(?<!`)``[^`\n]{1,99}``(?!`)|:[a-z]{1,20}:`|>`_/g, 2],
  ],
};
const UNDERLINED = /^[^\s=-].*\n(?:={3,}|-{3,}) *$/m;
const BROWSER_BULLET = /^ *[•◦▪]/m;
const MARKED_VERSION = /^#{1,6} +\[?(?:v|version )?\d+\.\d/im;
const BOLD = /\*\*\w/;

/** `isNotes` says that the text is known to be the notes of one version, so that it need have no headings. */
export function detectFormat(text: string, isNotes: boolean): Format {
  if (isAnsibleYaml(text, isNotes)) return 'yaml';
  const sample = text.slice(0, SAMPLE_LENGTH).replace(/^(.{400}).+/gm, '$1');
  // Whatever their inline markup, versions under `#` are Markdown's.
  if (MARKED_VERSION.test(sample) && !sample.includes('::')) return 'markdown';
  const markdown = score(sample, SIGNS.markdown);
  const rst = score(sample, SIGNS.rst);
  if (UNDERLINED.test(sample)) return markdown > rst || (markdown === rst && isNotes) ? 'markdown' : 'rst';
  if (BROWSER_BULLET.test(sample) && !/^#+ /m.test(sample)) return 'text';
  if (rst > markdown) return 'rst';
  return markdown > 0 || isNotes || BOLD.test(sample) ? 'markdown' : 'text';
}

function score(sample: string, signs: readonly (readonly [RegExp, number])[]): number {
  return signs.reduce((sum, [pattern, weight]) => sum + (sample.match(pattern)?.length ?? 0) * weight, 0);
}
