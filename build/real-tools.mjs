/** Installs the real Ansible and Terraform that the corpus tests compare with. Those that are there are kept. */

import { existsSync, mkdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { attempt, fail } from './project.mjs';

const { RELNOTES_TOOLS, XDG_CACHE_HOME } = process.env;

export const TOOLS_FOLDER = path.resolve(
  RELNOTES_TOOLS || path.join(XDG_CACHE_HOME || path.join(homedir(), '.cache'), 'relnotes-tools'),
);

const TOOLS = {
  a8: { program: 'ansible-doc', packages: ['ansible=8.1.0'] },
  a13: { program: 'ansible-lint', packages: ['ansible=13.4.0', 'ansible-lint'] },
  tf: { program: 'terraform', packages: ['terraform', 'terraform-provider-helm=3.0.2'] },
};

/** @returns {void} */
function installMissing() {
  for (const [name, { program, packages }] of Object.entries(TOOLS)) {
    const folder = path.join(TOOLS_FOLDER, name);
    // An environment holds its own path, so it cannot be made elsewhere and renamed. A marker tells a half-made one.
    const unfinished = `${folder}.unfinished`;
    if (existsSync(unfinished)) rmSync(folder, { recursive: true, force: true });
    if (existsSync(path.join(folder, 'bin', program))) continue;
    if (existsSync(folder)) fail(`${folder} has no bin/${program}. Remove that folder, or set RELNOTES_TOOLS.`);
    console.error(`Installing ${packages.join(' and ')} in ${folder}…`);
    mkdirSync(TOOLS_FOLDER, { recursive: true });
    writeFileSync(unfinished, '');
    const options = ['--yes', '--quiet', '--prefix', folder, '--override-channels', '--channel', 'conda-forge'];
    if (!attempt('micromamba', ['create', ...options, ...packages])) {
      fail(`${packages[0]} could not be installed. It needs micromamba on PATH, and access to conda-forge.`);
    }
    rmSync(unfinished);
  }
}

if (process.argv[1] && realpathSync(process.argv[1]) === import.meta.filename) installMissing();
