/** Reads a project: what it depends on, and where it uses what. */

import type { Site } from '../../parsers/project/model.ts';
import { redact } from '../../parsers/project/redact.ts';
import type { Place } from '../api.ts';
import { scanAnsible, type AnsibleScan } from '../ecosystems/ansible/scan.ts';
import { scanTerraform } from '../ecosystems/terraform/scan.ts';
import { scanProject as scanWith } from '../project/scan-project.ts';
import type { Settings } from '../settings.ts';
import type { Task } from '../task.ts';

export interface Project extends AnsibleScan {
  root: string;
  filesScanned: number;
  /** Each once, in the order of the files, with the text of its line. */
  placesOf(sites: Site[]): Place[];
}

export async function scanProject(typed: string, settings: Settings, task: Task): Promise<Project> {
  const project = await scanWith(typed, [scanAnsible, scanTerraform], settings, task);
  const [ansible, terraform] = project.results;
  return {
    root: project.root,
    dependencies: [...ansible.dependencies, ...terraform.dependencies],
    requires: [...ansible.requires, ...terraform.requires],
    unread: project.unread,
    shortNames: ansible.shortNames,
    filesScanned: project.filesScanned,
    placesOf: placeReader((file) => project.textOf(file)),
  };
}

function placeReader(textOf: (file: string) => string | undefined): Project['placesOf'] {
  const linesByFile = new Map<string, string[]>();
  const redacted = new Map<string, string>();
  function placeOf({ file, line }: Site): Place {
    const lines =
      linesByFile.get(file) ??
      textOf(file)
        ?.replace(/^\ufeff/, '')
        .split(/\r\n?|\n/) ??
      [];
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
