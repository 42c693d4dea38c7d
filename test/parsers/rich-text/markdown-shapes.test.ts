import fc from 'fast-check';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { expect, test } from 'vitest';
import { byShape } from '../../../parsers/rich-text/markdown-shapes.ts';

const processor = unified()
  .data('micromarkExtensions', [{ disable: { null: ['htmlFlow'] } }])
  .use(remarkParse)
  .use(remarkGfm, { singleTilde: false });
const parse = (source: string) => processor.parse(source);
const json = (tree: unknown) => JSON.stringify(tree, (key, value) => (key === 'position' ? undefined : value));

const PIECES = [
  ...String.raw`pot lid_size w0w 1 2. é _ * ** ~ \ \\ \_ \) \] [ ] ]( ( ) ! > # ^ x - + = : . ' " @ & ;`.split(' '),
  '`',
  '`',
  ' ',
  ' ',
  '    ',
  '\t',
  '\n',
  '\n\n',
  '- ',
  'a b',
  '<code>',
  '</code>',
  '[a](',
  'https://a.org/b_c',
  '[#1](https://a.org/1)',
  '[www.a.org](http://a.org)',
  String.raw`[https\://a\.org](https\://a\.org)`,
];

test('an entry that is read by its shape is what remark makes of it', () => {
  const read = byShape(parse);
  const source = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 12 }).map((all) => all.join(''));
  const property = fc.property(source, (text) => {
    const tree = read(text);
    fc.pre(tree !== undefined);
    expect(json(tree)).toBe(json(parse(text)));
  });
  fc.assert(property, { seed: 21, numRuns: 2000 });
});

test('entries that differ only in their words are parsed once', () => {
  const shapes: string[] = [];
  const read = byShape((shape) => (shapes.push(shape), parse(shape)));
  read('lid: fixed the `hinge_pin` of lids ([#12](https://example.org/pull/12))');
  read('pot: added a `spout` to each pot ([#345](https://example.org/pull/345))');
  expect(shapes).toHaveLength(1);
});
