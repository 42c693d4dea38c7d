import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../build/project.mjs';
import { tempFolder } from '../support/folders.ts';
import { startNode } from '../support/processes.ts';

const REFUSED = {
  'parsers/a.ts': "import '../engine/engine.ts';",
  'parsers/b.ts': "import 'node:fs';",
  'engine/deep/a.ts': "import '../../cli/main.ts';",
  'engine/b.ts': "import 'electron';",
  'engine/c.ts': "await import('../renderer/main.tsx');",
  'engine/d.ts': "export * from '../electron/menu.ts';",
  'engine/impact/a.ts': "import '../ecosystems/terraform/index.ts';",
  'engine/impact/b.ts': "import '../../parsers/project/ansible/link.ts';",
  'engine/impact/c.ts': "import '../../cli/main.ts';",
  'engine/api/a.ts': "export type { Diff } from '../history/history.ts';",
  'engine/api.ts': "export type { Task } from './task.ts';",
  'engine/sources/a.ts': "import '../library/library.ts';",
  'cli/b.ts': "import '../engine/library/library.ts';",
  'cli/a.ts': "import '../electron/main.ts';",
  'electron/a.ts': "import '../cli/main.ts';",
  'renderer/a.ts': "export type { Task } from '../engine/task.ts';",
  'renderer/b.ts': "import '../engine/engine.ts';",
  'renderer/c.ts': "import 'node:path';",
};

const ALLOWED = {
  'engine/fine.ts': "import '../parsers/model.ts';",
  'cli/fine.ts': "import '../engine/engine.ts';",
  'electron/fine.ts': "import 'electron';",
  'renderer/fine.ts': "export type { Api } from '../engine/api.ts'; import '../parsers/kinds.ts';",
  'test/engine/fine.ts': "import '../../cli/main.ts';",
};

test('the linter refuses each import that goes against the layers, and no other', async () => {
  const cwd = tempFolder({ ...REFUSED, ...ALLOWED, '.oxlintrc.json': readFileSync(path.join(ROOT, '.oxlintrc.json')) });
  const oxlint = path.join(ROOT, 'node_modules/oxlint/bin/oxlint');
  const { stdout } = await startNode([oxlint, '--format=json'], { cwd }).finished;
  const { diagnostics } = JSON.parse(stdout) as { diagnostics: { code: string; filename: string }[] };
  const refused = diagnostics.filter(({ code }) => code.includes('no-restricted-imports'));
  expect(refused.map(({ filename }) => filename.replaceAll('\\', '/')).sort()).toEqual(Object.keys(REFUSED).sort());
});
