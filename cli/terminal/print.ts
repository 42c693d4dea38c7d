/** All that reaches the terminal goes through here, where control characters in untrusted text are taken out. */

import { styleText } from 'node:util';
import { printableJson, printableLine } from '../../engine/printable.ts';
import { EXIT } from '../exit-codes.ts';
import { clearProgress } from './progress.ts';

export type Style = Parameters<typeof styleText>[0];
export type Span = string | { style: Style; text: string };

export interface Line {
  spans: Span[];
  /** How far to indent the rest where a terminal is too narrow. Without it, the line is never broken. */
  hang?: number;
}

const WIDEST = 120;

export function line(...spans: Span[]): Line {
  return { spans };
}

export function paragraph(hang: number, ...spans: Span[]): Line {
  return { spans, hang };
}

export function styled(style: Style, text: string): Span {
  return { style, text };
}

export function printLines(lines: readonly Line[]): void {
  const { stdout } = process;
  const colours = stdout.isTTY && stdout.hasColors();
  const width = stdout.isTTY && stdout.columns > 0 ? Math.min(stdout.columns, WIDEST) : Infinity;
  printText(lines.map((each) => `${render(each, width, colours)}\n`).join(''));
}

/** Indented only for a person. */
export function printJson(value: object): void {
  printText(`${printableJson(value, process.stdout.isTTY ? 2 : 0)}\n`);
}

export function printResult({ json }: { json?: boolean }, data: object, lines: readonly Line[]): void {
  if (json) printJson(data);
  else printLines(lines);
}

/** For text that is printable already, such as a report. */
export function printText(text: string): void {
  clearProgress();
  process.stdout.off('error', onOutputError).on('error', onOutputError).write(text);
}

/** Errors and warnings, on standard error. */
export function printNotices(notices: readonly string[]): void {
  clearProgress();
  for (const notice of notices) process.stderr.write(`relnotes: ${printableLine(notice)}\n`);
}

function onOutputError(error: NodeJS.ErrnoException): void {
  // A reader such as `head` has seen enough.
  if (error.code === 'EPIPE') return;
  printNotices([`The output cannot be written (${error.message}).`]);
  process.exit(EXIT.error);
}

function render({ spans, hang }: Line, width: number, colours: boolean): string {
  let column = 0;
  const breakAtWidth = (word: string): string => {
    const length = word.trimEnd().length;
    const fits = hang === undefined || column <= hang || length === 0 || column + length <= width;
    column = (fits ? column : hang) + word.length;
    return fits ? word : `\n${' '.repeat(hang)}${word}`;
  };
  const rendered = spans.map((span) => {
    const plain = printableLine(typeof span === 'string' ? span : span.text);
    const text = width === Infinity ? plain : plain.replace(/[^ ]+ *| +/g, breakAtWidth);
    return colours && typeof span !== 'string' ? styleText(span.style, text, { validateStream: false }) : text;
  });
  return rendered.join('');
}
