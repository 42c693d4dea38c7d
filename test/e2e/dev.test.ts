import { expect, test } from 'vitest';
import { ROOT } from '../../build/project.mjs';
import { openPage } from '../support/app.ts';
import { processOptions, startForTest } from '../support/relnotes.ts';
import { callApi } from '../support/replies.ts';

test('`npm run dev` runs the interface from its source, behind a secret', async () => {
  const address = await startForTest(['--import', 'tsx', 'build/dev.ts'], {
    ...processOptions({}),
    cwd: ROOT,
  }).address();
  for (const path of ['/', '/index.html', `/@fs${ROOT}/package.json`]) {
    expect((await fetch(new URL(path, address), { redirect: 'manual' })).status).toBe(403);
  }

  const { sources } = await callApi(address, 'add', { text: '## 1.0.0\n\n- Boil water.\n' });
  const page = await openPage(`${address}#/source/${sources[0]!.id}`);
  await page.getByText('Boil water.', { exact: true }).waitFor();
});
