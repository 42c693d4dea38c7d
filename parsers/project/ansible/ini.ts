/** INI as Python's configparser reads `ansible.cfg`. Findings need lines and offsets, which no INI library gives. */

export interface IniSetting {
  section: string;
  /** In lower case. */
  key: string;
  /** The lines of a value that goes on are joined by line feeds. */
  value: string;
  line: number;
  /** The offset of the key in the text. */
  start: number;
  /** Each line of the value. */
  parts: { text: string; start: number }[];
}

/** `#` starts a comment only at the start of a line, and `;` also after a space, so a password may hold both. */
const COMMENT = /^\s*#.*|(?<!\S);.*/s;

/** In the order of the text. A line that is no setting is skipped. */
export function parseIni(text: string): IniSetting[] {
  const settings: IniSetting[] = [];
  let section = '';
  let open: { setting: IniSetting; indent: number } | undefined;
  let line = 0;
  for (const { 1: written = '', index } of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    line++;
    const content = written.replace(COMMENT, '').trim();
    if (content === '') continue;
    const indent = written.search(/\S/);
    const start = index + indent;
    if (open && indent > open.indent) {
      open.setting.parts.push({ text: content, start });
      continue;
    }
    open = undefined;
    const header = /^\[(.+)\]/.exec(content)?.[1];
    const sign = content.search(/[=:]/);
    if (header !== undefined) section = header;
    else if (sign > 0) {
      const value = content.slice(sign + 1).trim();
      const key = content.slice(0, sign).trim().toLowerCase();
      const parts = [{ text: value, start: start + content.length - value.length }];
      open = { setting: { section, key, value, line, start, parts }, indent };
      settings.push(open.setting);
    }
  }
  return settings.map((setting) => ({ ...setting, value: setting.parts.map((part) => part.text).join('\n') }));
}

/** The setting in force: the section's own, or else the one under `[DEFAULT]`. */
export function iniValue(settings: IniSetting[], section: string, key: string): string | undefined {
  const find = (name: string): IniSetting | undefined =>
    settings.findLast((setting) => setting.section === name && setting.key === key.toLowerCase());
  return (find(section) ?? find('DEFAULT'))?.value.trim();
}
