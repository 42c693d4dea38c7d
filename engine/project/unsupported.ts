/** Files that declare dependencies which no scanner reads. */

import type { Unread } from '../../parsers/project/model.ts';
import { isHidden, nameOf } from '../../parsers/project/paths.ts';

/** What `deploys` is part of the same infrastructure as the supported files, so it is reported beside them too. */
const UNSUPPORTED = [
  { name: /^terragrunt\.(?:stack\.hcl|hcl\.json)$/, what: 'Terragrunt stacks and JSON files', deploys: true },
  { name: /^(?:Chart|helmfile)\.ya?ml$/, what: 'Helm charts', deploys: true },
  { name: /^package\.json$/, what: 'npm dependencies', deploys: false },
  { name: /^(?:requirements\.txt|pyproject\.toml)$/, what: 'Python dependencies', deploys: false },
];

export function unsupportedFiles(files: string[], hasSupported: boolean): Unread[] {
  const reported = UNSUPPORTED.filter(({ deploys }) => deploys || !hasSupported);
  return files.flatMap((file) => {
    const tool = reported.find(({ name }) => name.test(nameOf(file)));
    return tool && !isHidden(file) ? [{ file, reason: `${tool.what} are not supported.` }] : [];
  });
}
