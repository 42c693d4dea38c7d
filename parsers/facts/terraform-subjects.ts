/** The resource and data source types that an entry of a Terraform provider is about. */

import type { Entry } from '../model.ts';
import { withoutReplacements } from './replacements.ts';
import type { Subjects } from './subject-types.ts';

const REST_OF_TYPE = /[a-z\d_*]+/y;
const MAY_NAME_BLOCK = /ource|ata\./;
const RESOURCE = /\b[Rr]esources?\b/;
const DATA_SOURCE = /\b[Dd]ata(?:[- ]?[Ss]ources?\b|\.[a-z]+_)/;
/** A heading that only names a type outranks its parent's, which is then at the wrong level. */
const TYPE_HEADING = /^(?:(?:resource|data[- ]?source)s?[:/] ?\w|\w+$)/i;
/** `data-source/` and `Data Source: ` fit before a type that leads its entry. */
const LONGEST_LEAD = 20;

export function terraformSubjects(entry: Entry, provider: string): Subjects | undefined {
  const prefix = `${provider}_`;
  const ownHeading = entry.title && TYPE_HEADING.test(entry.title) && subjectsIn(entry.title, prefix);
  const heading = ownHeading || (entry.group && subjectsIn(entry.group, prefix));
  if (heading) return heading;
  if (entry.title === undefined) return subjectsIn(entry.text, prefix);
  // The body of a topic names other types in passing, unless it lists those that are gone.
  return subjectsIn(entry.title, prefix) ?? (/remov/i.test(entry.title) ? subjectsIn(entry.text, prefix) : undefined);
}

/** A scope is a service, such as `compute`, or a type without its provider: `compute_disk.image`. */
export function scopeSubjects(scopes: Subjects | undefined, provider: string): Subjects | undefined {
  const asType = (scope: string): string => scope.replace(/^([a-z\d]+_\w+)(?:\..*)?$/, `${provider}_$1`);
  return scopes && { names: scopes.names.map(asType) };
}

function subjectsIn(text: string, prefix: string): Subjects | undefined {
  let names = typesIn(text, prefix);
  if (names.length === 0) return undefined;
  if (names.length > 1) names = [...new Set(typesIn(withoutReplacements(text, text.indexOf(prefix)), prefix))];
  return { names, type: blockNamedIn(text) };
}

function blockNamedIn(text: string): string | undefined {
  if (!MAY_NAME_BLOCK.test(text)) return undefined;
  const isData = DATA_SOURCE.test(text);
  if (isData === RESOURCE.test(text)) return undefined;
  return isData ? 'data' : 'resource';
}

function typesIn(text: string, prefix: string): string[] {
  // Grown by `push`, each of these thousands of short lists would keep room for 17 names.
  let names: string[] = [];
  const first = text.indexOf(prefix);
  for (let start = first; start !== -1;) {
    REST_OF_TYPE.lastIndex = start + prefix.length;
    if (!REST_OF_TYPE.test(text)) break;
    const end = REST_OF_TYPE.lastIndex;
    if (startsName(text, start)) names = withName(names, text.slice(start, end));
    // After `aws_lb: …` or `aws_lb - …`, other types are only mentioned.
    if (first <= LONGEST_LEAD && (text.startsWith(': ', end) || text.startsWith(' - ', end))) break;
    start = text.indexOf(prefix, end);
  }
  return names;
}

function withName(names: string[], name: string): string[] {
  if (names.length === 0) return [name];
  names.push(name);
  return names;
}

/** Not so in `private_google_access`, or in the attribute `config.google_access`. */
function startsName(text: string, start: number): boolean {
  const before = text.charAt(start - 1);
  return before === ' ' || !/[\w.]/.test(before) || text.endsWith('data.', start);
}
