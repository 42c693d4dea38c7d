/** What moving a piece of HCL needs to know of its text. */

import { matchAt } from '../../../../parsers/patterns.ts';

const HEREDOC = /<<-?([\w-]+)\r?\n(?:[^]*?\n)??[ \t]*\1[ \t]*(?=\r?\n|$)/y;
const COMMENT = /#.*|\/\/.*|\/\*[^]*?\*\//y;
const STRING_TEXT = /(?:\\.|\$\$\{|%%\{|[^"\\$%]|[$%](?!\{))+/y;

/** The text with `#` for each character of a comment, `<` of a heredoc, and a space of a string's own text. */
export function codeOf(text: string): string {
  const open: string[] = [];
  let code = '';
  while (code.length < text.length) {
    const at = code.length;
    const isString = open.at(-1) === '"';
    const [skipped] =
      (isString ? matchAt(STRING_TEXT, text, at) : (matchAt(COMMENT, text, at) ?? matchAt(HEREDOC, text, at))) ?? [];
    const character = text.charAt(at);
    code += skipped ? (isString ? ' ' : character === '<' ? '<' : '#').repeat(skipped.length) : character;
    if (skipped) continue;
    if (isString && character !== '"') {
      // An interpolation or a directive starts.
      code += '{';
      open.push('{');
    } else if (character === '}' || (character === '"' && isString)) open.pop();
    else if (character === '{' || character === '"') open.push(character);
  }
  return code;
}

/** Indents each line but the first. Those of a heredoc or a comment stay as they are. */
export function indented(text: string, unit: string): string {
  const code = codeOf(text);
  return text.replace(/\n(?=[ \t]*\S)/g, (lineBreak, at: number) => (code[at] === '\n' ? lineBreak + unit : lineBreak));
}
