/** Finds where a piece of a file, or of one of its YAML scalars, is written. */

import type { YamlPair, YamlScalar } from '../../yaml-tree.ts';
import { lineFinder } from '../lines.ts';
import type { Site, Span, Use } from '../model.ts';

export interface Position extends Site {
  span?: Span;
}

/** Takes offsets in a string that was read from the file. */
export type Locator = (start: number, end: number) => Position;

export interface Source {
  file: string;
  text: string;
  /** For offsets in the file's text. */
  locate: Locator;
  /** For offsets in a scalar's value, which has lost quotes, escapes and line ends. */
  within(scalar: YamlScalar): Locator;
}

export function sourceOf(file: string, text: string): Source {
  const lineAt = lineFinder(text);
  const locate: Locator = (start, end) => ({ file, line: lineAt(start), span: { start, end } });
  return {
    file,
    text,
    locate,
    within(scalar) {
      const value = scalar.value ?? '';
      const written = text.slice(scalar.start, scalar.end);
      const quote = (written.length - value.length) / 2;
      if (quote === 0 ? written === value : quote === 1 && written.slice(1, -1) === value) {
        return (from, to) => locate(scalar.start + quote + from, scalar.start + quote + to);
      }
      let offsets: Map<number, number> | undefined;
      return (from, to) => {
        const offset = (offsets ??= align(value, written)).get(from);
        if (offset === undefined) return { file, line: scalar.line };
        const start = scalar.start + offset;
        const isLiteral = text.startsWith(value.slice(from, to), start);
        return isLiteral ? locate(start, start + to - from) : { file, line: lineAt(start) };
      };
    },
  };
}

/** What a quoted scalar writes for one character, or for none where a line goes on. */
const DOUBLE_QUOTED = /\\(?:x..|u.{4}|U.{8}|[^])|\S/g;
const SINGLE_QUOTED = /''|\S/g;
const UNQUOTED = /\S/g;
const ESCAPED_SPACE = /^\\[\snrtvfLP_]/;

/** The offset in `written` of each character of `value` but white space, which is all that folding changes. */
function align(value: string, written: string): Map<number, number> {
  const unit = written.startsWith('"') ? DOUBLE_QUOTED : written.startsWith("'") ? SINGLE_QUOTED : UNQUOTED;
  unit.lastIndex = /^(?:["']|[|>].*)?/.exec(written)?.[0].length ?? 0;
  const visible = value.matchAll(/\S/g);
  const offsets = new Map<number, number>();
  for (let match = unit.exec(written); match; match = unit.exec(written)) {
    const count = visibleLength(match[0]);
    for (let done = 0; done < count; done++) offsets.set(visible.next().value?.index ?? -1, match.index);
  }
  return offsets;
}

function visibleLength(unit: string): number {
  if (!/^\\[xuU]/.test(unit)) return ESCAPED_SPACE.test(unit) ? 0 : 1;
  return String.fromCodePoint(Math.min(parseInt(unit.slice(2), 16), 0x10ffff)).trim().length;
}

/** A pair's key without its quotes, less its first `skip` characters. */
export function keySpanOf({ key, start, keyEnd }: YamlPair, { text }: Source, skip: number = 0): Span | undefined {
  const found = text.slice(start, keyEnd).indexOf(key);
  return found === -1 ? undefined : { start: start + found + skip, end: start + found + key.length };
}

/** The fields of a use that tell where its name is, for a name that is a whole scalar. */
export function namedBy(scalar: YamlScalar, source: Source): Pick<Use, 'file' | 'line' | 'nameSpan' | 'shared'> {
  const { span } = source.within(scalar)(0, scalar.value?.length ?? 0);
  return { file: source.file, line: scalar.line, nameSpan: span, shared: scalar.shared };
}
