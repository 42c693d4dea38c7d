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
  const own = new Set(sites.flatMap((site) => site.via ?? site));
  const byFile = groupBy(new Set([...own, ...sites]), ({ file }) => [file]);
  const ownFiles = new Set(Array.from(own, ({ file }) => file));
  const files = new Set([...[...ownFiles].sort(), ...[...byFile.keys()].sort()]);
  return [...files].flatMap((file) => placesIn(file, byFile.get(file) ?? []));
}

function placesIn(file: string, sites: Site[]): UsePlace[] {
  const places: UsePlace[] = [];
  const seen = new Map<string, number>();
  const names = new Set<string>();
  for (const [index, site] of sites.sort((a, b) => a.line - b.line).entries()) {
    const name = nameOf(site);
    if (name !== undefined) names.add(name);
    if (sites[index + 1]?.line === site.line) continue;
    const code = [...names].join(', ');
    const count = (seen.get(code) ?? 0) + 1;
    seen.set(code, count);
    places.push({ file, line: site.line, code, key: `${file} ${code} ${count}` });
    names.clear();
  }
  return places;
}

function nameOf(site: Site | Use | Option): string | undefined {
  return 'path' in site ? site.path : 'name' in site ? site.name : undefined;
}
