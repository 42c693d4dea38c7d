import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../build/project.mjs';
import { version } from '../../package.json';
import { descendants, nodesOf, PAGES, textOf } from '../support/manual.ts';

/** As GitHub makes them. */
function anchorsOf(page: string) {
  return nodesOf(page)
    .filter(({ type }) => type === 'heading')
    .map((heading) => descendants(heading).map((node) => ('value' in node ? node.value : '')))
    .map((parts) =>
      parts
        .join('')
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
}

function linksOf(page: string) {
  return nodesOf(page)
    .flatMap((node) => ('url' in node && !/^\w+:/.test(node.url) ? node.url : []))
    .map((url) => {
      const [file, anchor] = url.split('#');
      return { url, anchor, file: file ? path.posix.join(path.posix.dirname(page), file) : page };
    });
}

test.each(PAGES)('each link in %s leads to a file and a heading', (page) => {
  const broken = linksOf(page).filter(
    ({ file, anchor }) => !existsSync(path.join(ROOT, file)) || (anchor && !anchorsOf(file).includes(anchor)),
  );
  expect(broken.map(({ url }) => url)).toEqual([]);
});

test('the README links to every page', () => {
  const linked = ['README.md', ...linksOf('README.md').map(({ file }) => file)];
  expect(PAGES.filter((page) => !linked.includes(page))).toEqual([]);
});

test('the changelog and the install steps name this version', () => {
  expect(textOf('CHANGELOG.md')).toContain(`## [${version}]`);
  expect(textOf('docs/install.md')).toContain(`relnotes-${version}.tgz`);
});
