import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { version } from '../../package.json';
import { parseChangelog } from '../../parsers/changelog/parse.ts';

test('Relnotes reads its own changelog, which has notes for the version in package.json', () => {
  const { versions, warnings } = parseChangelog(readFileSync(new URL('../../CHANGELOG.md', import.meta.url), 'utf8'));
  expect(warnings).toEqual([]);
  expect(versions.find((each) => each.version === version)?.sections[0]?.entries.length).toBeGreaterThan(0);
});
