/** The resource and data source types that an entry of a Terraform provider is about. */

import type { Entry } from '../model.ts';
import { endOfMatch } from '../patterns.ts';
import { withoutReplacements } from './replacements.ts';
import type { Subjects } from './subject-types.ts';

const REST_OF_TYPE = /[a-z\d_*]+/y;
const DATA_SOURCE = /\b[Dd]ata(?:[- ]?[Ss]ources?\b|\.[a-z]+_)/;
const RESOURCE = /\bresources?\b/i;
/** A heading that only names a type outranks its parent's, which is then at the wrong level. */
const TYPE_HEADING = /^(?:(?:resource|data[- ]?source)s?[:/] ?\w|\w+$)/i;
const TYPE_SCOPE = /^([a-z\d]+_\w+)(?:\..*)?$/;
/** `data-source/` and `Data Source: ` fit before a type that leads its entry. */
const LONGEST_LEAD = 20;

export function terraformSubjects(entry: Entry, prefix: string): Subjects | undefined {
  const ownHeading = entry.title && TYPE_HEADING.test(entry.title) && subjectsIn(entry.title, prefix);
  const heading = ownHeading || (entry.group && subjectsIn(entry.group, prefix));
  if (heading) return heading;
  if (entry.title === undefined) return subjectsIn(entry.text, prefix);
  // The body of a topic names other types in passing, unless it lists those that are gone.
  return subjectsIn(entry.title, prefix) ?? (/remov/i.test(entry.title) ? subjectsIn(entry.text, prefix) : undefined);
}

/** A scope is a service, such as `compute`, or a type without its provider: `compute_disk.image`. */
export function scopeSubjects(scopes: Subjects | undefined, prefix: string): Subjects | undefined {
  return scopes && { names: scopes.names.map((scope) => scope.replace(TYPE_SCOPE, `${prefix}$1`)) };
}

function subjectsIn(text: string, prefix: string): Subjects | undefined {
  let names = typesIn(text, prefix);
  if (names.length === 0) return undefined;
  if (names.length > 1) {
    const said = withoutReplacements(text, text.indexOf(prefix));
    names = [...new Set(said === text ? names : typesIn(said, prefix))];
  }
  return { names, type: blockNamedIn(text) };
}

function blockNamedIn(text: string): string | undefined {
  const isData = DATA_SOURCE.test(text);
  if (isData === RESOURCE.test(text)) return undefined;
  return isData ? 'data' : 'resource';
}

function typesIn(text: string, prefix: string): string[] {
  const names: string[] = [];
  const first = text.indexOf(prefix);
  for (let start = first; start !== -1;) {
    const end = endOfMatch(REST_OF_TYPE, text, start + prefix.length);
    if (end === 0) break;
    if (startsName(text, start)) names.push(text.slice(start, end));
    // After `aws_lb: …` or `aws_lb - …`, other types are only mentioned.
    if (first <= LONGEST_LEAD && (text.startsWith(': ', end) || text.startsWith(' - ', end))) break;
    start = text.indexOf(prefix, end);
  }
  return names;
}

/** Not so in `private_google_access`, or in the attribute `config.google_access`. */
function startsName(text: string, start: number): boolean {
  const before = start > 0 ? text.charAt(start - 1) : ' ';
  return before === ' ' || !/[\w.]/.test(before) || text.endsWith('data.', start);
}
