/** Where something is in the project. A place leaves the machine in reports, so it holds names and no value. */

import { groupBy } from '../../parsers/grouping.ts';
import type { Option, Site, Use } from '../../parsers/project/model.ts';
import type { UsePlace } from '../api.ts';

/** A place in another package's code. */
export interface Indirect extends Site {
  /** The project's own lines that bring that code in. */
  via?: Site[];
}

/** Each line once, in the order of the files. The project's own come first. */
export function placesOf(sites: Indirect[]): UsePlace[] {
  const inOrder = (some: Site[]): Site[] =>
    some.toSorted((a, b) => (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1));
  const sorted = [...inOrder(sites.flatMap((site) => site.via ?? site)), ...inOrder(sites.filter(({ via }) => via))];
  const seen = new Map<string, number>();
  return [...groupBy(sorted, ({ file, line }) => [`${file}:${line}`]).values()].map((same) => {
    const [{ file, line }] = same;
    const code = [...new Set(same.flatMap(nameOf))].join(', ');
    const name = `${file} ${code}`;
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return { file, line, code, key: `${name} ${seen.get(name)}` };
  });
}

function nameOf(site: Site | Use | Option): string[] {
  return 'path' in site ? [site.path] : 'name' in site ? [site.name] : [];
}
