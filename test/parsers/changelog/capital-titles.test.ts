import { expect, test } from 'vitest';
import { parseChangelog } from '../../../parsers/changelog/parse.ts';

function kindsBelow(lines: string) {
  const text = `## 1.12.0 (May 14, 2025)\n\nUPGRADE NOTES:\n\n* The \`lid\` must be shut.\n${lines}\n* Pour sooner.\n`;
  const entries = parseChangelog(text).versions[0]!.sections.flatMap((section) => section.entries);
  return entries.map((entry) => `${entry.kind}: ${entry.text}`);
}

test.each(['EXPERIMENTS:', 'EXPERIMENTS:\n', 'EXPERIMENTS:\n\nThese need an alpha release.\n', 'PREVIOUS RELEASES:'])(
  'a title in capitals right below an entry ends its section: %j',
  (lines) => {
    const kinds = kindsBelow(lines);
    expect(kinds).toEqual(kindsBelow(`\n${lines}`));
    expect([kinds[0], kinds.at(-1)]).toEqual(['breaking: The lid must be shut.', 'changed: Pour sooner.']);
  },
);

test.each(['EXAMPLE:', 'EXAMPLES:', 'Also set\nCFLAGS:'])('%j goes on with the entry above it', (lines) => {
  expect(kindsBelow(lines).at(-1)).toBe('breaking: Pour sooner.');
});
