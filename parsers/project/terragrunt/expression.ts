/** The part of HCL's expressions that can be worked out from files alone. Operators and `for` are `unknown`. */

import { LIMITS } from '../../limits.ts';
import { matchAt } from '../../patterns.ts';

export type Expression =
  | { type: 'template'; parts: (string | Expression)[] }
  | { type: 'name'; name: string }
  | { type: 'call'; name: string; args: Expression[] }
  | { type: 'step'; of: Expression; key: Expression }
  /** The offsets of its braces. The HCL reader has its keys already. */
  | { type: 'object'; start: number; end: number }
  | { type: 'unknown' };

const UNKNOWN: Expression = { type: 'unknown' };
const SPACE = /(?:\s|(?:#|\/\/).*|\/\*[^]*?\*\/)*/y;
const NAME = /[a-z_][\w-]*/iy;
const ATTRIBUTE = /\.([a-z_][\w-]*)/iy;
const HEREDOC = /<<-?(\w+)\r?\n/y;
const FOR = /\{\s*for\s/y;
const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '\r' };

export function parseExpression(text: string): Expression {
  let at = 0;
  let depth = 0;
  function take(pattern: RegExp): RegExpExecArray | null {
    const match = matchAt(pattern, text, at);
    at += match?.[0].length ?? 0;
    return match;
  }

  /** Reads up to the next comma or closing bracket. */
  function expression(): Expression {
    if (++depth > LIMITS.nesting) at = text.length;
    const terms: Expression[] = [];
    for (take(SPACE); at < text.length && !',)]}'.includes(text.charAt(at)); take(SPACE)) terms.push(withSteps(term()));
    depth--;
    return (terms.length === 1 && terms[0]) || UNKNOWN;
  }

  /** From an opening bracket to past its closing one. */
  function list(): Expression[] {
    const items: Expression[] = [];
    do {
      at++;
      take(SPACE);
      if (!')]}'.includes(text.charAt(at))) items.push(expression());
    } while (text[at] === ',');
    at++;
    return items;
  }

  function term(): Expression {
    const start = at;
    const marker = take(HEREDOC)?.[1];
    if (marker) return template(new RegExp(String.raw`(?<=\n)[ \t]*${marker}(?![^\r\n])`, 'y'), false);
    const name = take(NAME)?.[0];
    if (name) return text[at] === '(' ? { type: 'call', name, args: list() } : { type: 'name', name };
    const first = text.charAt(at);
    if (!'([{'.includes(first)) {
      at++;
      return first === '"' ? template(/"/y, true) : UNKNOWN;
    }
    const [only = UNKNOWN] = list();
    if (first === '{') return matchAt(FOR, text, start) ? UNKNOWN : { type: 'object', start, end: at };
    return first === '(' ? only : UNKNOWN;
  }

  function withSteps(first: Expression): Expression {
    let of = first;
    for (let count = 0; count < LIMITS.nesting; count++) {
      const name = take(ATTRIBUTE)?.[1];
      if (!name && text[at] !== '[') break;
      of = { type: 'step', of, key: name ? { type: 'template', parts: [name] } : (list()[0] ?? UNKNOWN) };
    }
    return of;
  }

  /** Both branches of a directive stay in a heredoc, where they are code to check. */
  function template(end: RegExp, isQuoted: boolean): Expression {
    const parts: (string | Expression)[] = [];
    let literal = '';
    while (at < text.length && !take(end)) {
      const char = text.charAt(at++);
      if (char === '\\' && isQuoted) literal += ESCAPES[text.charAt(at++)] ?? text.charAt(at - 1);
      else if ('$%'.includes(char) && text.startsWith(`${char}{`, at)) literal += text.slice(at, (at += 2));
      else if ('$%'.includes(char) && text[at] === '{') {
        const [inner = UNKNOWN] = list();
        parts.push(literal, char === '$' ? inner : isQuoted ? UNKNOWN : '');
        literal = '';
      } else literal += char;
    }
    return { type: 'template', parts: [...parts, literal].filter((part) => part !== '') };
  }

  return expression();
}
