/** One badly quoted entry must not cost the whole of a `changelog.yaml`. */

import type { Warning } from '../../model.ts';
import { parseYaml, YamlError, type YamlNode } from '../../yaml-tree.ts';
import { indentOf } from '../lines.ts';

const MOST_REPAIRS = 20;
/** Each repair reads the file again. */
const MOST_CHARACTERS_READ = 10_000_000;

/** What comes before a value: a list's dash, or a key. */
const VALUE_LEAD = /^ {0,24}(?:- {1,8}(?:(?:description|name|namespace): {1,8})?|[a-z_]{1,40}: {1,8})(?=\S)/;
const WELL_QUOTED = /^(?:"(?:[^"\\]|\\[^])*"|'(?:[^']|'')*') *(?:[#\n]|$)/;
const LONGEST_VALUE = 20_000;
const STRUCTURE = /^ *(?:- |[\w.+'"-]+:(?: |$)|#)/;

/** Where YAML refuses a value, warns, takes the value's lines as they are written, and tries again. */
export function readRepairing(text: string, warnings: Warning[]): YamlNode | undefined {
  let attempt = text;
  let lastFault = 0;
  for (let repairs = 0; repairs <= MOST_REPAIRS; repairs++) {
    try {
      return parseYaml(attempt, repairs > 0 ? MOST_CHARACTERS_READ / MOST_REPAIRS : undefined)[0];
    } catch (error) {
      if (!(error instanceof YamlError)) throw error;
      warnings.push({ message: error.message, line: error.line });
      if (!error.line || error.line <= lastFault || (repairs + 1) * text.length > MOST_CHARACTERS_READ) break;
      lastFault = error.line;
      attempt = quoteValueAt(attempt.split('\n'), error.line - 1).join('\n');
    }
  }
  const fatal = warnings.at(-1);
  if (fatal) fatal.hidesEntries = true;
  return undefined;
}

function quoteValueAt(lines: string[], fault: number): string[] {
  const start = valueStart(lines, fault);
  const first = lines[start] ?? '';
  const lead = VALUE_LEAD.exec(first)?.[0];
  if (!lead) return lines;
  let end = start + 1;
  for (let index = end; index < lines.length; index++) {
    const line = lines[index] ?? '';
    if (indentOf(line) < 0) continue;
    if (indentOf(line) <= indentOf(first) && STRUCTURE.test(line)) break;
    end = index + 1;
  }
  const written = [first.slice(lead.length), ...lines.slice(start + 1, end)].map((line) => line.trim()).join('\n');
  const quoted = JSON.stringify(written.replace(/^"([^"]*)"?$|^'([^']*)'?$/, '$1$2'));
  // The value keeps its number of lines, and so does all that follows.
  const value = quoted.replace(/\\(.)/g, (escape, letter) =>
    letter === 'n' ? `\n${' '.repeat(lead.length)}` : escape,
  );
  return [...lines.slice(0, start), lead + value, ...lines.slice(end)];
}

/** A fault in quoting is noticed only further down, so the values above the fault are looked at first. */
function valueStart(lines: readonly string[], fault: number): number {
  const starts = lines.slice(0, fault + 1).flatMap((line, index) => (VALUE_LEAD.test(line) ? index : []));
  const isBadlyQuoted = (start: number, index: number): boolean => {
    const written = lines.slice(start, starts[index + 1] ?? fault + 1).join('\n');
    const value = written.replace(VALUE_LEAD, '').slice(0, LONGEST_VALUE);
    return /^["']/.test(value) && !WELL_QUOTED.test(value);
  };
  return starts.findLast(isBadlyQuoted) ?? starts.at(-1) ?? fault;
}
