/** The source of a pattern that matches this text as it is. */
export function literalPattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** Where the match of a sticky or global pattern ends, tried from `start`. 0 where there is none. */
export function endOfMatch(pattern: RegExp, text: string, start: number = 0): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : 0;
}

/** Tries a sticky pattern at one place. */
export function matchAt(pattern: RegExp, text: string, start: number): RegExpExecArray | null {
  pattern.lastIndex = start;
  return pattern.exec(text);
}
