/** Links that open a line in an editor. The system hands the link to the editor, so no path is ever in a command. */

/** By the scheme of their links. */
export const EDITORS = {
  vscode: 'VS Code',
  vscodium: 'VSCodium',
  cursor: 'Cursor',
  zed: 'Zed',
  idea: 'IntelliJ IDEA',
  pycharm: 'PyCharm',
} as const;

export type Editor = keyof typeof EDITORS;

const ENCODED = String.raw`[\w.~%/-]+`;
const EDITOR_LINK = new RegExp(
  String.raw`^(?:(?:vscode|vscodium|cursor|zed)://file/(?!/)(?:[A-Za-z]:)?${ENCODED}:\d+|(?:idea|pycharm)://open\?file=(?:[A-Za-z]:)?${ENCODED}&line=\d+)$`,
);

/** `path` is absolute. */
export function editorLink(editor: Editor, path: string, line: number): string {
  const [, drive = '', rest = ''] = /^([A-Za-z]:)?(.*)$/s.exec(path) ?? [];
  const file =
    drive +
    rest
      .split(drive ? /[\\/]/ : '/')
      .map(encode)
      .join('/');
  if (editor === 'idea' || editor === 'pycharm') return `${editor}://open?file=${file}&line=${line}`;
  return `${editor}://file${drive && '/'}${file}:${line}`;
}

/** An editor's links can do more, such as clone a repository or install an extension. Those are not accepted. */
export function isEditorLink(link: string): boolean {
  return EDITOR_LINK.test(link);
}

function encode(name: string): string {
  return encodeURIComponent(name).replace(/[!'()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
}
