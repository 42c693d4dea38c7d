import path from 'node:path';
import { expect, test } from 'vitest';
import { corpusPath } from '../support/corpus.ts';
import { tempFolder } from '../support/folders.ts';
import { blocksOf, expectExamples } from '../support/manual.ts';
import { realAnsible } from '../support/real-tools.ts';

test("the manual's move to a new Ansible prints what the page shows", async () => {
  const blocks = blocksOf('docs/jobs.md', 'console real-ansible');
  const project = tempFolder({ 'site.yml': blocksOf('docs/jobs.md', 'yaml').join(), 'users.yml': '[]' });
  const notes = [path.dirname(realAnsible(8).core), path.dirname(realAnsible(13).core), corpusPath('ansible-package')];
  expect(blocks).toHaveLength(1);
  await expectExamples(
    blocks,
    `cd '${project}'`,
    notes.flatMap((source) => ['--notes', `ansible=${source}`]),
  );
});
