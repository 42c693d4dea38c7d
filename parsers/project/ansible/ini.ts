/** The plugins that `ansible.cfg` and INI inventories name. Findings need lines, which no INI library gives. */

import { groupBy } from '../../grouping.ts';
import type { Option } from '../model.ts';
import type { Mention } from './ansible-file.ts';
import { PLUGIN_SETTINGS, PLUGIN_VARIABLES } from './core.ts';

interface Setting {
  section: string;
  key: string;
  value: string;
  line: number;
}

/** A plugin's options are in a section such as `[callback_slack]` or `[ssh_connection]`. */
export function mentionsInConfig(file: string, text: string): Mention[] {
  const settings = settingsIn(text);
  const optionsBySection = new Map(
    [...groupBy(settings, ({ section }) => [section])].map(([name, own]) => [
      name,
      own.map((each) => optionOf(file, each)),
    ]),
  );
  return settings.flatMap(({ section, key, value, line }) => {
    const type = PLUGIN_SETTINGS.get(`${section}.${key}`);
    if (!type) return [];
    return (value.match(/[\w.]+/g) ?? []).map((name) => {
      const short = name.slice(name.lastIndexOf('.') + 1);
      const sections = [`${type}_${short}`, `${short}_${type}`, `${short}_${type}_plugin`];
      const options = sections.map((each) => optionsBySection.get(each)).find(Boolean) ?? [];
      return { type, name, file, line, options };
    });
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

/** An indented line goes on with the setting above it, and counts as one more setting of that name. */
function settingsIn(text: string): Setting[] {
  const settings: Setting[] = [];
  let section = '';
  for (const [index, written] of text.split('\n').entries()) {
    const content = written.replace(/^\s*[#;].*|\s;.*/s, '');
    const [, key, value] = /^\s*([\w.-]+)\s*[=:](.*)/.exec(content) ?? [];
    const above = settings.at(-1);
    if (content.trimStart().startsWith('[')) section = content.replace(/[[\]\s]/g, '');
    else if (key) settings.push({ section, key: key.toLowerCase(), value: value?.trim() ?? '', line: index + 1 });
    else if (above && /^\s+\S/.test(content)) settings.push({ ...above, value: content.trim(), line: index + 1 });
  }
  return settings;
}

function optionOf(file: string, { key, value, line }: Setting): Option {
  return { file, line, path: key, values: [value] };
}
