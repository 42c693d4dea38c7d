/** What a project uses of core. */

import { parseIni } from '../../../../parsers/project/ansible/ini.ts';
import type { Use } from '../../../../parsers/project/model.ts';
import { nameOf } from '../../../../parsers/project/paths.ts';
import type { ProjectFiles } from '../../../project/project-files.ts';

const FREE_FORM = ['command', 'shell', 'raw', 'script'];
/** In the line of a free-form module, every other `key=value` is part of the command. */
const FREE_FORM_OPTIONS = 'chdir creates executable removes stdin stdin_add_newline strip_empty_ends warn'.split(' ');

export async function coreUses(builtIn: Use[], files: ProjectFiles, paths: string[]): Promise<Use[]> {
  const settings: Use[] = [];
  for (const file of paths.filter((each) => nameOf(each) === 'ansible.cfg'))
    settings.push(...((await files.parse(file, readSettings)) ?? []));
  return [...builtIn.map(withoutCommandWords), ...settings];
}

function readSettings(file: string, text: string): Use[] {
  return parseIni(text)
    .filter(({ section, key }) => /^\w+ \w+$/.test(`${section} ${key}`))
    .map(({ section, key, line }) => ({ type: 'setting', name: `${section}.${key}`, file, line, options: [] }));
}

function withoutCommandWords(use: Use): Use {
  const { type, name, shape } = use;
  if (type !== 'modules' || !FREE_FORM.includes(name) || shape?.style !== 'string') return use;
  const options = use.options.filter(
    ({ path, span, read }) =>
      read || FREE_FORM_OPTIONS.includes(path) || (span && (span.start < shape.start || span.start >= shape.end)),
  );
  // A template in a command is part of that command.
  return { ...use, options, open: undefined };
}
