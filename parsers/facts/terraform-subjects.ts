/** The resource and data source types that an entry of a Terraform provider is about. */

import { cuesIn } from '../changelog/fingerprint.ts';
import type { Entry } from '../model.ts';
import { endOfMatch } from '../patterns.ts';
import { CUE, type Cues } from './cues.ts';
import { withoutReplacements } from './replacements.ts';
import type { Subjects } from './subject-types.ts';

const REST_OF_TYPE = /[a-z\d_*]+/y;
const DATA_SOURCE = /\b[Dd]ata(?:[- ]?[Ss]ources?\b|\.[a-z]+_)/;
/** A heading that only names a type outranks its parent's, which is then at the wrong level. */
const TYPE_HEADING = /^(?:(?:resource|data[- ]?source)s?[:/] ?\w|\w+$)/i;
const TYPE_SCOPE = /^([a-z\d]+_\w+)(?:\..*)?$/;
/** `data-source/` and `Data Source: ` fit before a type that leads its entry. */
const LONGEST_LEAD = 20;

/** `cues` are those of the entry's text. */
export function terraformSubjects(entry: Entry, prefix: string, cues: Cues): Subjects | undefined {
  const ownHeading = entry.title && TYPE_HEADING.test(entry.title) && subjectsIn(entry.title, prefix);
  const heading = ownHeading || (entry.group && subjectsIn(entry.group, prefix));
  if (heading) return heading;
  if (entry.title === undefined) return subjectsIn(entry.text, prefix, cues);
  // The body of a topic names other types in passing, unless it lists those that are gone.
  return subjectsIn(entry.title, prefix) ?? (/remov/i.test(entry.title) ? subjectsIn(entry.text, prefix) : undefined);
}

/** A scope is a service, such as `compute`, or a type without its provider: `compute_disk.image`. */
export function scopeSubjects(scopes: Subjects | undefined, prefix: string): Subjects | undefined {
  return scopes && { names: scopes.names.map((scope) => scope.replace(TYPE_SCOPE, `${prefix}$1`)) };
}

function subjectsIn(text: string, prefix: string, cues: Cues = cuesIn(text)): Subjects | undefined {
  let names = typesIn(text, prefix);
  if (!names) return undefined;
  if (names.length > 1) {
    const said = withoutReplacements(text, text.indexOf(prefix), cues);
    names = distinct((said === text ? names : typesIn(said, prefix)) ?? []);
  }
  return { names, type: blockNamedIn(text, cues) };
}

function distinct(names: string[]): string[] {
  return names.length === 2 && names[0] !== names[1] ? names : [...new Set(names)];
}

function blockNamedIn(text: string, cues: Cues): string | undefined {
  const isData = (cues & CUE.dataSource) !== 0 && DATA_SOURCE.test(text);
  if (isData === ((cues & CUE.resource) !== 0)) return undefined;
  return isData ? 'data' : 'resource';
}

function typesIn(text: string, prefix: string): string[] | undefined {
  let names: string[] | undefined;
  const first = text.indexOf(prefix);
  for (let start = first; start !== -1;) {
    const end = endOfMatch(REST_OF_TYPE, text, start + prefix.length);
    if (end === 0) break;
    if (startsName(text, start)) names = withName(names, text.slice(start, end));
    // After `aws_lb: …` or `aws_lb - …`, other types are only mentioned.
    if (first <= LONGEST_LEAD && (text.startsWith(': ', end) || text.startsWith(' - ', end))) break;
    start = text.indexOf(prefix, end);
  }
  return names;
}

/** Grown by `push`, each of these thousands of short lists would keep room for 17 names. */
function withName(names: string[] | undefined, name: string): string[] {
  if (!names) return [name];
  if (names.length === 1) return [names[0] ?? '', name];
  names.push(name);
  return names;
}

/** Not so in `private_google_access`, or in the attribute `config.google_access`. */
function startsName(text: string, start: number): boolean {
  const before = start > 0 ? text.charAt(start - 1) : ' ';
  return before === ' ' || !/[\w.]/.test(before) || text.endsWith('data.', start);
}
