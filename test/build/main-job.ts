import path from 'node:path';
import { expect } from 'vitest';
import { tempFolder, testSettings } from '../support/folders.ts';
import { processOptions, startForTest } from '../support/relnotes.ts';
import { callApi } from '../support/replies.ts';

export const NOTES = `## 2.0.0

BREAKING CHANGES:

* resource/kettle_pot: removed the \`spout\` argument

## 1.0.0

FEATURES:

* **New Resource:** \`kettle_pot\`
`;

const TERRAFORM = `terraform {
  required_providers {
    kettle = { source = "acme/kettle", version = "1.0.0" }
  }
}

resource "kettle_pot" "tea" {
  spout = "long"
}
`;

/** Uses each kind of file that the built app in `folder` loads: chunks, .wasm, the renderer and the samples. */
export async function expectMainJob(folder: string) {
  const bin = path.join(folder, 'node/relnotes.js');
  const cwd = tempFolder({ 'CHANGELOG.md': NOTES, 'project/main.tf': TERRAFORM });
  const options = processOptions({ settings: testSettings({ cwd, env: { SSH_CONNECTION: 'no display' } }) });

  async function json(...args: string[]) {
    const { stdout, stderr, status } = await startForTest([bin, ...args, '--json', '--offline'], options).finished;
    expect(status, `it printed: ${stderr}`).toBe(0);
    return JSON.parse(stdout);
  }

  expect(await json('diff', 'CHANGELOG.md', '1.0.0')).toMatchObject({ entries: [{ kind: 'breaking' }] });
  expect(await json('impact', 'project', '--notes', 'acme/kettle=CHANGELOG.md')).toMatchObject({
    dependencies: [
      { name: 'acme/kettle', findings: [{ level: 'affected', uses: [{ file: 'main.tf', line: 8 }] }] },
      { name: 'terraform' },
    ],
  });

  const address = await startForTest([bin, 'serve', '--offline'], options).address();
  const page = await (await fetch(address)).text();
  const script = /<script[^>]* src="([^"]+)"/.exec(page)![1]!;
  expect((await fetch(new URL(script, address))).status).toBe(200);

  const { sources, skipped, project } = await callApi(address, 'addSamples', {});
  expect(skipped).toEqual([]);
  const { rows } = await callApi(address, 'list', { query: { view: 'timeline', source: sources[0]!.id } });
  expect(rows).toContainEqual(expect.objectContaining({ type: 'entry' }));
  const { dependencies } = await callApi(address, 'impact', { project });
  expect(dependencies.flatMap((dependency) => dependency.findings)).not.toEqual([]);
}
