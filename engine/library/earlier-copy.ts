/** Authors drop old versions from a changelog. The copy that had them is then kept, as a fill. */

import { UNRELEASED } from '../../parsers/model.ts';
import { compareVersions } from '../../parsers/version-order.ts';
import type { History } from '../history/history.ts';
import { emptySnapshot } from '../sources/new-snapshot.ts';
import type { Copy } from './source-store.ts';

const PREFIX = 'earlier:';

export function isEarlierCopy({ origin }: Pick<Copy, 'origin'>): boolean {
  return origin.address.startsWith(PREFIX);
}

/** Whether `copy` was cut off below. A version that goes from among others was more likely renumbered or withdrawn. */
export function hasDroppedOldest(versionsBefore: readonly string[], copy: Copy, history: History): boolean {
  const ownFiles = new Set(copy.snapshot.documents.map(({ file }) => file));
  const oldest = history.versions.findLast(({ file }) => ownFiles.has(file))?.version;
  const present = new Set([UNRELEASED, ...history.versions.map(({ version }) => version)]);
  return (
    oldest !== undefined &&
    versionsBefore.some((version) => !present.has(version) && compareVersions(version, oldest) < 0)
  );
}

/** Its documents get a ref, as those of another branch have, which leaves out what was unreleased in them. */
export function asEarlierCopy({ fetchedAt, snapshot }: Copy): Copy {
  const label = labelOf(fetchedAt);
  const documents = snapshot.documents
    .filter(({ role }) => role !== 'guide' && role !== 'fragment')
    .map((document) => ({ ...document, file: label + document.file, ref: label + (document.ref ?? '') }));
  return {
    origin: { type: 'text', address: PREFIX + fetchedAt },
    fetchedAt,
    snapshot: { ...emptySnapshot(snapshot.name), documents },
  };
}

/** Whether the source has all of this earlier copy's versions again. */
export function isSuperseded(fill: Pick<Copy, 'origin' | 'fetchedAt'>, { versions }: History): boolean {
  return isEarlierCopy(fill) && !versions.some(({ file }) => file.includes(labelOf(fill.fetchedAt)));
}

function labelOf(fetchedAt: string): string {
  return `copy of ${fetchedAt.slice(0, 10)}:`;
}
