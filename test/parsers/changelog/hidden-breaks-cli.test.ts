import path from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../../support/folders.ts';
import { relnotes } from '../../support/relnotes.ts';

test.each([
  ['## 3.0.0⏎UPGRADE NOTES:⏎* The port moves.⏎## 2.0.0⏎- Two.', 'The port moves.'],
  ['## pg@3.0.0⏎- **Breaking:** new port.⏎### 2.0.0⏎- Two.⏎### 1.0.0⏎- First.', 'new port.'],
  [
    '## 3.0.0⏎:warning: This release contains a potential breaking change if you use zstd.⏎- Three.⏎## 2.0.0⏎- Two.',
    'zstd',
  ],
  [
    '## 3.0.0⏎### Breaking changes⏎The probe path moves. It matters if:⏎* you run two pods.⏎## 2.0.0⏎- Two.',
    'The probe path moves.',
  ],
  ['## 4.0.0⏎- Four.## 3.0.0⏎### Removed⏎- The bell.⏎## 2.0.0⏎- Two.', 'The bell.'],
  ['## 2.0.0, 3.0.0⏎### Removed⏎- The bell.⏎## 1.0.0⏎- First.', 'The bell.'],
])('diff --fail-on risky fails on %s', async (text, shown) => {
  const file = path.join(tempFolder({ 'CHANGELOG.md': text.replaceAll('⏎', '\n') }), 'CHANGELOG.md');
  const args = ['diff', file, '2.0.0', '3.0.0', '--kind', 'risky', '--fail-on', 'risky', '--offline'];
  const { status, stdout } = await relnotes(args);
  expect(stdout).toContain(shown);
  expect(status).toBe(1);
});
