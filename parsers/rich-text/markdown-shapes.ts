/**
 * Most entries differ only in their words: "words `words` ([#words](words))". remark reads each such shape once, and
 * an entry's own words are put back into the result. That halves the time of a Markdown export of 1,308 entries.
 */

import type { Root } from 'mdast';
import { remembering } from '../remember.ts';
import { unescaped } from './nodes.ts';

/** A stretch that has no markup and cannot end or start any: it opens and closes with a letter or a digit. */
const WORDS = /(?:[a-z]|(?<=[#[(`])\d)(?:(?:[ ,.;:/=?#%+'"$^{}-]|\\[!-/:-@[-_{-~])*[a-z\d]|_[a-z\d])*/gi;
const STAND_IN = /w(\d+)w/g;

/** Markup that depends on its words, or is GitHub's: a tag, entity, odd link, fence, table or bare address. */
const NEEDS_WORDS = /<(?!\/?code>)|&[#a-z]|!\[|\][:(]|```|~~|\||:-|-:|\[(?:\^|[\sx]\])|[\w.+-]\\?@|www|http/i;
const WEB_LINK = /(?<![\\\]])\[(?:[\w #./-]|\\[#./:_-])+\]\(https?\\?:(?:[\w#./?=-]|\\[#./_-])+\)/g;

/** Gives what `parse` does, less positions, or nothing for a source that has to be parsed as it is. */
export function byShape(parse: (source: string) => Root): (source: string) => Root | undefined {
  const jsonOf = remembering((shape) =>
    JSON.stringify(parse(shape), (key, value: unknown) => (key === 'position' ? undefined : value)),
  );
  return (source) => {
    if (NEEDS_WORDS.test(source.replace(WEB_LINK, '[]'))) return undefined;
    const stretches: string[] = [];
    const shape = source.replace(WORDS, (words) => `w${stretches.push(words) - 1}w`);
    return JSON.parse(jsonOf(shape), function (this: { type?: string }, _, value: unknown) {
      if (typeof value !== 'string') return value;
      const isCode = this.type === 'inlineCode' || this.type === 'code';
      return value.replace(STAND_IN, (_standIn, index: string) => {
        const words = stretches[Number(index)] ?? '';
        return isCode ? words : unescaped(words);
      });
    }) as Root;
  };
}
