/** The literals of a Python file, read as text. */

import { isLineBreak, itemsOf, readTerms, type Term } from '../brackets.ts';
import { checkLength } from '../limits.ts';

export interface Assignment {
  name: string;
  value: Term[];
  indented: boolean;
}

/** A string that is never closed runs to the end, so that no text is scanned twice. */
const quoted = (quote: string): string =>
  String.raw`${quote}{3}[^${quote}\\]*(?:(?:\\[^]?|${quote}(?!${quote}{2}))[^${quote}\\]*)*(?:${quote}{3})?|` +
  String.raw`${quote}[^${quote}\\\n]*(?:\\[^][^${quote}\\\n]*)*${quote}?`;

const PREFIX = '[rubfRUBF]{0,2}';
const TOKEN = new RegExp(
  String.raw`#.*|\\\n| +|(?!${PREFIX}['"])(?:(-?[\w.]+)|(\n[ \t]*|[=!<>+]=|\S))|(${PREFIX}(?:${quoted("'")}|${quoted('"')}))`,
  'g',
);

/** Stands in a string for a placeholder of an f-string. */
export const COMPUTED = '__computed__';

const ESCAPE = /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|([^]))/g;
const ESCAPED: Readonly<Record<string, string>> = { '\n': '', '\\': '\\', "'": "'", '"': '"', n: '\n', t: '\t' };

export function readPython(text: string): Term[] {
  return readTerms(text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text, TOKEN);
}

/** The statements of the form `name = value`, `name: type = value` or `name += value`, in order. */
export function assignmentsOf(terms: Term[]): Assignment[] {
  const assignments: Assignment[] = [];
  let start = 0;
  for (let end = 0; end <= terms.length; end++) {
    const term = terms[end];
    if (term && !isLineBreak(term)) continue;
    const name = terms[start];
    const sign = start + (terms[start + 1]?.text === ':' ? 3 : 1);
    const operator = sign < end ? terms[sign]?.text : undefined;
    if (name?.kind === 'word' && (operator === '=' || operator === '+=')) {
      const value = [...(operator === '+=' ? [name] : []), ...terms.slice(sign + 1, end)];
      assignments.push({ name: name.text, value, indented: (terms[start - 1]?.text.length ?? 1) > 1 });
    }
    start = end + 1;
  }
  return assignments;
}

/** Literals and known names, joined. Undefined where the value would have to be computed. */
export function stringOf(terms: Term[], known?: ReadonlyMap<string, string | undefined>): string | undefined {
  let whole: string | undefined;
  for (const term of terms) {
    if (term.text === '+' || isLineBreak(term)) continue;
    const part =
      term.kind === 'string'
        ? unquote(term.text)
        : term.text === '('
          ? stringOf(term.terms, known)
          : known?.get(term.text);
    if (part === undefined) return undefined;
    whole = (whole ?? '') + part;
    checkLength(whole);
  }
  return whole;
}

/** The items of a literal list or tuple. */
export function listOf(terms: Term[] | undefined): Term[][] | undefined {
  const [list] = terms ?? [];
  return terms?.length === 1 && (list?.text === '[' || list?.text === '(') ? itemsOf(list.terms) : undefined;
}

function unquote(literal: string): string | undefined {
  const [opening = '', prefix = '', quote = ''] = /^(\w*)('''|"""|'|")/.exec(literal) ?? [];
  if (literal.length < opening.length + quote.length || !literal.endsWith(quote)) return undefined;
  let body = literal.slice(opening.length, -quote.length);
  if (/f/i.test(prefix)) {
    // What starts a line may be any number of options.
    if (/^ *\{(?!\{)/m.test(body)) return undefined;
    body = body.replace(/\{\{|\}\}|\{[^{}]*\}/g, (part) => (part === '{{' || part === '}}' ? part.slice(1) : COMPUTED));
  }
  if (/r/i.test(prefix)) return body;
  return body.replace(ESCAPE, (escape, byte?: string, unit?: string, other?: string) =>
    other === undefined ? String.fromCharCode(parseInt(byte ?? unit ?? '', 16)) : (ESCAPED[other] ?? escape),
  );
}
