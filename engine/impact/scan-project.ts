/** Reads a project: what it depends on, and where it uses what. */

import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { decodeText } from '../../parsers/decode-text.ts';
import { RelnotesError } from '../../parsers/errors.ts';
import { LIMITS, MEGABYTE } from '../../parsers/limits.ts';
import type { AnsibleFile, Mention } from '../../parsers/project/ansible/ansible-file.ts';
import { linkAnsible } from '../../parsers/project/ansible/link.ts';
import { isAnsibleFile, scanAnsibleFile } from '../../parsers/project/ansible/scan.ts';
import type { Linked, Site, Unread } from '../../parsers/project/model.ts';
import { redact } from '../../parsers/project/redact.ts';
import { linkTerraform, missingModules } from '../../parsers/project/terraform/link.ts';
import { isTerraformFile, scanTerraformFile, type TerraformFile } from '../../parsers/project/terraform/scan.ts';
import { YamlError } from '../../parsers/yaml-tree.ts';
import { userPath, type Settings } from '../settings.ts';
import { checkpoint, type Task } from '../task.ts';
import { readFailure } from '../text-file.ts';
import { loadHclReader } from './load-hcl.ts';
import type { Place } from '../api.ts';
import { listFolder, listProject } from './walk.ts';

export interface Project extends Linked {
  root: string;
  shortNames: Mention[];
  filesScanned: number;
  /** Each once, in the order of the files, with the text of its line. */
  placesOf(sites: Site[]): Place[];
}

interface Scanned {
  /** Changes when the file does. */
  stamp: string;
  text: string;
  ansible?: AnsibleFile;
  terraform?: TerraformFile;
  failure?: Unread;
}

/** The last project's files, so that another target or one edited file costs no scan of the rest. */
let last: { root: string; files: ReadonlyMap<string, Scanned> } | undefined;

export async function scanProject(typed: string, settings: Settings, task: Task): Promise<Project> {
  const root = projectFolder(typed, settings);
  const isWanted = (file: string): boolean => isTerraformFile(file) || isAnsibleFile(file);
  const listing = await listProject(root, isWanted, task);
  const earlier = last?.root === root ? last.files : undefined;
  const scanned = new Map<string, Scanned>();
  const terraformFiles = (): TerraformFile[] => [...scanned.values()].flatMap(({ terraform }) => terraform ?? []);

  // A root module often calls others by a path that leaves its folder.
  for (let files = listing.files.filter(isWanted); files.length > 0;) {
    for (const [done, file] of files.entries()) {
      await checkpoint(
        task,
        done % 100 === 0 ? { message: 'Scanning the project', done, total: files.length } : undefined,
      );
      scanned.set(file, await scanFile(root, file, earlier?.get(file)));
    }
    files = missingModules(terraformFiles())
      .flatMap((folder) => listFolder(root, folder))
      .filter((file) => isTerraformFile(file) && !scanned.has(file));
  }
  last = { root, files: scanned };

  const all = [...scanned.values()];
  const ansible = linkAnsible(
    all.flatMap((file) => file.ansible ?? []),
    listing.files,
  );
  const terraform = linkTerraform(terraformFiles());
  return {
    root,
    dependencies: [...ansible.dependencies, ...terraform.dependencies],
    requires: [...ansible.requires, ...terraform.requires],
    unread: [...listing.unread, ...all.flatMap(({ failure }) => failure ?? []), ...ansible.unread, ...terraform.unread],
    shortNames: ansible.shortNames,
    filesScanned: all.filter(({ failure }) => !failure).length,
    placesOf: placeReader(scanned),
  };
}

function projectFolder(typed: string, settings: Settings): string {
  const root = userPath(typed, settings);
  try {
    if (statSync(root).isDirectory()) return root;
  } catch (error) {
    throw readFailure(error, root);
  }
  throw new RelnotesError('usage', `${root} is a file. Give the folder of the project.`);
}

/** Files are small and many, and reading them in turn is several times faster than through promises. */
async function scanFile(root: string, file: string, earlier: Scanned | undefined): Promise<Scanned> {
  const readHcl = isTerraformFile(file) ? await loadHclReader() : undefined;
  const absolute = path.join(root, file);
  let stamp = '';
  try {
    const info = statSync(absolute);
    stamp = `${info.mtimeMs}:${info.ctimeMs}:${info.size}`;
    if (earlier?.stamp === stamp) return earlier;
    if (!info.isFile()) throw new RelnotesError('unreadable', 'It is not a regular file.');
    if (info.size > LIMITS.projectFileBytes)
      throw new RelnotesError(
        'too-large',
        `It is over the limit of ${LIMITS.projectFileBytes / MEGABYTE} MB for a project's file.`,
      );
    const text = decodeText(readFileSync(absolute), 'It').replace(/\r\n?/g, '\n');
    return {
      stamp,
      text,
      ...(readHcl ? { terraform: scanTerraformFile(file, text, readHcl) } : { ansible: scanAnsibleFile(file, text) }),
    };
  } catch (error) {
    const line = error instanceof YamlError ? error.line : undefined;
    return { stamp, text: '', failure: { file, line, reason: readFailure(error, 'It').message } };
  }
}

function placeReader(scanned: ReadonlyMap<string, Scanned>): Project['placesOf'] {
  const linesByFile = new Map<string, string[]>();
  const redacted = new Map<string, string>();
  function placeOf({ file, line }: Site): Place {
    const lines = linesByFile.get(file) ?? scanned.get(file)?.text.split('\n') ?? [];
    linesByFile.set(file, lines);
    const written = lines[line - 1] ?? '';
    const code = redacted.get(written) ?? redact(written);
    redacted.set(written, code);
    return { file, line, code };
  }
  return (sites) =>
    [...new Map(sites.map((site) => [`${site.file}:${site.line}`, site])).values()]
      .sort((a, b) => (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1))
      .map(placeOf);
}
