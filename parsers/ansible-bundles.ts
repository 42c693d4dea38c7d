/** What each release of the Ansible package ships, as its combined changelog lists it. */

import type { AnsibleDeps } from './ansible-deps.ts';

export interface ListedBundle extends AnsibleDeps {
  /** The collections that changed in this release, and whose changes the combined changelog does not hold. */
  unreported: ReadonlySet<string>;
}

const RELEASE = /^Ansible (\d\S*) contains ansible\\?-(?:core|base) version (\d\S*?)\\?\.\r?$/gim;
const UNCHANGED = /^[-*] ([a-z\d_\\]+\.[\w\\]+) \\?\(still version (\d[^\s)]*)\)/gm;
/** The name, the version before, the version now, and a remark. */
const CHANGED = /^\| ([a-z\d_\\]+\.[\w\\]+) +\|[^|\n]*\| (\d\S*) +\|(.*)/gm;
const UNREPORTED = /does not provide changelog|did not have a changelog|find the collection/;

/** The text may be RST or Markdown. */
export function bundlesInChangelog(text: string): ListedBundle[] {
  const plain = (written = ''): string => written.replaceAll('\\', '');
  const releases = [...text.matchAll(RELEASE)];
  return releases.flatMap(({ 1: version, 2: core, index }, place) => {
    const part = text.slice(index, releases[place + 1]?.index);
    const rows = [...part.matchAll(CHANGED), ...part.matchAll(UNCHANGED)];
    if (rows.length === 0) return [];
    return {
      version: plain(version),
      coreVersion: plain(core),
      collections: new Map(rows.map(([, name, shipped]) => [plain(name), plain(shipped)])),
      unreported: new Set(rows.flatMap(([, name, , remark = '']) => (UNREPORTED.test(remark) ? [plain(name)] : []))),
    };
  });
}
