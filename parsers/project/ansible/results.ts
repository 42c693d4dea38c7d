/** Ties what a project reads from `register` variables to the tasks whose results they hold. */

import { groupBy } from '../../grouping.ts';
import { cached, rememberingLast } from '../../remember.ts';
import type { Option } from '../model.ts';
import type { AnsibleFile, Mention, Registration, VariableRead } from './ansible-file.ts';
import { roleFolderOf } from './file-kind.ts';

const optionOf = rememberingLast(
  ({ file, line, path, span, shared }: VariableRead, loops: boolean | undefined): Option => ({
    file,
    line,
    // A loop keeps each pass's result under `results`.
    path: loops ? path.replace(/^results\./, '') : path,
    read: true,
    span,
    shared,
  }),
);

/** The attributes read from each task's result. */
export function resultsRead(files: AnsibleFile[]): Map<Mention, Option[]> {
  const byVariable = groupBy(
    files.flatMap(({ registrations }) => registrations),
    ({ variable }) => [variable],
  );
  const finders = new Map<string, ReturnType<typeof sourceFinder>>();
  const result = new Map<Mention, Option[]>();
  for (const { reads } of files) {
    for (const read of reads) {
      const registrations = byVariable.get(read.variable);
      if (!registrations) continue;
      for (const { mention, loops } of cached(finders, read.variable, () => sourceFinder(registrations))(read)) {
        cached(result, mention, (): Option[] => []).push(optionOf(read, loops));
      }
    }
  }
  return result;
}

/**
 * For the registrations of one variable. A read is of the last task before it in its file. Else of those of its role, or
 * of the project, if they all call one module.
 */
function sourceFinder(all: Registration[]): (read: VariableRead) => Registration[] {
  const byFile = groupBy(all, ({ mention }) => [mention.file]);
  const byRole = groupBy(all, ({ mention }) => [roleFolderOf(mention.file)]);
  return ({ file, offset, afterTask }) => {
    const before = byFile.get(file)?.findLast(({ from, taskStart }) => offset >= (afterTask ? taskStart : from));
    if (before) return [before];
    const near = byRole.get(roleFolderOf(file)) ?? all;
    return near.every(({ mention }) => mention.name === near[0]?.mention.name) ? near : [];
  };
}
