/** The code that a guide shows before and after an upgrade. */

export interface ExamplePair {
  before: string;
  after: string;
  /** Of the fence that opens `before`. */
  line: number;
}

interface Example {
  /** The line of text above it. */
  caption: string;
  language: string;
  lines: string[];
  line: number;
}

const BEFORE = /\b(?:before|old|previous(?:ly)?)\b/i;
const AFTER = /\b(?:after|new|updated)\b/i;

/** Two examples that are captioned as old and new, or the two sides of a diff. */
export function examplePairs(lines: string[]): ExamplePair[] {
  const examples = examplesIn(lines);
  return examples.flatMap(({ caption, language, lines: code, line }, index) => {
    if (language === 'diff') return [{ before: sideOf(code, '+'), after: sideOf(code, '-'), line }];
    const next = examples[index + 1];
    return next && BEFORE.test(caption) && AFTER.test(next.caption) && !BEFORE.test(next.caption)
      ? [{ before: code.join('\n'), after: next.lines.join('\n'), line }]
      : [];
  });
}

function examplesIn(lines: string[]): Example[] {
  const examples: Example[] = [];
  let open: Example | undefined;
  let caption = '';
  for (const [index, text] of lines.entries()) {
    const language = /^\s*(?:```|~~~)(\w*)/.exec(text)?.[1];
    if (language === undefined) {
      if (open) open.lines.push(text);
      else if (text.trim() !== '') caption = text;
    } else if (open) {
      open = undefined;
      caption = '';
    } else {
      open = { caption, language, lines: [], line: index + 1 };
      examples.push(open);
    }
  }
  return examples;
}

function sideOf(diff: string[], otherSign: string): string {
  return diff
    .filter((line) => !line.trimStart().startsWith(otherSign))
    .map((line) => line.replace(/^\s*[-+]/, ''))
    .join('\n');
}
