import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { createEngine } from '../../engine/engine.ts';
import { openApp } from '../support/app.ts';
import { tempFolder, testSettings, type Files } from '../support/folders.ts';
import { POND_PROJECT, pondVersions, SECRET } from '../support/pond-upgrade.ts';
import { button, changeList, headings, pick, row, sourceLink, submitPath } from './screen.ts';

const panel = (page: Page) => page.getByRole('navigation', { name: 'Dependencies' });

async function openProject(files: Files, choices: [string, string][] = []) {
  const project = path.join(
    tempFolder(Object.fromEntries(Object.entries(files).map(([name, text]) => [`site/${name}`, text]))),
    'site',
  );
  const app = await openApp({ args: ['--offline'], settings: testSettings({ offline: true }) });
  await app.page.goto(`${app.base}#/impact?${new URLSearchParams([['project', project], ...choices])}`);
  await panel(app.page).waitFor();
  return { ...app, project };
}

test('chosen notes and versions outlast a typo, a click on the project and a restart, until they are reset', async () => {
  const [old, next] = pondVersions();
  const first = await openProject(POND_PROJECT);
  let { page } = first;
  await panel(page).getByRole('link', { name: 'acme.pond' }).click();
  await button(page, 'Choose its notes…').click();
  await submitPath(page, `${next}-typo`);
  await page.getByRole('dialog').getByText('does not exist').waitFor();
  await submitPath(page, next);
  await button(page, 'Add notes for acme.pond').click();
  await submitPath(page, old);
  await panel(page).getByText('the interfaces of both versions').waitFor();
  await changeList(page, () => pick(page, /^Target version of acme.pond/, '1.0.0'));

  await pick(page, /^Current version of acme.pond/, '1..7');
  expect(await panel(page).getByRole('alert').innerText()).toContain('1..7');
  await button(page, 'Target version of acme.pond: 1.0.0').waitFor();

  await changeList(page, () => sourceLink(page, 'site').click());
  await button(page, 'Target version of acme.pond: 1.0.0').waitFor();
  await first.close();

  ({ page } = await openApp({ args: ['--offline'], settings: first.settings }));
  await sourceLink(page, 'site').click();
  await button(page, 'Target version of acme.pond: 1.0.0').waitFor();
  await panel(page).getByRole('link', { name: 'acme.pond' }).click();
  await button(page, `Drop ${old}`).click();
  await button(page, `Drop ${old}`).waitFor({ state: 'detached' });
  await button(page, `Drop ${next}`).waitFor();

  await button(page, 'Reset all my choices').click();
  await page.getByText('acme.pond was not checked.').waitFor();
  expect(await createEngine(first.settings).call('projectChoices', { project: first.project })).toEqual({});
});

test('findings are filtered and grouped, show their real lines, and are exported as on screen without them', async () => {
  const requirements = 'collections:\n  - name: acme.aaa\n  - name: acme.pond\n    version: 1.0.0\n';
  const notes = pondVersions().map((folder): [string, string] => ['notes', `acme.pond=${folder}`]);
  const { page, project } = await openProject({ ...POND_PROJECT, 'requirements.yml': requirements }, [
    ['to', 'acme.pond=2.0.0'],
    ...notes,
  ]);
  expect((await panel(page).getByRole('link').allInnerTexts()).slice(0, 3)).toEqual([
    'All dependencies',
    'acme.pond',
    'acme.aaa',
  ]);
  await panel(page).getByText('Incomplete').waitFor();

  const speed = row(page, `speed: ${SECRET}`);
  expect(await speed.innerText()).toMatch(/Fails.*Not in the release notes.*Interface/s);
  await page.getByText('Ruled out: 1 note').click();
  await page.getByRole('blockquote').filter({ hasText: 'depth' }).waitFor();

  await speed.getByRole('button', { name: 'play.yml:5' }).click();
  await pick(page, 'Editor', 'Zed');
  await page.getByRole('dialog').getByRole('link', { name: 'Open in Zed' }).waitFor();
  await button(page, 'Close').click();
  const link = await speed.getByRole('link', { name: 'Open in Zed' }).getAttribute('href');
  expect(decodeURIComponent(link!)).toBe(`zed://file${project}/play.yml:5`);

  await changeList(page, () => button(page, 'By file').click());
  expect((await headings(page))[0]).toBe('play.yml');
  await changeList(page, () => pick(page, 'Effect', 'Warns'));
  await page.keyboard.press('Escape');
  expect(await headings(page)).toEqual(['tasks/more.yml']);
  await button(page, 'Clear the filters').click();
  await page.getByRole('textbox', { name: 'Filter the findings' }).pressSequentially('pump speed');
  await expect.poll(() => page.locator('.finding').count()).toBe(1);

  const download = page.waitForEvent('download');
  await pick(page, 'Export', 'checklist');
  const text = readFileSync(await (await download).path(), 'utf8');
  expect(text).toMatch(/text “pump speed”\. This lists 1 of 3 findings.*play\.yml:5/s);
  expect(text).not.toMatch(new RegExp(`${SECRET}|more\\.yml`));
});

test('a schema is chosen for a provider, and a choice that has gone stale is dropped alone', async () => {
  const block = { attributes: { name: { type: 'string', optional: true } } };
  const schemas = {
    'registry.terraform.io/acme/pond': { provider: { block: {} }, resource_schemas: { pond_pump: { block } } },
  };
  const folder = tempFolder({
    'schema.json': JSON.stringify({ format_version: '1.0', provider_schemas: schemas }),
    'CHANGELOG.md': '## 2.0.0\n\n- A fix.\n\n## 1.0.0\n\n- First.\n',
  });
  const { page } = await openProject(
    {
      'main.tf': `terraform {\n  required_providers {\n    pond = { source = "acme/pond", version = "1.0.0" }\n  }\n}\nresource "pond_pump" "a" {\n  speed = 3\n}\n`,
    },
    [
      ['notes', `acme/pond=${path.join(folder, 'CHANGELOG.md')}`],
      ['dependency', 'acme/pond'],
    ],
  );
  await page.getByText('Only the notes were checked for acme/pond').waitFor();
  await button(page, 'Choose a schema…').click();
  await submitPath(page, path.join(folder, 'schema.json'));
  expect(await row(page, 'main.tf:7').innerText()).toContain('Fails');
  await panel(page).getByText('Only the target’s interface').waitFor();

  writeFileSync(path.join(folder, 'schema.json'), 'Not JSON');
  await sourceLink(page, 'site').click();
  await page.reload();
  await button(page, 'Drop schema.json').click();
  await page.getByText('Only the notes were checked for acme/pond').waitFor();
});
