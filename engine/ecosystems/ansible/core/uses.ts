/** What a project uses of core. */

import { COMMAND_OPTIONS } from '../../../../parsers/project/ansible/core.ts';
import { parseIni } from '../../../../parsers/project/ansible/ini.ts';
import type { Shape, Use } from '../../../../parsers/project/model.ts';
import { nameOf } from '../../../../parsers/project/paths.ts';
import { rememberingLast } from '../../../../parsers/remember.ts';
import type { ProjectFiles } from '../../../project/project-files.ts';

const FREE_FORM = ['command', 'shell', 'raw', 'script'];

export async function coreUses(builtIn: Use[], files: ProjectFiles, paths: string[]): Promise<Use[]> {
  const settings: Use[] = [];
  for (const file of paths.filter((each) => nameOf(each) === 'ansible.cfg'))
    settings.push(...((await files.parse(file, readSettings)) ?? []));
  return [...builtIn.map((use) => (isCommandLine(use) ? withoutCommandWords(use) : use)), ...settings];
}

function readSettings(file: string, text: string): Use[] {
  return parseIni(text)
    .filter(({ section, key }) => /^\w+ \w+$/.test(`${section} ${key}`))
    .map(({ section, key, line }) => ({ type: 'setting', name: `${section}.${key}`, file, line, options: [] }));
}

function isCommandLine(use: Use): use is Use & { shape: Shape } {
  return use.type === 'modules' && FREE_FORM.includes(use.name) && use.shape?.style === 'string';
}

const withoutCommandWords = rememberingLast((use: Use & { shape: Shape }): Use => {
  const { shape } = use;
  const options = use.options.filter(
    ({ path, span, read }) =>
      read || COMMAND_OPTIONS.has(path) || (span && (span.start < shape.start || span.start >= shape.end)),
  );
  // A template in a command is part of that command.
  return { ...use, options, open: undefined };
});
