/** The tags of a Jinja template, each with the expression that it evaluates. */

import type { Span } from '../../model.ts';
import { expressionsIn } from '../jinja.ts';
import { parseExpression, type Expression } from './expression.ts';

/** The span includes the braces. */
export interface Tag extends Span {
  /** The word that a statement starts with: `if`, `endfor`. Absent for `{{ }}`. */
  keyword?: string;
  expression?: Expression;
  /** The variables that it sets. */
  binds: string[];
}

const STATEMENT = /^[-+]?\s*(?:(for)\b([\w\s,()]{1,200}?)\bin\b|(set|with)\b([\w\s,.]{1,200})=|(\w*))/;

export function parseTemplate(template: string): Tag[] {
  return expressionsIn(template).map(({ text, start, end }) => {
    const statement = template[start - 1] === '%' ? STATEMENT.exec(text) : undefined;
    const skipped = (statement ?? /^[-+]?/.exec(text))?.[0].length ?? 0;
    const keyword = statement?.[1] ?? statement?.[3] ?? statement?.[5];
    const body = text.slice(skipped).replace(/[-+]$/, '');
    const bound = keyword === 'macro' ? body : (statement?.[2] ?? statement?.[4]);
    return {
      start: start - 2,
      end: end + 2,
      keyword,
      expression: parseExpression(body, start + skipped),
      binds: bound?.match(/\w+/g) ?? [],
    };
  });
}
