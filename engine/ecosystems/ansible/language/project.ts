/** A project as the checks see it. */

import type { IniSetting } from '../../../../parsers/project/ansible/ini.ts';
import {
  contentOf,
  type Code,
  type Conditional,
  type Content,
} from '../../../../parsers/project/ansible/language/content.ts';
import type { Expression } from '../../../../parsers/project/ansible/language/expression.ts';
import type { LanguageFile, Step } from '../../../../parsers/project/ansible/language/language-file.ts';
import type { Source } from '../../../../parsers/project/ansible/source.ts';
import { folderOf, isInside } from '../../../../parsers/project/paths.ts';
import { checkpoint, type Task } from '../../../task.ts';
import { variablesOf, type Variables } from './variables.ts';

export interface Project extends Variables {
  contents: Content[];
  conditionals: Conditional[];
  codes: Code[];
  steps: { step: Step; source: Source }[];
  /** Every expression of this type. With names, only those variables, filters, tests or operators. */
  find<Type extends Expression['type']>(
    type: Type,
    ...names: string[]
  ): { node: Expression & { type: Type }; code: Code }[];
  /** From `[defaults]` of the nearest `ansible.cfg` above the file. */
  settingFor(file: string, key: string): IniSetting | undefined;
}

export async function projectOf(files: LanguageFile[], task: Task): Promise<Project> {
  const contents: Content[] = [];
  for (const file of files) {
    await checkpoint(task);
    contents.push(contentOf(file));
  }
  const codes = contents.flatMap((content) => content.codes);
  const configs = contents
    .filter(({ settings }) => settings)
    .sort((a, b) => b.source.file.length - a.source.file.length);
  return {
    ...variablesOf(contents),
    contents,
    codes,
    conditionals: contents.flatMap(({ conditionals }) => conditionals),
    steps: contents.flatMap(({ steps, source }) => steps.map((step) => ({ step, source }))),
    find(type, ...names) {
      const isWanted = (node: Expression): node is Expression & { type: typeof type } =>
        node.type === type && (names.length === 0 || ('name' in node && names.includes(node.name)));
      const found = [];
      for (const code of codes) for (const node of code.nodes) if (isWanted(node)) found.push({ node, code });
      return found;
    },
    settingFor: (file, key) =>
      configs
        .find(({ source }) => isInside(folderOf(source.file), file))
        ?.settings?.findLast((each) => each.section === 'defaults' && each.key === key),
  };
}
