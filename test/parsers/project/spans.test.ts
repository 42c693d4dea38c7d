import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadHclReader } from '../../../engine/project/load-hcl.ts';
import { scanAnsibleFile } from '../../../parsers/project/ansible/scan.ts';
import { decodeFile, encodeFile } from '../../../parsers/project/file-text.ts';
import type { Span, Use } from '../../../parsers/project/model.ts';
import { scanTerraformFile } from '../../../parsers/project/terraform/scan.ts';

const readHcl = await loadHclReader();

const saving = fc.record({ end: fc.constantFrom('\n', '\r\n'), encoding: fc.constantFrom('utf8', 'bom', 'le', 'be') });
const optionsOf = (...values: string[]) =>
  fc.uniqueArray(fc.tuple(fc.stringMatching(/^n[a-z_]{2,5}$/), fc.constantFrom(...values)), {
    selector: ([key]) => key,
    minLength: 1,
    maxLength: 4,
  });

function save(text: string, { end, encoding }: { end: string; encoding: string }) {
  const saved = (encoding === 'utf8' ? '' : '\ufeff') + text.replaceAll('\n', end);
  const bytes = Buffer.from(saved, encoding.length === 2 ? 'utf16le' : 'utf8');
  return encoding === 'be' ? bytes.swap16() : bytes;
}

function written(text: string, use: Use) {
  const cut = (span?: Span) => span && text.slice(span.start, span.end).replaceAll('\r', '');
  const options = use.options.filter(({ path }) => !path.includes('.'));
  for (const { span, keySpan, valueSpan } of options)
    expect(span).toEqual({ start: keySpan?.start, end: valueSpan?.end });
  return { name: cut(use.nameSpan), options: options.map(({ keySpan, valueSpan }) => [cut(keySpan), cut(valueSpan)]) };
}

const INLINE = ['3', "'é 😀'", '{{ a | int }}'];
const NESTED = ['3', '""', '"é\\" 😀"', "'it''s'", '[1, {a: b} ]', '{ a: [] }'];
const STYLES: [string, string[], (pairs: string[][]) => string][] = [
  [
    'mapping',
    [...NESTED, '', '|-\n      é\n      b', '[\n1,\n]'],
    (pairs) => pairs.map(([key, value]) => `\n    ${key}: ${value}`).join(''),
  ],
  ['flow', NESTED, (pairs) => ` { ${pairs.map((pair) => pair.join(': ')).join(', ')} } # }`],
  ['string', INLINE, (pairs) => ` ${pairs.map((pair) => pair.join('=')).join(' ')}`],
  ['string', INLINE, (pairs) => ` >\n    ${pairs.map((pair) => pair.join('=')).join('\n    ')}`],
  ['string', INLINE, (pairs) => ` "\\u00e9\\n${pairs.map((pair) => pair.join('=')).join('\\n')}"`],
];

test.each(STYLES)('spans cut the keys and values out of a %s, however it is saved', (style, values, write) => {
  const property = fc.property(optionsOf(...values), saving, (options, how) => {
    const text = decodeFile(save(`- name: Ü 😀\n  a.b.pump:${write(options)}\n  when: c\n`, how), 'It');
    const use = scanAnsibleFile('tasks/main.yml', text).mentions[0]!;
    expect(written(text, use)).toEqual({ name: 'a.b.pump', options });
    expect(use.shape?.style).toBe(style);
  });
  fc.assert(property, { seed: 1, numRuns: 80 });
});

test('spans cut the keys and values out of HCL, and an edit changes no other byte', () => {
  const values = optionsOf('3', '"é 😀"', '[{ a = 1 }]', '<<-E\n    é\n  E');
  const property = fc.property(values, saving, (options, how) => {
    const body = options.map(([key, value]) => `  ${key} = ${value}\n`).join('');
    const source = (name: string) => `resource "${name}" "a" { # Ü 😀\n${body}}\n`;
    const bytes = save(source('pond_pump'), how);
    const text = decodeFile(bytes, 'It');
    const use = scanTerraformFile('main.tf', text, readHcl).blocks[0]!;
    expect(written(text, use)).toEqual({ name: 'pond_pump', options });
    const edited = `${text.slice(0, use.nameSpan!.start)}weir${text.slice(use.nameSpan!.end)}`;
    expect(Buffer.from(encodeFile(edited, bytes, 'It'))).toEqual(save(source('weir'), how));
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test('refuses to write back a file whose bytes were not all decoded', () => {
  expect(() => encodeFile('a', Uint8Array.of(0x61, 0xe9), 'It')).toThrow(/not valid UTF-8/);
});

test('marks the text that an alias or a merge key shares', () => {
  const text = '- a.b.one: &o { flow: 3 }\n- a.b.two: { <<: *o, own: 1 }\n- a.b.three: { flow: 3 }';
  const shared = scanAnsibleFile('tasks/main.yml', text).mentions.map(({ options }) =>
    options.map((each) => !!each.shared),
  );
  expect(shared).toEqual([[true], [true, false], [false]]);
});

test('tells blocks, attributes and dynamic blocks apart', () => {
  const text = 'resource "a_b" "c" {\n set {\n }\n list = []\n dynamic "more" {\n content {\n }\n }\n}';
  expect(scanTerraformFile('main.tf', text, readHcl).blocks[0]?.options).toMatchObject([
    { path: 'set', form: 'block' },
    { path: 'list', form: 'attribute' },
    { path: 'more', form: 'block', dynamic: true },
  ]);
});
