/** The plugins that `ansible.cfg` and INI inventories name. */

import { groupBy } from '../../grouping.ts';
import type { Option } from '../model.ts';
import type { Mention } from './ansible-file.ts';
import { PLUGIN_SETTINGS, PLUGIN_VARIABLES } from './core.ts';
import { parseIni } from './ini.ts';

/** A plugin's options are in a section such as `[callback_slack]` or `[ssh_connection]`. */
export function mentionsInConfig(file: string, text: string): Mention[] {
  const settings = parseIni(text);
  const bySection = groupBy(settings, ({ section }) => [section]);
  const optionsIn = (section: string): Option[] =>
    (bySection.get(section) ?? []).map(({ key, value, line }) => ({ file, line, path: key, values: [value] }));
  return settings.flatMap(({ section, key, parts }) => {
    const type = PLUGIN_SETTINGS.get(`${section}.${key}`);
    if (!type) return [];
    return parts.flatMap(({ text: value, line }) =>
      (value.match(/[\w.]+/g) ?? []).map((name) => {
        const short = name.slice(name.lastIndexOf('.') + 1);
        const options = [`${type}_${short}`, `${short}_${type}`, `${short}_${type}_plugin`].flatMap(optionsIn);
        return { type, name, file, line, options };
      }),
    );
  });
}

export function mentionsInInventory(file: string, text: string): Mention[] {
  return text.split('\n').flatMap((content, index) =>
    Array.from(content.replace(/[#;].*/, '').matchAll(/\b(ansible_\w+)\s*=\s*["']?([\w.]+)/g)).flatMap(
      ([, key = '', name = '']) => {
        const type = PLUGIN_VARIABLES.get(key);
        return type ? [{ type, name, file, line: index + 1, options: [] }] : [];
      },
    ),
  );
}
