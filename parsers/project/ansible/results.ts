/** Ties what a project reads from `register` variables to the tasks whose results they hold. */

import { groupBy } from '../../grouping.ts';
import { cached } from '../../remember.ts';
import type { Option } from '../model.ts';
import type { AnsibleFile, Mention, Registration, VariableRead } from './ansible-file.ts';
import { roleFolderOf } from './file-kind.ts';

/** The attributes read from each task's result. */
export function resultsRead(files: AnsibleFile[]): Map<Mention, Option[]> {
  const byVariable = groupBy(
    files.flatMap(({ registrations }) => registrations),
    ({ variable }) => [variable],
  );
  const result = new Map<Mention, Option[]>();
  for (const { reads } of files) {
    for (const read of reads) {
      const registrations = byVariable.get(read.variable);
      if (!registrations) continue;
      const { file, line, span, shared } = read;
      for (const { mention, loops } of sourcesOf(read, registrations)) {
        // A loop keeps each pass's result under `results`.
        const path = loops ? read.path.replace(/^results\./, '') : read.path;
        cached(result, mention, (): Option[] => []).push({ file, line, path, read: true, span, shared });
      }
    }
  }
  return result;
}

/** The last task before it in its file. Else those of its role, or of the project, if they all call one module. */
function sourcesOf({ file, offset, afterTask }: VariableRead, all: Registration[]): Registration[] {
  const before = all.findLast(
    ({ mention, from, taskStart }) => mention.file === file && offset >= (afterTask ? taskStart : from),
  );
  if (before) return [before];
  const role = roleFolderOf(file);
  const inRole = all.filter(({ mention }) => roleFolderOf(mention.file) === role);
  const near = inRole.length > 0 ? inRole : all;
  return near.every(({ mention }) => mention.name === near[0]?.mention.name) ? near : [];
}
