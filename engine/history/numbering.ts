/** What version numbers say about how releases relate. */

import { remembering } from '../../parsers/remember.ts';
import { releaseNumbers } from '../../parsers/version-order.ts';

/** A first number from here up is a year. */
const FIRST_CALENDAR_MAJOR = 1000;

export function isCalendarVersion(version: string): boolean {
  return (releaseNumbers(version)[0] ?? 0) >= FIRST_CALENDAR_MAJOR;
}

/** The first three numbers, with zeros for those that are not written. */
export function triple(version: string): [major: number, minor: number, patch: number] {
  const [major = 0, minor = 0, patch = 0] = releaseNumbers(version);
  return [major, minor, patch];
}

/** The release line: `2.5` for `2.5.1`. */
export const lineOf = remembering((version): string => triple(version).slice(0, 2).join('.'));

/** `2.0.0` for `2.0.0-rc1`. Text with no number stays as it is. */
export const finalOf = remembering((version): string => releaseNumbers(version).join('.') || version);

/** Whether the numbers skip a whole release line, as from 2.20.3 to 4.0.0, or from 1.4.0 to 1.6.0. */
export function skipsLine(older: string, newer: string): boolean {
  if (isCalendarVersion(newer) || releaseNumbers(newer).length === 0) return false;
  const [oldMajor, oldMinor] = triple(older);
  const [major, minor] = triple(newer);
  return major === oldMajor ? minor > oldMinor + 1 : major > oldMajor + 1 || minor > 0;
}

/** Whether no release can come between the two: 1.4.2 and 1.4.3, or 2.0.0-rc1 and 2.0.0. */
export function isNextPatch(older: string, newer: string): boolean {
  return (
    releaseNumbers(newer).length > 0 && lineOf(older) === lineOf(newer) && triple(newer)[2] <= triple(older)[2] + 1
  );
}
