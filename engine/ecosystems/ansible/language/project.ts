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
import { literalPattern } from '../../../../parsers/patterns.ts';
import { yamlText } from '../../../../parsers/yaml-tree.ts';
import { checkpoint, type Task } from '../../../task.ts';
import { variablesOf, type Variables } from './variables.ts';

type Located<Type> = { node: Expression & { type: Type }; code: Code };

export interface Project extends Variables {
  contents: Content[];
  conditionals: Conditional[];
  codes: Code[];
  steps: { step: Step; source: Source }[];
  /** The codes whose text has one of these words. It spares parsing the others. */
  codesWith(words: string[]): Code[];
  /** The variables with a definition whose text matches. */
  variablesLike(pattern: RegExp): string[];
  /** The variables or filters of these names. */
  find<Type extends 'name' | 'filter'>(type: Type, ...names: string[]): Located<Type>[];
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
  function codesWith(words: string[]): Code[] {
    const pattern = new RegExp(`\\b(?:${[...new Set(words)].map(literalPattern).join('|')})\\b`);
    return words.length === 0 ? [] : codes.filter(({ text }) => pattern.test(text));
  }
  return {
    codesWith,
    variablesLike: (pattern) =>
      contents.flatMap(({ definitions }) =>
        definitions.filter(({ node, text }) => pattern.test(text ?? yamlText(node) ?? '')).map(({ name }) => name),
      ),
    ...variablesOf(contents),
    contents,
    codes,
    conditionals: contents.flatMap(({ conditionals }) => conditionals),
    steps: contents.flatMap(({ steps, source }) => steps.map((step) => ({ step, source }))),
    find(type, ...names) {
      const isWanted = (node: Expression): node is Expression & { type: typeof type } =>
        node.type === type && 'name' in node && names.includes(node.name);
      const found = [];
      for (const code of codesWith(names))
        for (const node of code.nodes) if (isWanted(node)) found.push({ node, code });
      return found;
    },
    settingFor: (file, key) =>
      configs
        .find(({ source }) => isInside(folderOf(source.file), file))
        ?.settings?.findLast((each) => each.section === 'defaults' && each.key === key),
  };
}
