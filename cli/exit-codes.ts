export const EXIT = {
  done: 0,
  failOnMet: 1,
  /** A wrong call, or input that cannot be read. */
  error: 2,
  /** `--fail-on` is not met, but something could not be checked. */
  incomplete: 3,
} as const;

export function failOnCode(met: boolean, complete: boolean): number {
  if (met) return EXIT.failOnMet;
  return complete ? EXIT.done : EXIT.incomplete;
}
