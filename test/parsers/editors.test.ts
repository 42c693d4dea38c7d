import fc from 'fast-check';
import { expect, test } from 'vitest';
import { editorLink, EDITORS, isEditorLink } from '../../parsers/editors.ts';
import { keysOf } from '../../parsers/wording.ts';

test.each([
  ['vscode', '/a b/site.yml', 'vscode://file/a%20b/site.yml:7'],
  ['zed', '/$(id)/a?b#c.tf', 'zed://file/%24%28id%29/a%3Fb%23c.tf:7'],
  ['vscode', 'C:\\work\\site.yml', 'vscode://file/C:/work/site.yml:7'],
  ['idea', '/a&line=1.yml', 'idea://open?file=/a%26line%3D1.yml&line=7'],
] as const)('%s opens %s', (editor, path, link) => {
  expect(editorLink(editor, path, 7)).toBe(link);
});

test('the link to any file is accepted as a browser writes it, and holds the path whole', () => {
  const name = fc.string({ unit: 'grapheme', minLength: 1 }).filter((text) => !/\/|^\.+$/.test(text));
  fc.assert(
    fc.property(fc.constantFrom(...keysOf(EDITORS)), name, (editor, file) => {
      const { href } = new URL(editorLink(editor, `/site/${file}`, 3));
      expect(isEditorLink(href)).toBe(true);
      expect(decodeURIComponent(href)).toContain(`/site/${file}`);
    }),
    { seed: 1 },
  );
});

test.each([
  'vscode://vscode.git/clone?url=a',
  'vscode:extension/a.b',
  'vscode://file//server/share/a.yml:1',
  'vscode://file/a.yml:1?windowId=_blank',
  'idea://open?file=/a&line=1&b=c',
  'file:///a.yml:1',
])('%s is no link to a line', (link) => {
  expect(isEditorLink(link)).toBe(false);
});
