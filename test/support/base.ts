/** A project that has changed since its last commit, and its impact with that commit as the base. */

import type { ImpactReport, ImpactRequest } from '../../engine/api.ts';
import { tempFolder, testSettings, writeFiles, type Files } from './folders.ts';
import { tempRepository } from './git.ts';
import { impactOf } from './impact.ts';

export const NOTES = `# Changelog
## 3.0.0
### Removed
- \`depth\` has been removed.
## 2.1.0
- A fix.
## 2.0.0
### Removed
- \`speed\` has been removed.
## 1.5.0
- A fix.
## 1.0.0
- First.
`;
export const BROKEN_TF = { 'fixtures/bad.tf': 'resource "a" {{{\n' };

export const needs = (version: string, name = 'acme.pond') => `  - name: ${name}\n    version: "${version}"\n`;
export const pond = (version: string, file = 'requirements.yml') => ({ [file]: `collections:\n${needs(version)}` });
export const provider = (constraint: string, locked?: string, root = '.', source = 'acme/cloud') => ({
  [`${root}/main.tf`]: `terraform {\n  required_providers {\n    cloud = { source = "${source}", version = "${constraint}" }\n  }\n}\nresource "cloud_vm" "a" {}\n`,
  ...(locked && {
    [`${root}/.terraform.lock.hcl`]: `provider "registry.terraform.io/${source}" {\n  version = "${locked}"\n}\n`,
  }),
});

export function changed(before: Files, after: Files) {
  const repository = tempRepository();
  repository.commit(before);
  writeFiles(repository.folder, after);
  return repository;
}

/** Every dependency gets the same notes. */
export async function check(project: string, request: Omit<ImpactRequest, 'project'> = {}) {
  const settings = testSettings({ offline: true });
  const source = tempFolder({ 'CHANGELOG.md': NOTES });
  const { dependencies } = await impactOf(project, {}, settings);
  const notes = Object.fromEntries(dependencies.map(({ name }) => [name, source]));
  return impactOf(project, { base: 'main', notes, ...request }, settings);
}

export const rangesOf = ({ dependencies }: ImpactReport) => dependencies.map(({ from, to }) => `${from} ${to}`);
