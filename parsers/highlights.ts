import { literalPattern } from './patterns.ts';
import { cached } from './remember.ts';

const patterns = new WeakMap<readonly string[], RegExp>();

/** Text cut at the words and phrases of a search, in any case. The parts at odd places are the matches. */
export function splitAtHighlights(text: string, highlights: readonly string[] | undefined): string[] {
  return highlights?.some(Boolean) ? text.split(patternFor(highlights)) : [text];
}

/** The longest comes first, so that a phrase wins over its own words. A phrase may run over a line end. */
function patternFor(highlights: readonly string[]): RegExp {
  return cached(patterns, highlights, () => {
    const alternatives = highlights
      .filter(Boolean)
      .sort((a, b) => b.length - a.length)
      .map(sourceFor);
    return new RegExp(`(${alternatives.join('|')})`, 'i');
  });
}

/** As in the search itself, one or two letters match only at the start of a word. */
function sourceFor(words: string): string {
  const literal = literalPattern(words).replace(/\s+/g, '\\s+');
  return /^[a-z\d]{1,2}$/i.test(words) ? `(?<![a-z\\d])${literal}` : literal;
}
