import { createWriteStream, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { Header } from 'tar';
import { MEGABYTE } from '../../parsers/limits.ts';

export const SMALL_HEAP = '--max-old-space-size=512';

interface BadInput {
  name: string;
  /** Writes it into a folder, and returns the SOURCE. */
  write(folder: string): string | Promise<string>;
  /** The exit code, a space, and then the output or the message. */
  outcome: RegExp;
}

const SURVIVOR = /^0 .*still read/s;
const markdown = (body: string) => `## 2.0.0\n\n${body}\n\n## 1.0.0\n\n- This is still read.\n`;
const rst = (body: string) => `2.0.0\n=====\n\n${body}\n\n1.0.0\n=====\n\n- This is still read.\n`;

function file(name: string, content: () => string | Uint8Array) {
  return (folder: string) => {
    writeFileSync(path.join(folder, name), content());
    return name;
  };
}

/** Each member is a path, and its text or a number of megabytes of zeros. */
function tarball(members: Record<string, string | number>) {
  function* blocks() {
    const zeros = Buffer.alloc(MEGABYTE);
    for (const [member, content] of Object.entries(members)) {
      const size = typeof content === 'string' ? content.length : content * MEGABYTE;
      const header = Buffer.alloc(512);
      new Header({ path: member, size, type: 'File', mode: 0o644 }).encode(header);
      yield header;
      if (typeof content === 'string') yield Buffer.from(content.padEnd(Math.ceil(size / 512) * 512, '\0'));
      else for (let count = 0; count < content; count++) yield zeros;
    }
    yield Buffer.alloc(1024);
  }
  return async (folder: string) => {
    await pipeline(blocks(), createGzip({ level: 1 }), createWriteStream(path.join(folder, 'acme-tea-2.0.0.tar.gz')));
    return 'acme-tea-2.0.0.tar.gz';
  };
}

function aliasBomb() {
  const levels = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`).join(', ')}]`);
  return ['a0: &a0 [x]', ...levels, 'releases:', '  1.0.0:', '    changes:', '      bugfixes: *a12'].join('\n');
}

function symlinkLoop(folder: string) {
  const notes = path.join(folder, 'notes');
  mkdirSync(notes);
  writeFileSync(path.join(notes, 'CHANGELOG.md'), markdown('- A change.'));
  for (const name of ['changelogs', 'docs']) symlinkSync(notes, path.join(notes, name), 'junction');
  return 'notes';
}

const nested = `${'- '.repeat(20_000)}deep`;
const brackets = `- ${'[`(<*['.repeat(100_000)}`;
const picture = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10, 0, 0, 0, 13, 0x49, 0x48, 0x44, 0x52);

export const BAD_INPUTS: BadInput[] = [
  { name: '20,000 nested list markers in Markdown', write: file('a.md', () => markdown(nested)), outcome: SURVIVOR },
  { name: '20,000 nested list markers in RST', write: file('a.rst', () => rst(nested)), outcome: SURVIVOR },
  { name: 'a 600 KB line of brackets in Markdown', write: file('a.md', () => markdown(brackets)), outcome: SURVIVOR },
  { name: 'a 600 KB line of brackets in RST', write: file('a.rst', () => rst(brackets)), outcome: SURVIVOR },
  { name: 'a 60 MB file', write: file('a.md', () => Buffer.alloc(60 * MEGABYTE, '- a\n')), outcome: /^2 .*50 MB/ },
  { name: 'a picture named .md', write: file('a.md', () => picture), outcome: /^2 .*binary/ },
  { name: 'YAML aliases that multiply', write: file('changelog.yaml', aliasBomb), outcome: /^2 .*aliases/ },
  {
    name: 'a tarball that expands hugely',
    write: tarball({ 'CHANGELOG.md': markdown(''), zeros: 600 }),
    outcome: /^2 .*500 MB/,
  },
  {
    name: 'a tarball with ../ paths',
    write: tarball({ '../CHANGELOG.md': '## 9.0.0\n', 'CHANGELOG.md': markdown('') }),
    outcome: /^(0 (?!.*9\.0\.0).*still read|2 .*\.\.\/)/s,
  },
  { name: 'a symlink loop', write: symlinkLoop, outcome: SURVIVOR },
];
