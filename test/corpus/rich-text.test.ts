import type { Nodes } from 'mdast';
import { expect, test } from 'vitest';
import { toRichText } from '../../parsers/rich-text/rich-text.ts';
import { allNodes } from '../parsers/rich-text/outline.ts';
import { changelogFiles, readEntries } from './corpus-entries.ts';

/** All that a reader can see or follow, in lower case, with nothing between words. */
function lettersOf(tree: Nodes) {
  const nodes = allNodes(tree);
  const words = nodes.map((node) => ('value' in node ? node.value : ''));
  const details = nodes.map((node) => (node.type === 'link' && node.url) || (node.type === 'code' && node.lang) || '');
  return [...words, ...details]
    .join('')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** Ansible's combined changelogs repeat the collections' entries. */
const checked = new Set<string>();

test.each(changelogFiles())('rich text has every word of each entry of %s', (file) => {
  const { entries, markupOf } = readEntries(file);
  const lost = entries.flatMap((entry) => {
    const markup = markupOf(entry);
    if (checked.has(markup.text)) return [];
    checked.add(markup.text);
    const letters = lettersOf(toRichText(markup));
    // The plain text keeps comments and the names of mistyped directives.
    const comments =
      markup.text
        .match(/<!--[^]*?-->|\.\. \w+: /g)
        ?.join()
        .toLowerCase() ?? '';
    const words =
      entry.text
        .slice(entry.title?.length)
        .toLowerCase()
        .match(/[\p{L}\p{N}]+/gu) ?? [];
    return words
      .filter((word) => !letters.includes(word) && !comments.includes(word))
      .map((word) => `${entry.line}: ${word}`);
  });
  expect(lost).toEqual([]);
});

test('the INJECT_FACTS_AS_VARS topic keeps its paragraphs and code blocks', () => {
  const { entries, markupOf } = readEntries('ansible-package/13/porting_guide_13.rst');
  const topic = entries.find(({ title }) => title === 'INJECT_FACTS_AS_VARS')!;
  const blocks = toRichText(markupOf(topic)).children;
  const code = blocks.filter((block) => block.type === 'code');
  expect(blocks.slice(0, 5).map(({ type }) => type)).toEqual([...Array(4).fill('paragraph'), 'code']);
  expect(code.slice(0, 2).map(({ lang }) => lang)).toEqual(['yaml+jinja', 'ini']);
  expect(code[0].value).toMatch(/^# .*\n- debug:\n {4}msg: .*\n\n# /);
});
