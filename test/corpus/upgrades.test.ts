/** Scores impact on upgrades whose answers come from Ansible's and Terraform's own code. */

import { expect, test } from 'vitest';
import type { ImpactReport } from '../../engine/api.ts';
import { impactOf } from '../support/impact.ts';
import { ansibleUpgrade, awsUpgrade, upgradesPath } from '../support/known-upgrades.ts';
import { realAnsible } from '../support/real-tools.ts';

function affectedIn({ dependencies }: ImpactReport, file: string) {
  return dependencies
    .flatMap(({ findings }) => findings)
    .filter(({ level }) => level === 'affected')
    .flatMap(({ effect, why, uses }) =>
      uses.filter((use) => use.file === file).map(({ code }) => ({ effect, words: `${code} ${why}` })),
    );
}

test('from Ansible 8.1 to 13.4, the tasks that fail are found by their option, and harmless ones are not said to fail', async () => {
  const { files, breaks, harmless, to } = ansibleUpgrade();
  const notes = Object.fromEntries(
    Object.keys(to).map((name) => [name, [realAnsible(8).collection(name), realAnsible(13).collection(name)]]),
  );
  const report = await impactOf(files, { to, notes });

  const missed = breaks.filter(
    ({ file, option = '' }) => !affectedIn(report, file).some(({ words }) => words.includes(option.split('.').at(-1)!)),
  );
  const alarms = harmless.filter(({ file }) => affectedIn(report, file).some(({ effect }) => effect === 'fails'));
  console.log(
    `Ansible 8 to 13: ${breaks.length - missed.length} of ${breaks.length} breaks found; ${alarms.length} of ${harmless.length} harmless tasks said to fail`,
  );
  expect(missed.length).toBeLessThanOrEqual(breaks.length * 0.05);
  expect(alarms.length).toBeLessThanOrEqual(harmless.length * 0.03);
}, 600_000);

test.each([
  ['the schema', [upgradesPath('aws-5.45.0.schema.json.gz')], 101],
  ['the notes alone', [], 83],
])('from aws 4.67 to 5.45, with %s', async (what, schemas, least) => {
  const { files, breaks, to } = awsUpgrade();
  const report = await impactOf(files, { to, schemas, notes: { aws: upgradesPath('terraform-provider-aws') } });

  const missed = breaks.filter(
    ({ file, type, path }) => !affectedIn(report, file).some(({ words }) => words.includes(path.at(-1) ?? type)),
  );
  console.log(`aws 4.67 to 5.45, with ${what}: ${breaks.length - missed.length} of ${breaks.length} breaks found`);
  expect(breaks.length - missed.length).toBeGreaterThanOrEqual(least);
});
