/** The plugins and folders that `ansible.cfg` and INI inventories name. */

import { groupBy } from '../../grouping.ts';
import type { Option } from '../model.ts';
import type { AnsibleFile } from './ansible-file.ts';
import { PLUGIN_SETTINGS, PLUGIN_VARIABLES } from './core.ts';
import { parseIni, type IniSetting } from './ini.ts';
import type { Source } from './source.ts';

export function readConfig({ file, text, locate }: Source, scan: AnsibleFile): void {
  const settings = parseIni(text);
  const bySection = groupBy(settings, ({ section }) => [section]);
  const optionsIn = (section: string): Option[] => (bySection.get(section) ?? []).map((each) => optionOf(file, each));
  for (const { section, key, value, parts } of settings) {
    const holds = section === 'defaults' ? searchedType(key) : undefined;
    if (holds) for (const folder of value.split(/[:\n]/)) scan.searchPaths.push({ type: holds, folder: folder.trim() });

    const type = PLUGIN_SETTINGS.get(`${section}.${key}`);
    if (!type) continue;
    for (const part of parts) {
      for (const { 0: name, index } of part.text.matchAll(/[\w.]+/g)) {
        // A plugin's options are in a section such as `[callback_slack]` or `[ssh_connection]`.
        const short = name.slice(name.lastIndexOf('.') + 1);
        const options = [`${type}_${short}`, `${short}_${type}`, `${short}_${type}_plugin`].flatMap(optionsIn);
        const { span, ...site } = locate(part.start + index, part.start + index + name.length);
        scan.mentions.push({ type, name, ...site, nameSpan: span, options });
      }
    }
  }
}

export function readIniInventory({ text, locate }: Source, scan: AnsibleFile): void {
  for (const { 0: whole, 1: key = '', 2: name = '', index } of text.matchAll(
    /[#;].*|\b(ansible_\w+)[ \t]*=[ \t]*["']?([\w.]+)/g,
  )) {
    const type = PLUGIN_VARIABLES.get(key);
    if (!type) continue;
    const { span, ...site } = locate(index + whole.length - name.length, index + whole.length);
    scan.mentions.push({ type, name, ...site, nameSpan: span, options: [] });
  }
}

/** The type of role or plugin that a setting lists folders for. */
function searchedType(key: string): string | undefined {
  if (key === 'roles_path') return 'role';
  return key === 'library' || key === 'action_plugins' ? 'modules' : /^([a-z]+)_plugins$/.exec(key)?.[1];
}

function optionOf(file: string, { key, value, line, start, parts }: IniSetting): Option {
  const last = parts.at(-1);
  const end = last ? last.start + last.text.length : start;
  const valueSpan = { start: parts[0]?.start ?? end, end };
  return {
    file,
    line,
    path: key,
    values: [value],
    span: { start, end },
    keySpan: { start, end: start + key.length },
    valueSpan,
  };
}
