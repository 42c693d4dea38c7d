/** Finds the documentation fragments that a collection's plugins name. */

import { allows, parseConstraint } from '../../../../parsers/constraints/constraint.ts';
import { RelnotesError } from '../../../../parsers/errors.ts';
import { readDocumentedFile, type Mapping } from '../../../../parsers/interface/ansible/documentation.ts';
import { rememberingFiles } from '../../../../parsers/remember.ts';
import { yamlText } from '../../../../parsers/yaml-tree.ts';
import { once, parsing, readListed } from '../../../interface/package.ts';
import type { Tree } from '../../../sources/tree.ts';
import coreFragments from './core-fragments.json' with { type: 'json' };
import { CORE, layoutOf, type Layout } from './layout.ts';

/** The files of another collection, or of `ansible.builtin`. `constraint` is the range that the manifest asks for, or `*`. */
export type FilesOf = (name: string, constraint: string) => Promise<Tree | undefined>;

type Fragment = (section: string) => Mapping | undefined;

const MAX_REDIRECTS = 10;
const CORE_FRAGMENTS = new Map(Object.entries(coreFragments as Record<string, Record<string, Mapping>>));
const readFragmentFile = rememberingFiles((text) => readDocumentedFile('.py', text, true), 3_000_000);

/** The reader throws for a fragment that cannot be had. `section` is the one to take where the name picks none. */
export function fragmentReader(own: Layout, filesOf: FilesOf): (name: string, section: string) => Promise<Mapping> {
  const collection = once(async (name): Promise<Layout> => {
    if (name === own.name) return own;
    const constraint = own.dependencies.find((dependency) => dependency.name === name)?.constraint ?? '*';
    const needed = `Some of its options are described in ${name}${constraint === '*' ? '' : ` ${constraint}`}`;
    const tree = await filesOf(name, constraint);
    if (!tree) throw new RelnotesError('not-found', `${needed}, whose files were not found.`);
    const layout = await layoutOf(tree);
    const range = parseConstraint('collection', constraint);
    if (range && layout.version && !allows(range, layout.version)) {
      throw new RelnotesError('not-found', `${needed}, but the copy that was found is ${layout.version}.`);
    }
    return layout;
  });

  const fragmentAt = once(async (fullName): Promise<Fragment | string | undefined> => {
    const [namespace, collectionName, ...rest] = fullName.split('.');
    const [owner, name] = [`${namespace}.${collectionName}`, rest.join('.')];
    // Every version of a collection gets the same facts, so a change in core never shows as the collection's.
    const shipped = owner === CORE && own.name !== CORE ? CORE_FRAGMENTS.get(rest[0] ?? '') : undefined;
    if (shipped) return rest.length === 1 ? (section) => shipped[section] : undefined;
    if (!name) return undefined;
    const layout = await collection(owner);
    const redirect = yamlText(await layout.runtime(), 'plugin_routing', 'doc_fragments', name, 'redirect');
    if (redirect) return redirect;
    const fragments = await layout.plugins('doc_fragments');
    // Ansible takes `a.b` for the fragment `b`, where `a` is a fragment beside it and not a folder.
    const files =
      fragments.get(name) ??
      (owner !== CORE && fragments.has(rest[0] ?? '') ? fragments.get(rest.slice(1).join('.')) : []);
    const file = files?.find((each) => each.endsWith('.py'));
    if (!file) return undefined;
    const text = await readListed(layout.tree, file);
    const read = parsing(`${file} of ${owner}`, () => readFragmentFile(text));
    return (section) => parsing(`${file} of ${owner}`, () => read.section(section));
  });

  async function find(name: string): Promise<Fragment | undefined> {
    let found: Fragment | string | undefined = name;
    for (let hop = 0; typeof found === 'string' && hop < MAX_REDIRECTS; hop++) {
      found = await fragmentAt(
        found.split('.').length < 3 ? `${CORE}.${found}` : found.replace(/^ansible\.legacy\./, `${CORE}.`),
      );
    }
    return typeof found === 'string' ? undefined : found;
  }

  return async (name, section) => {
    const whole = await find(name);
    // Without its last part, a full name would be no name.
    const dot = name.split('.').length === 3 ? -1 : name.lastIndexOf('.');
    const picked = whole || dot < 0 ? section : name.slice(dot + 1).toUpperCase();
    const fragment = whole ?? (dot < 0 ? undefined : await find(name.slice(0, dot)));
    const mapping = fragment?.(picked);
    if (!mapping) throw new RelnotesError('not-found', `Its documentation fragment ${name} was not found.`);
    return mapping;
  };
}
