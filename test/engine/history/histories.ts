import { joinHistory } from '../../../engine/history/join.ts';
import type { Release, Snapshot } from '../../../engine/sources/snapshot.ts';

export function snapshotOf(files: Record<string, string>, releases: Release[] = []): Snapshot {
  const documents = Object.entries(files).map(([file, text]) => {
    return { file, path: file, text, role: /upgrad/i.test(file) ? ('guide' as const) : ('changelog' as const) };
  });
  return { name: 'kettle', documents, releases, inventories: [], problems: [] };
}

export function historyOf(files: string | Record<string, string>, releases?: Release[]) {
  return joinHistory(snapshotOf(typeof files === 'string' ? { 'CHANGELOG.md': files } : files, releases));
}

/** A Markdown changelog from each heading's entries. */
export function notes(entries: Record<string, string[]>, ancestor?: string) {
  const opening = ancestor ? `This changelog describes changes after version ${ancestor}.\n\n` : '';
  const releases = Object.entries(entries).map(
    ([heading, texts]) => `## ${heading}\n\n${texts.map((text) => `- ${text}\n`).join('')}\n`,
  );
  return `# Changelog\n\n${opening}${releases.join('')}`;
}
