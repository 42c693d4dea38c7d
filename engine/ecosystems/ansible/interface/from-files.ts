/** The interface of a collection, of ansible-core, or of a lone role. */

import { withArgumentSpec, type ArgumentSpec } from '../../../../parsers/interface/ansible/argument-spec.ts';
import {
  fragmentNames,
  mappingOf,
  pluginSubject,
  readDocumentedFile,
  withFragments,
  yamlMapping,
  type Mapping,
} from '../../../../parsers/interface/ansible/documentation.ts';
import { roleSubject } from '../../../../parsers/interface/ansible/role.ts';
import { checkLength } from '../../../../parsers/interface/limits.ts';
import type { PackageInterface, Subject, SubjectLookup, SubjectRef } from '../../../../parsers/interface/model.ts';
import { rememberingFiles, rememberingLast } from '../../../../parsers/remember.ts';
import { yamlText } from '../../../../parsers/yaml-tree.ts';
import { unlessFailed } from '../../../failure.ts';
import { lazyInterface, parsing, readListed } from '../../../interface/package.ts';
import { pathIn, type Tree } from '../../../sources/tree.ts';
import { fragmentReader, type FilesOf } from './fragments.ts';
import { CORE, layoutOf, type Layout } from './layout.ts';

type FragmentReader = ReturnType<typeof fragmentReader>;

const PLUGIN_TYPES =
  'modules become cache callback cliconf connection filter httpapi inventory lookup netconf shell strategy test vars'.split(
    ' ',
  );
/** One file may define many of these, under names that only its code holds. */
const JINJA_TYPES = ['filter', 'test'];
/** Jinja's own filters and tests, which core offers under its name too. */
const JINJA_BUILT_INS = new Set(
  `abs attr batch boolean callable capitalize center count d default defined dictsort divisibleby e eq equalto escape
  escaped even false filesizeformat filter first float forceescape format ge greaterthan groupby gt in indent int integer
  items iterable join last le length lessthan list lower lt map mapping max min ne none number odd pprint random reject
  rejectattr replace reverse round safe sameas select selectattr sequence slice sort string striptags sum test title
  tojson trim true truncate undefined unique upper urlencode urlize wordcount wordwrap xmlattr`.split(/\s+/),
);
/** Their action plugins take any name as a variable, which no documentation can say. */
const OPEN_CORE_MODULES = ['add_host', 'set_fact', 'include_role', 'import_role', 'include_tasks', 'import_tasks'];

/** Undefined where the files hold no plugin or role at all. A lone role is listed as `''`, and answers to any name. */
export async function ansibleInterface(files: Tree, filesOf: FilesOf): Promise<PackageInterface | undefined> {
  const layout = await layoutOf(files);
  const { tree } = layout;
  const folders = new Set((await tree.list('')).filter((entry) => entry.folder).map(({ name }) => name));
  const isRole = !layout.name && (folders.has('tasks') || folders.has('defaults'));
  if (!isRole && !folders.has('plugins') && !folders.has('roles')) return undefined;
  const readFragment = fragmentReader(layout, filesOf);

  async function roles(): Promise<string[]> {
    return isRole ? [''] : (await tree.list('roles')).filter((entry) => entry.folder).map(({ name }) => name);
  }

  async function subjects(types = [...PLUGIN_TYPES, 'role']): Promise<SubjectRef[]> {
    const refs: SubjectRef[] = [];
    for (const type of types) {
      for (const name of type === 'role' ? await roles() : await pluginNames(layout, type)) refs.push({ type, name });
    }
    return refs;
  }

  const whole: PackageInterface = lazyInterface({
    certainty: 'exact',
    subjects: () => subjects(),
    async isDocumented() {
      for (const type of [...PLUGIN_TYPES, 'role']) {
        for (const ref of await subjects([type])) if ((await whole.subject(ref)).status !== 'undocumented') return true;
      }
      return false;
    },
    async subject({ type, name }) {
      if (PLUGIN_TYPES.includes(type)) return readPlugin(layout, readFragment, { type, name });
      if (type !== 'role') return { status: 'undocumented', file: 'meta/runtime.yml' };
      if (!isRole && !(await roles()).includes(name)) return { status: 'absent' };
      return readRole(tree, isRole ? '' : `roles/${name}`, name);
    },
  });
  return whole;
}

async function pluginNames(layout: Layout, type: string): Promise<string[]> {
  const plugins = [...(await layout.plugins(type))];
  if (!JINJA_TYPES.includes(type)) return plugins.map(([name]) => name);
  const names: string[] = [];
  for (const [name, [file = '', ...others]] of plugins) {
    // A file that cannot be read is listed, so that it is reported.
    const code = others.length === 0 && file.endsWith('.py') ? await unlessFailed(() => layout.tree.read(file)) : '';
    if (!code || code.includes('DOCUMENTATION')) names.push(name);
  }
  return names;
}

async function readPlugin(layout: Layout, readFragment: FragmentReader, ref: SubjectRef): Promise<SubjectLookup> {
  const documented = await readDocumentation(layout, readFragment, ref);
  if (!documented) {
    const file = await fileThatDefines(layout, ref);
    return file ? { status: 'undocumented', file } : { status: 'absent' };
  }
  const { subject, spec } = documented;
  if (ref.type !== 'modules') return { status: 'found', subject };
  const isOpen = layout.name === CORE && OPEN_CORE_MODULES.includes(ref.name);
  return { status: 'found', subject: asModule(subject, spec, isOpen, await hasActionPlugin(layout, ref.name)) };
}

/** Impact runs again at each save. Files that have not changed then give the same objects, with no parsing. */
const readPythonFile = rememberingFiles((text) => readDocumentedFile('.py', text), 20_000_000);

const asModule = rememberingLast(
  (subject: Subject, spec: ArgumentSpec | undefined, isOpen: boolean, hasAction: boolean): Subject => ({
    ...subject,
    ...(spec && { options: withArgumentSpec(subject.options, spec) }),
    ...(isOpen && { open: true, freeForm: true }),
    ...(hasAction && { actionPlugin: true }),
  }),
);

/** `sections` are those of the fragments that `own` names, in order, then any that describe what is returned. */
const describe = rememberingLast((own: Mapping, file: string, type: string, name: string, ...sections: Mapping[]) => {
  const names = fragmentNames(own);
  const fragments = sections.slice(0, names.length);
  const returned: Mapping = Object.assign({}, ...sections.slice(names.length));
  const subject = pluginSubject({ type, name }, file, withFragments(own, fragments), returned);
  const optionsOf = (section?: Mapping): Mapping => mappingOf(section?.options) ?? {};
  const shared = names
    .flatMap((fragment, at) => Object.keys(optionsOf(fragments[at])).map((option) => [option, fragment] as const))
    .filter(([option]) => !Object.hasOwn(optionsOf(own), option));
  if (shared.length > 0) subject.fragments = Object.fromEntries(shared.toReversed());
  return subject;
});

/** A plugin as `ansible-doc` shows it, and the argument spec beside its documentation. */
export async function readDocumentation(
  layout: Layout,
  readFragment: FragmentReader,
  ref: SubjectRef,
): Promise<{ subject: Subject; spec?: ArgumentSpec } | undefined> {
  const files = (await layout.plugins(ref.type)).get(ref.name) ?? [];
  let spec: ArgumentSpec | undefined;
  for (const file of files.filter((each) => /\.(?:py|ya?ml)$/.test(each)).toSorted()) {
    const text = await readListed(layout.tree, file);
    const read = parsing(file, () => (file.endsWith('.py') ? readPythonFile(text) : readDocumentedFile(file, text)));
    spec ??= read.spec;
    const own = parsing(file, () => read.section('DOCUMENTATION'));
    if (!own || Object.keys(own).length === 0) continue;
    const fragmentsOf = (section: Mapping | undefined, name: string): Promise<Mapping[]> =>
      Promise.all(fragmentNames(section).map((fragment) => readFragment(fragment, name)));
    const fragments = await fragmentsOf(own, 'DOCUMENTATION');
    // Return values that cannot be read are not known, which leaves the options as sure as they are.
    const returned = await unlessFailed(async (): Promise<Mapping[]> => {
      const section = read.section('RETURN');
      return section ? [...(await fragmentsOf(section, 'RETURN')).toReversed(), section] : [];
    });
    const subject = parsing(file, () => describe(own, file, ref.type, ref.name, ...fragments, ...(returned ?? [])));
    return { subject, spec };
  }
  return undefined;
}

async function fileThatDefines(layout: Layout, { type, name }: SubjectRef): Promise<string | undefined> {
  const plugins = await layout.plugins(type);
  const own = plugins.get(name) ?? (type === 'modules' ? (await layout.plugins('action')).get(name) : undefined);
  if (own || !JINJA_TYPES.includes(type)) return own?.[0];
  if (layout.name === CORE && JINJA_BUILT_INS.has(name)) return `plugins/${type}`;
  for (const file of [...plugins.values()].flat().filter((each) => each.endsWith('.py'))) {
    const code = await readListed(layout.tree, file);
    const forms = [`'${name}'`, `"${name}"`, `def ${name}(`, ` ${name}=`];
    if (code === '' || forms.some((form) => code.includes(form))) return file;
  }
  return undefined;
}

async function hasActionPlugin(layout: Layout, name: string): Promise<boolean> {
  if ((await layout.plugins('action')).has(name)) return true;
  if (layout.name === CORE) return false;
  const runtime = await layout.runtime();
  const routed = yamlText(runtime, 'plugin_routing', 'action', name, 'redirect');
  return Boolean(routed ?? yamlText(runtime, 'plugin_routing', 'modules', name, 'action_plugin'));
}

async function readRole(tree: Tree, root: string, name: string): Promise<SubjectLookup> {
  const yamlFiles = async (folder: string, stem: string): Promise<string[]> =>
    (await tree.list(pathIn(root, folder)))
      .filter((entry) => !entry.folder && new RegExp(`^${stem}(?:\\.ya?ml|\\.json)?$`).test(entry.name))
      .map((entry) => pathIn(root, `${folder}/${entry.name}`))
      .toSorted();
  const read = async (file: string): Promise<Mapping> => {
    const text = await readListed(tree, file);
    return parsing(file, () => {
      checkLength(text);
      return yamlMapping(text);
    });
  };
  const [meta] = await yamlFiles('meta', '(?:argument_specs|main)');
  const defaults = [...(await yamlFiles('defaults', 'main')), ...(await yamlFiles('defaults/main', '[^.]+'))];
  const variables: Mapping = Object.assign({}, ...(await Promise.all(defaults.map(read))));
  const said = meta ? await read(meta) : {};
  const file = (said.argument_specs ? meta : defaults[0]) ?? root;
  const subject = roleSubject(name, file, said, variables);
  return subject ? { status: 'found', subject } : { status: 'undocumented', file };
}
