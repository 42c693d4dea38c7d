/** The files and roles that a task or a play loads. */

import { yamlAt, yamlItems, yamlPairs, yamlText, type YamlNode } from '../../yaml-tree.ts';
import type { Site } from '../model.ts';
import type { Reference } from './ansible-file.ts';
import { withoutCorePrefix } from './core.ts';
import { keyValuesIn } from './options.ts';

type Loaded = Pick<Reference, 'kind' | 'target' | 'entries' | 'optional'>;

const ROLE_FOLDERS = ['tasks', 'handlers', 'vars', 'defaults'];
/** A free-form path ends where `key=value` words begin. */
const FREE_FORM = /^(?:\{\{.*?\}\}|\{%.*?%\}|[^\s=]|\s(?!\s*\w+=)){1,1000}(?=$|\s+\w+=)/s;

/** `given` are the nodes that hold the task's arguments. Nothing, where the module loads nothing. */
export function referenceOf(
  module: string,
  given: YamlNode[],
  task: YamlNode,
  at: Site & Pick<Reference, 'collections' | 'defaults'>,
): Reference | undefined {
  const loaded = loadedBy(withoutCorePrefix(module), given);
  if (!loaded) return undefined;
  const around = yamlPairs(task).filter(({ key }) => key === 'loop' || key === 'vars' || key.startsWith('with_'));
  const mayFail = yamlAt(task, 'ignore_errors') ?? yamlAt(task, 'failed_when');
  const optional = loaded.optional ?? (loaded.kind === 'variables' && mayFail !== undefined);
  return { ...at, ...loaded, optional, hints: around.flatMap(({ value }) => stringsIn(value)) };
}

/** Of a list inside `vars_files`, the first file that exists is loaded. */
export function varsFilesOf(play: YamlNode, file: string): Reference[] {
  const listed = yamlAt(play, 'vars_files');
  return (listed?.type === 'scalar' ? [listed] : yamlItems(listed)).flatMap((item) =>
    stringsIn(item).map((target): Reference => {
      const optional = item.type === 'list';
      return { file, line: item.line, kind: 'variables', target, hints: [], optional, collections: [] };
    }),
  );
}

function loadedBy(module: string, given: YamlNode[]): Loaded | undefined {
  const argument = (key: string): string | undefined =>
    given
      .map((node) => yamlText(node, key) ?? keyValuesIn(yamlText(node) ?? '').find((word) => word.key === key)?.value)
      .find(Boolean);
  const path = (): string => {
    const written = given.map((node) => yamlText(node)?.trim()).find(Boolean) ?? '';
    // After `action:`, the module comes first.
    const text = written.replace(/^[\w.]*(?:include|import)\w*\s+/, '');
    return argument('file') ?? argument('_raw_params') ?? FREE_FORM.exec(text)?.[0] ?? '';
  };
  switch (module) {
    case 'include':
    case 'include_tasks':
    case 'import_tasks':
      return { kind: 'tasks', target: path() };
    case 'import_playbook':
      return { kind: 'playbook', target: path() };
    case 'include_vars':
      return { kind: 'variables', target: argument('dir')?.concat('/*') ?? path() };
    case 'template':
      return { kind: 'template', target: argument('src') ?? '', optional: true };
    case 'include_role':
    case 'import_role': {
      const entries = Object.fromEntries(ROLE_FOLDERS.map((folder) => [folder, argument(`${folder}_from`)]));
      return { kind: 'role', target: argument('name') ?? argument('role') ?? '', entries };
    }
    default:
      return undefined;
  }
}

/** `first_found` looks for each of its `files` in each of its `paths`. */
function stringsIn(node: YamlNode | undefined): string[] {
  if (!node || node.type === 'scalar') return node?.value ? [node.value] : [];
  if (node.type === 'list') return node.items.flatMap(stringsIn);
  const files = stringsIn(yamlAt(node, 'files')).slice(0, 50);
  const paths = stringsIn(yamlAt(node, 'paths')).slice(0, 50);
  const others = node.pairs.filter(({ key }) => key !== 'files' && key !== 'paths');
  const joined = paths.flatMap((folder) => files.map((file) => `${folder}/${file}`));
  return [...joined, ...files, ...others.flatMap(({ value }) => stringsIn(value))];
}
