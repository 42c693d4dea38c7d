/** An Ansible that pip, conda or a system package has installed. Its files are read as text. */

import { existsSync } from 'node:fs';
import path from 'node:path';
import { readTextFile } from '../text-file.ts';

export interface AnsibleInstall {
  /** Its `site-packages`. */
  folder: string;
  /** Of the package. Absent where only ansible-core is installed. */
  version?: string;
  coreVersion?: string;
}

/** `folder` is a `site-packages`, or its `ansible` or `ansible_collections`. Undefined where it holds no Ansible. */
export async function readAnsibleInstall(folder: string): Promise<AnsibleInstall | undefined> {
  const isInside = /^ansible(?:_collections)?$/.test(path.basename(folder));
  for (const root of isInside ? [folder, path.dirname(folder)] : [folder]) {
    const version = await versionIn(path.join(root, 'ansible_collections', 'ansible_release.py'));
    const coreVersion = await versionIn(path.join(root, 'ansible', 'release.py'));
    if (version ?? coreVersion) return { folder: root, version, coreVersion };
  }
  return undefined;
}

async function versionIn(file: string): Promise<string | undefined> {
  const text = existsSync(file) ? await readTextFile(file) : '';
  return /^(?:__version__|ansible_version) *= *["'](\d[\w.+]*)["']/m.exec(text)?.[1];
}
