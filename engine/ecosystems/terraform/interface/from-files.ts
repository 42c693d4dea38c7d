/** The interface of a module, and that of a provider from its pages or its schema. */

import { readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { RelnotesError } from '../../../../parsers/errors.ts';
import type { PackageInterface, SubjectRef } from '../../../../parsers/interface/model.ts';
import { moduleFileNames, moduleSubject, readModuleFile } from '../../../../parsers/interface/terraform/module.ts';
import { pageSubject } from '../../../../parsers/interface/terraform/page.ts';
import { readSchemas, schemaSubject, type ProviderSchema } from '../../../../parsers/interface/terraform/schema.ts';
import { LIMITS, MEGABYTE } from '../../../../parsers/limits.ts';
import { nameOf } from '../../../../parsers/project/paths.ts';
import { lazyInterface, once, parsing, readListed, withListings } from '../../../interface/package.ts';
import { loadHclReader } from '../../../project/load-hcl.ts';
import { pathIn, type Tree } from '../../../sources/tree.ts';
import { readFailure, systemCode } from '../../../text-file.ts';

/** These are no part of what a module offers, though one can be asked for by name. */
const NOT_OFFERED = /^(?:\.|(?:examples?|tests?|fixtures|docs|node_modules|vendor)$)/;
const MAX_MODULE_DEPTH = 5;

const PAGE_FOLDERS: ReadonlyMap<string, string[]> = new Map([
  ['provider', ['docs', 'website/docs']],
  ['resource', ['docs/resources', 'website/docs/r']],
  ['data', ['docs/data-sources', 'website/docs/d']],
  ['ephemeral', ['docs/ephemeral-resources', 'website/docs/ephemeral-resources']],
]);
const PAGE = /^([\w-]+)(?:\.html)?\.(?:md|markdown)$/;

/** Undefined where the files hold no module. A subject's name is its folder. */
export async function moduleInterface(files: Tree): Promise<PackageInterface | undefined> {
  const tree = withListings(files);
  const filesIn = async (folder: string): Promise<string[]> =>
    moduleFileNames((await tree.list(folder)).filter((entry) => !entry.folder).map(({ name }) => name));

  async function* modules(folder: string, depth: number): AsyncGenerator<SubjectRef> {
    if ((await filesIn(folder)).length > 0) yield { type: 'module', name: folder };
    for (const entry of depth < MAX_MODULE_DEPTH ? await tree.list(folder) : []) {
      if (entry.folder && !NOT_OFFERED.test(entry.name)) yield* modules(pathIn(folder, entry.name), depth + 1);
    }
  }

  if ((await modules('', 0).next()).done) return undefined;
  return lazyInterface({
    certainty: 'exact',
    isDocumented: async () => true,
    async subjects() {
      const refs: SubjectRef[] = [];
      for await (const ref of modules('', 0)) refs.push(ref);
      return refs;
    },
    async subject({ type, name }) {
      const folder = name
        .split('/')
        .filter((step) => step !== '' && step !== '.')
        .join('/');
      const names = type === 'module' ? await filesIn(folder) : [];
      if (names.length === 0) return { status: 'absent' };
      const readHcl = await loadHclReader();
      const read = names.map(async (each) => {
        const file = pathIn(folder, each);
        const text = await readListed(tree, file);
        return parsing(file, () => readModuleFile(each, text, readHcl));
      });
      return { status: 'found', subject: moduleSubject(folder, await Promise.all(read)) };
    },
  });
}

/** Undefined where the files hold no page of a resource or data source. `provider` is such as `hashicorp/aws`. */
export async function providerDocsInterface(tree: Tree, provider: string): Promise<PackageInterface | undefined> {
  // The types of `google-beta` start with `google_`.
  const prefix = nameOf(provider).replace(/-beta$/, '');
  const pages = once(async (type) => {
    const found = new Map<string, string>();
    for (const folder of PAGE_FOLDERS.get(type) ?? []) {
      for (const { name } of await tree.list(folder)) {
        const stem = PAGE.exec(name)?.[1];
        if (!stem || (type === 'provider' && stem !== 'index')) continue;
        const typeName = type === 'provider' ? prefix : stem.startsWith(`${prefix}_`) ? stem : `${prefix}_${stem}`;
        // Beside `website/docs`, `docs` is most often the guide for contributors.
        found.set(typeName, pathIn(folder, name));
      }
    }
    return found;
  });

  if ((await pages('resource')).size === 0 && (await pages('data')).size === 0) return undefined;
  return lazyInterface({
    certainty: 'inferred',
    isDocumented: async () => true,
    async subjects() {
      const refs: SubjectRef[] = [];
      for (const type of PAGE_FOLDERS.keys()) for (const name of (await pages(type)).keys()) refs.push({ type, name });
      return refs;
    },
    async subject({ type, name }) {
      const ofType = await pages(type);
      const file = ofType.get(type === 'provider' ? prefix : name) ?? ofType.get(name.replace(/^[^_]+/, () => prefix));
      if (!file) return type === 'provider' ? { status: 'undocumented', file: 'docs' } : { status: 'absent' };
      const text = await readListed(tree, file);
      const subject = parsing(file, () => pageSubject({ type, name }, file, text));
      return subject ? { status: 'found', subject } : { status: 'undocumented', file };
    },
  });
}

/** Each provider in a file from `terraform providers schema -json`, which may be gzipped. Throws for any other file. */
export async function readSchemaFile(file: string): Promise<Map<string, PackageInterface>> {
  const tooLarge = new RelnotesError('too-large', `${file} is over the limit of ${LIMITS.archiveBytes / MEGABYTE} MB.`);
  let bytes: Buffer;
  try {
    const info = await stat(file);
    if (!info.isFile()) throw new RelnotesError('unreadable', `${file} is not a regular file.`);
    if (info.size > LIMITS.archiveBytes) throw tooLarge;
    bytes = await readFile(file);
    if (file.endsWith('.gz')) bytes = await promisify(gunzip)(bytes, { maxOutputLength: LIMITS.archiveBytes });
  } catch (error) {
    throw systemCode(error) === 'ERR_BUFFER_TOO_LARGE' ? tooLarge : readFailure(error, file);
  }
  const schemas = parsing(file, () => readSchemas(legacyHookDecode(bytes, 'utf-8')));
  return new Map([...schemas].map(([name, schema]) => [name, schemaInterface(schema, path.basename(file))]));
}

function schemaInterface(schema: ProviderSchema, file: string): PackageInterface {
  return lazyInterface({
    certainty: 'exact',
    isDocumented: async () => true,
    subjects: async () => [...schema].flatMap(([type, named]) => Object.keys(named).map((name) => ({ type, name }))),
    async subject(ref) {
      const named = schema.get(ref.type) ?? {};
      // A project may give a provider any local name.
      const name = ref.type === 'provider' ? (Object.keys(named)[0] ?? '') : ref.name;
      if (!Object.hasOwn(named, name)) return { status: 'absent' };
      return { status: 'found', subject: parsing(file, () => schemaSubject(ref, file, named[name])) };
    },
  });
}
