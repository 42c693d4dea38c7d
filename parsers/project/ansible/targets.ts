/** The paths that a templated name may stand for. */

import { literalPattern } from '../../patterns.ts';
import type { Reference } from './ansible-file.ts';
import { isTemplated } from './options.ts';

export interface Target {
  /** `*` stands for what is known only at run time. */
  path: string;
  /** What the path starts from, where a variable says so. */
  base?: 'role' | 'playbook';
}

/** The literal values that the project gives to a variable. */
export type ValuesOf = (variable: string) => string[];

const EXPRESSION = /\{\{.*?\}\}|\{%.*%\}/gs;
/** A string in an expression, with the operators that join it to more, or that make it no part of the name. */
const QUOTED = /([+~(]|[=!]=)?\s*["']([\w./*-]+)["']\s*([+~])?/g;
const KNOWN_BASE = /^\{\{\s*(role_path|playbook_dir)\s*\}\}\/*/;
const MAX_LENGTH = 1000;
const MAX_TARGETS = 200;

/** Whether the target as written is the one path that is loaded. */
export function isExact(target: string): boolean {
  const rest = target.replace(KNOWN_BASE, '');
  return !isTemplated(rest) && !rest.includes('*');
}

/** Nothing, where no part of the name can be worked out. */
export function targetsOf({ target, hints }: Pick<Reference, 'target' | 'hints'>, valuesOf: ValuesOf): Target[] {
  const own = expand(target, valuesOf);
  const isNamed = /[^*/]/.test(asTarget(target).path);
  const names = isNamed ? own : [...own, ...hints.slice(0, MAX_TARGETS).flatMap((hint) => expand(hint, valuesOf))];
  return [...new Set(names)]
    .map(asTarget)
    .filter(({ path }) => /[^*/]/.test(path))
    .slice(0, MAX_TARGETS);
}

/** A `*` at the start of a path with folders may be any number of folders. Any other stays within one name. */
export function patternOf(path: string): RegExp {
  const parts = path.split('*').map(literalPattern);
  // More wildcards than this could take very long to fail.
  const source = parts.length > 5 ? `${parts[0]}.*${parts.at(-1)}` : parts.join('[^/]*');
  return new RegExp(path.startsWith('*/') ? `(?:^|/)${source.slice('[^/]*/'.length)}$` : `^${source}$`);
}

/** The text itself, the text with a variable's values put in, and the names that its expressions quote. */
function expand(text: string, valuesOf: ValuesOf): string[] {
  if (text.length > MAX_LENGTH) return [];
  const names = [text];
  for (const [expression] of text.matchAll(EXPRESSION)) {
    const variable = /^\{\{\s*([\w.]+)/.exec(expression)?.[1] ?? '';
    for (const value of valuesOf(variable).slice(0, MAX_TARGETS)) names.push(text.replace(expression, () => value));
    for (const [, before = '', quoted = '', after] of expression.matchAll(QUOTED)) {
      const name = (/[+~]/.test(before) ? '*' : '') + quoted + (after ? '*' : '');
      if (/\.ya?ml$/.test(name)) names.push(/^[^*].*\//.test(name) ? `*/${name.replace(/^\//, '')}` : name);
      else if (!/[(=]/.test(before)) names.push(text.replace(expression, () => name));
    }
  }
  return names;
}

function asTarget(text: string): Target {
  const variable = KNOWN_BASE.exec(text)?.[1];
  const path = text.slice(0, MAX_LENGTH).replace(KNOWN_BASE, '').replace(EXPRESSION, '*').replace(/\*+/g, '*').trim();
  return { path, base: variable === undefined ? undefined : variable === 'role_path' ? 'role' : 'playbook' };
}
