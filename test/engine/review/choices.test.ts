import { expect, test } from 'vitest';
import * as projects from '../../../engine/library/recent-projects.ts';
import { tempFolder } from '../../support/folders.ts';

test("a project's choices last until it is forgotten", async () => {
  const [home, site, shop] = [tempFolder(), tempFolder(), tempFolder()];
  const choices = { to: { 'acme.pond': '2.0.0' }, notes: { 'acme.pond': ['one', 'two'] } };
  await projects.saveProjectChoices(home, site, choices);
  for (const folder of [shop, site]) await projects.rememberProject(home, folder);
  expect([projects.projectChoices(home, site), projects.projectChoices(home, shop)]).toEqual([choices, {}]);

  await projects.forgetProject(home, site);
  expect([projects.projectChoices(home, site), projects.recentProjects(home)]).toEqual([{}, [shop]]);
});
