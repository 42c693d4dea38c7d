/** The real Ansible and Terraform, for the corpus tests. `node build/real-tools.mjs` installs them. */

import { existsSync, readdirSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { TOOLS_FOLDER } from '../../build/real-tools.mjs';

function toolFolder(name: string) {
  const folder = path.join(TOOLS_FOLDER, name);
  if (!existsSync(folder) || existsSync(`${folder}.unfinished`)) {
    throw new Error(`${folder} is not installed. Run: node build/real-tools.mjs`);
  }
  return realpathSync(folder);
}

/** Ansible 8.1.0 with core 2.15, or 13.4.0 with core 2.20 and ansible-lint. */
export function realAnsible(release: 8 | 13) {
  const folder = toolFolder(`a${release}`);
  const python = readdirSync(path.join(folder, 'lib')).find((name) => /^python3\.\d\d$/.test(name)) ?? '';
  const packages = path.join(folder, 'lib', python, 'site-packages');
  const collections = path.join(packages, 'ansible_collections');
  return {
    bin: path.join(folder, 'bin'),
    core: path.join(packages, 'ansible'),
    collections,
    collection: (name: string) => path.join(collections, ...name.split('.')),
  };
}

/** `plugins` is a filesystem mirror with the helm provider 3.0.2. */
export function realTerraform() {
  const folder = toolFolder('tf');
  return { terraform: path.join(folder, 'bin', 'terraform'), plugins: path.join(folder, 'plugins') };
}
