/** Lists a project's own files. */

import { RelnotesError } from '../../parsers/errors.ts';
import { LIMITS } from '../../parsers/limits.ts';
import type { Unread } from '../../parsers/project/model.ts';
import { isHidden } from '../../parsers/project/paths.ts';
import { plural } from '../../parsers/wording.ts';
import { checkpoint, type Task } from '../task.ts';
import { readFailure } from '../text-file.ts';
import { leaves, type FileTree } from './file-tree.ts';

export interface WalkRules {
  /** The folder to list, in place of the project's. */
  from?: string;
  /** The names of tools' hidden folders to enter all the same. */
  hidden?: string[];
  /** Whether to leave a folder out, given the names in it. */
  skip?(folder: string, names: string[]): boolean;
}

export interface Listing {
  /** Sorted. A link that leads nowhere counts as a file, so that reading it reports the cause. */
  files: string[];
  /** The folders that `skip` left out. */
  skipped: string[];
  unread: Unread[];
}

const INSTALLED_PACKAGES = new Set(['node_modules', 'site-packages', '__pycache__']);
/** Where tools keep downloads, copies and state. Any other hidden folder may be the project's own. */
const TOOL_FOLDERS = new Set(
  `git hg svn jj repo worktrees claude history idea vscode terraform terraform.d terragrunt-stack external_modules
  infracost ansible collections molecule kitchen vagrant venv env tox nox eggs direnv devenv devbox pixi conda pyenv
  local npm yarn pnpm-store nvm next nuxt cargo rustup gradle m2 bundle tmp temp relnotes`
    .split(/\s+/)
    .map((name) => `.${name}`),
);
/** Of a cache, and of the modules that Terraform downloads, whatever their hidden folder is called. */
const HIDDEN_TOOL_FILES = ['CACHEDIR.TAG', 'modules.json'];

export async function walk(tree: FileTree, rules: WalkRules, task: Task): Promise<Listing> {
  const listing: Listing = { files: [], skipped: [], unread: [] };
  const folders = [rules.from ?? ''];
  const linked = new Set<string>();
  const isEntered = (name: string): boolean =>
    rules.hidden?.includes(name) ||
    !(INSTALLED_PACKAGES.has(name) || TOOL_FOLDERS.has(name) || /^\..*cache/i.test(name));
  // A hidden folder that is locked, or lies elsewhere, is a tool's: a container's volume, or a build's result.
  const report = (file: string, reason: string): void => {
    if (!isHidden(file, rules.hidden)) listing.unread.push({ file, reason });
  };

  for (const folder of folders) {
    await checkpoint(task);
    const entries = await tree.entries(folder).catch((error: unknown) => {
      report(folder || '.', readFailure(error, 'This folder').message);
      return [];
    });
    const names = entries.map(({ name }) => name);
    if (folder !== '' && names.includes('pyvenv.cfg')) continue;
    if (isHidden(folder) && HIDDEN_TOOL_FILES.some((name) => names.includes(name))) continue;
    if (rules.skip?.(folder, names)) {
      listing.skipped.push(folder);
      continue;
    }
    for (const { name, kind } of entries) {
      const file = folder === '' ? name : `${folder}/${name}`;
      const target = kind === 'link' ? await tree.info(file).catch(() => undefined) : undefined;
      if ((target?.kind ?? kind) !== 'folder') listing.files.push(file);
      else if (!isEntered(name)) continue;
      else if (!target) folders.push(file);
      else if (target.outside) report(file, 'It is a link that leads out of the repository.');
      // What is inside the project is listed anyway, and a folder above it would list it again.
      else if (leaves(target.real) && !target.real.endsWith('..') && !linked.has(target.real)) {
        linked.add(target.real);
        folders.push(file);
      }
    }
    if (listing.files.length + folders.length > LIMITS.files) {
      const limit = plural(LIMITS.files, 'file');
      throw new RelnotesError('too-large', `${tree.root} holds more than the limit of ${limit}.`);
    }
  }
  listing.files.sort();
  return listing;
}
