/** Hostile input, through the built command under a small heap. The benchmarks time the same cases. */

import { expect, test } from 'vitest';
import { BAD_INPUTS, SMALL_HEAP } from '../support/bad-inputs.ts';
import { testSettings } from '../support/folders.ts';
import { relnotes } from '../support/relnotes.ts';

test.each(BAD_INPUTS)('$name gives a result or a message', async ({ write, outcome }) => {
  const settings = testSettings({ env: { NODE_OPTIONS: SMALL_HEAP } });
  const source = await write(settings.cwd);
  for (const format of [[], ['--json'], ['--markdown'], ['--export', 'html']]) {
    const { status, stdout, stderr } = await relnotes(['show', source, ...format], { settings });
    expect(stderr).not.toMatch(/^\s+at |fault of its own/m);
    expect(`${status} ${status === 0 ? stdout : stderr}`).toMatch(outcome);
  }
});
