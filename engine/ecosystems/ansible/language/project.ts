/** A project as the checks see it, one file at a time. */

import type { IniSetting } from '../../../../parsers/project/ansible/ini.ts';
import {
  contentOf,
  type Code,
  type Content,
  type Definition,
} from '../../../../parsers/project/ansible/language/content.ts';
import type { Expression } from '../../../../parsers/project/ansible/language/expression.ts';
import type { LanguageFile, Step } from '../../../../parsers/project/ansible/language/language-file.ts';
import type { Source } from '../../../../parsers/project/ansible/source.ts';
import { folderOf, isInside } from '../../../../parsers/project/paths.ts';
import { literalPattern } from '../../../../parsers/patterns.ts';
import { cached, isSameList, rememberingLast } from '../../../../parsers/remember.ts';
import { yamlText } from '../../../../parsers/yaml-tree.ts';
import { checkpoint, type Task } from '../../../task.ts';
import type { Hit, LanguageCheck } from './check.ts';
import { createTracker, type Traced, type Tracker } from './tracker.ts';
import { variablesOf, type Variables } from './variables.ts';

type Located<Type> = { node: Expression & { type: Type }; code: Code };

/** One file of a project. Variables and settings are those of all its files. */
export interface Project extends Variables, Pick<Content, 'conditionals' | 'codes' | 'definitions'> {
  steps: { step: Step; source: Source }[];
  /** The codes whose text has one of these words. It spares parsing the others. */
  codesWith(words: readonly string[]): Code[];
  /** The variables with such a definition. The test is a key, so it must not be made anew for each call. */
  variablesWith(test: DefinitionTest): readonly string[];
  /** The variables or filters of these names. */
  find<Type extends 'name' | 'filter'>(type: Type, ...names: string[]): Located<Type>[];
  /** From `[defaults]` of the nearest `ansible.cfg` above the file. */
  settingFor(file: string, key: string): IniSetting | undefined;
}

type DefinitionTest = (definition: Definition) => boolean;

/** For a definition whose text matches. */
export function writtenLike(pattern: RegExp): DefinitionTest {
  return ({ node, text }) => pattern.test(text ?? yamlText(node) ?? '');
}

/** A file is checked again only if it has changed, or something that its checks read of other files has. */
const lastHits = new WeakMap<Content, { checks: LanguageCheck[]; hits: Traced<Hit[][]> }>();
const namesFound = new WeakMap<Content, Map<DefinitionTest, string[]>>();

/** Those of each check, in order. */
export async function findHits(files: LanguageFile[], checks: LanguageCheck[], task: Task): Promise<Hit[][]> {
  const contents: Content[] = [];
  for (const file of files) {
    await checkpoint(task);
    contents.push(contentOf(file));
  }
  const tracker = createTracker();
  const shared = sharedBy(contents, tracker);
  const all = checks.map((): Hit[] => []);
  for (const content of contents) {
    let last = lastHits.get(content);
    if (!last || !isSameList(last.checks, checks) || !tracker.holds(last.hits.trace)) {
      await checkpoint(task);
      const project = { ...shared, ...ownOf(content) };
      lastHits.set(content, (last = { checks, hits: tracker.run(() => checks.map((check) => check.find(project))) }));
    }
    last.hits.result.forEach((hits, index) => hits.forEach((hit) => all[index]?.push(hit)));
  }
  return all;
}

type Shared = Variables & Pick<Project, 'variablesWith' | 'settingFor'>;

function sharedBy(contents: Content[], tracker: Tracker): Shared {
  const namesIn = (content: Content, test: DefinitionTest): string[] =>
    cached(
      cached(namesFound, content, () => new Map()),
      test,
      () => content.definitions.filter(test).map(({ name }) => name),
    );
  const configs = tracker.lists('configs', () =>
    contents.filter(({ settings }) => settings).sort((a, b) => b.source.file.length - a.source.file.length),
  );
  return {
    ...variablesOf(contents, tracker),
    variablesWith: tracker.lists('names', (test: DefinitionTest) => [
      ...new Set(contents.flatMap((content) => namesIn(content, test))),
    ]),
    settingFor: (file, key) =>
      configs('all')
        .find(({ source }) => isInside(folderOf(source.file), file))
        ?.settings?.findLast((each) => each.section === 'defaults' && each.key === key),
  };
}

const anyOf = rememberingLast(
  (words: readonly string[]) => new RegExp(`\\b(?:${words.map(literalPattern).join('|')})\\b`),
);

function ownOf({ codes, conditionals, definitions, steps, source }: Content): Omit<Project, keyof Shared> {
  function codesWith(words: readonly string[]): Code[] {
    if (words.length === 0 || codes.length === 0) return [];
    const pattern = anyOf(words);
    return codes.filter(({ text }) => pattern.test(text));
  }
  return {
    codes,
    conditionals,
    definitions,
    steps: steps.map((step) => ({ step, source })),
    codesWith,
    find(type, ...names) {
      const isWanted = (node: Expression): node is Expression & { type: typeof type } =>
        node.type === type && 'name' in node && names.includes(node.name);
      return codesWith(names).flatMap((code) => code.nodes.filter(isWanted).map((node) => ({ node, code })));
    },
  };
}
