/** Each file is generated twice, as it is and as it should become, from the same random layout. */

import { readFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fixable, POND_PROVIDER, pondUpgrade, providerUpgrade } from '../../support/fixes.ts';
import { POND_REQUIREMENT } from '../../support/impact.ts';

const words = fc
  .array(fc.constantFrom('rate', 'acme.pond.jet', 'login {', 'é', '🐟', ' ', ':', '#', '}'), { maxLength: 5 })
  .map((parts) => parts.join(''));
const layout = fc.record({
  kind: fc.nat(5),
  indent: fc.integer({ min: 1, max: 5 }).map((width) => ' '.repeat(width)),
  gap: fc.constantFrom(' ', '   '),
  quote: fc.constantFrom('', '"', "'"),
  value: words,
  comment: fc.option(
    words.map((text) => ` # ${text}`),
    { nil: '' },
  ),
  between: fc.constantFrom('', '\n', '\n# rate: 1\n', '  \n'),
});
const file = fc.record({
  layouts: fc.array(layout, { minLength: 1, maxLength: 5 }),
  lineBreak: fc.constantFrom('\n', '\r\n'),
  end: fc.constantFrom('', '\n', '\n\n'),
  encoding: fc.constantFrom('plain', 'marked', 'little', 'big'),
});

type Generated<Of> = Of extends fc.Arbitrary<infer Value> ? Value : never;
type Writer = (layout: Generated<typeof layout>, isFixed: boolean, name: string) => string;

const task: Writer = ({ kind, indent, gap, quote, value, comment }, isFixed) => {
  const [rate, jet] = isFixed ? ['flow', 'fountain'] : ['rate', 'jet'];
  const [note, inner] = [`note:${gap}"${value}"`, `\n  ${indent}`];
  return [
    `- ${quote}acme.pond.${jet}${quote}:${comment}${inner}${note}`,
    `- acme.pond.pump:${inner}${note}${comment}${inner}${quote}${rate}${quote}:${gap}2${comment}`,
    `- acme.pond.pump: {${note},${gap}${quote}${rate}${quote}: 2}${comment}`,
    `- acme.pond.pump: ${quote}note=é🐟${gap}${rate}=2${quote}${comment}`,
    `- acme.pond.filter:${inner}${note}${comment}${isFixed ? `${inner}mesh: fine` : ''}`,
    `- acme.pond.filter: {${gap}${note}${isFixed ? ', mesh: fine' : ''}${gap}}${comment}`,
  ][kind]!;
};

const resource: Writer = ({ kind, indent, gap, value, comment }, isFixed, label) => {
  const [one, two, three] = [1, 2, 3].map((depth) => `\n${indent.repeat(depth)}`);
  const pair = (name: string) => `${name}${gap}= "${value}"${comment}`;
  const list = isFixed
    ? `set = [${two}{${three}${pair('name')}${two}},${comment}${one}]`
    : `set {${two}${pair('name')}${one}}${comment}`;
  const object = `login${isFixed ? ' =' : ''} {${comment}${two}${pair('host')}${one}}`;
  return `resource "pond_pump" "${label}" {${one}${pair('flow')}${one}${kind % 2 ? list : object}\n}${comment}`;
};

function bytesOf(
  { layouts, lineBreak, end, encoding }: Generated<typeof file>,
  write: Writer,
  isFixed: boolean,
  number: number,
) {
  const lines =
    layouts.map((each, index) => each.between + write(each, isFixed, `a${number}_${index}`)).join('\n') + end;
  const text = (encoding === 'plain' ? '' : '\ufeff') + lines.replaceAll('\n', lineBreak);
  if (encoding === 'plain' || encoding === 'marked') return Buffer.from(text);
  return encoding === 'big' ? Buffer.from(text, 'utf16le').swap16() : Buffer.from(text, 'utf16le');
}

test.each([
  ['YAML', 'yml', task, POND_REQUIREMENT, pondUpgrade],
  ['HCL', 'tf', resource, POND_PROVIDER, providerUpgrade],
])('fixes to %s leave all other bytes alone, and undoing restores each', async (_, extension, write, base, upgrade) => {
  const samples = fc.sample(file, { seed: 20_270_104, numRuns: 120 });
  const names = samples.map((_each, index) => `${extension === 'yml' ? 'tasks/' : ''}file-${index}.${extension}`);
  const version = (isFixed: boolean) => samples.map((each, index) => bytesOf(each, write, isFixed, index));
  const project = fixable(
    { ...base, ...Object.fromEntries(version(false).map((bytes, index) => [names[index], bytes])) },
    upgrade(),
  );
  function expectOnDisk(isFixed: boolean) {
    for (const [index, bytes] of version(isFixed).entries())
      expect(readFileSync(path.join(project.project, names[index]!), 'latin1')).toBe(bytes.toString('latin1'));
  }

  const { id, fixes, refused, advice } = await project.fixAll();
  expect([refused, advice]).toEqual([[], '']);
  expectOnDisk(true);
  expect((await project.propose()).fixes).toEqual([]);
  await project.engine.call('applyFixes', { proposal: id, ids: fixes.map((fix) => fix.id), undo: true });
  expectOnDisk(false);
});
