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
    some.sort((a, b) => (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1));
  const sorted = inOrder(sites.flatMap((site) => site.via ?? site)).concat(inOrder(sites.filter(({ via }) => via)));
  const places: UsePlace[] = [];
  for (const [file, inFile] of groupBy(sorted, (site) => [site.file])) {
    const seen = new Map<string, number>();
    for (const [line, same] of groupBy(inFile, (site) => [site.line])) {
      const code = [...new Set(same.map(nameOf))].filter((name) => name !== undefined).join(', ');
      const count = (seen.get(code) ?? 0) + 1;
      seen.set(code, count);
      places.push({ file, line, code, key: `${file} ${code} ${count}` });
    }
  }
  return places;
}

function nameOf(site: Site | Use | Option): string | undefined {
  return 'path' in site ? site.path : 'name' in site ? site.name : undefined;
}
