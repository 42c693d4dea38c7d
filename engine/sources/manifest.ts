import { isCollectionName } from '../../parsers/galaxy-address.ts';
import { parseYaml, yamlAt, yamlText } from '../../parsers/yaml-tree.ts';
import { unlessFailed } from '../failure.ts';
import type { Tree } from './tree.ts';

/** What a package says about itself. */
export interface Manifest {
  name: string;
  version?: string;
  /** Whether `version` was published. A source checkout's `galaxy.yml` often names the next one. */
  published: boolean;
  upstream?: string;
}

export const COLLECTION_MANIFESTS = ['MANIFEST.json', 'galaxy.yml'];

const PROVIDER_MODULE = /^module\s+github\.com\/([\w-]+)\/terraform-provider-([\w-]+)/m;

/**
 * Undefined where the tree is no collection or provider. A manifest that cannot be read counts as none.
 * `isListed` saves asking a remote tree for files that it does not have.
 */
export async function readManifest(
  tree: Tree,
  isListed: (file: string) => boolean = () => true,
): Promise<Manifest | undefined> {
  for (const file of [...COLLECTION_MANIFESTS, 'go.mod'].filter(isListed)) {
    const manifest = await unlessFailed(async () => {
      const text = await tree.read(file);
      return text && (file === 'go.mod' ? providerManifest(text) : collectionManifest(text));
    });
    if (manifest) return manifest;
  }
  return undefined;
}

const NAME_FIELDS = [
  ['package.json', /^\s{0,4}"name":\s*"([^"]+)"|^\{\s*"name":\s*"([^"]+)"/m],
  ['Chart.yaml', /^name: *["']?([\w.-]+)/m],
  ['Cargo.toml', /^name *= *"([^"]+)"/m],
  ['pyproject.toml', /^name *= *["']([^"']+)["']/m],
] as const;

/** The names that the manifests of other ecosystems give a package, for recognising its tags. */
export async function manifestNames(tree: Tree): Promise<string[]> {
  const listed = new Set((await tree.list('')).map(({ name }) => name));
  const names: string[] = [];
  for (const [file, field] of NAME_FIELDS.filter(([each]) => listed.has(each))) {
    const text = await unlessFailed(() => tree.read(file));
    const name = field
      .exec(text ?? '')
      ?.slice(1)
      .find(Boolean);
    if (name) names.push(name, name.replace(/^@[^/]*\//, ''));
  }
  return names;
}

/** `MANIFEST.json` is YAML too, with the fields of `galaxy.yml` under one key. */
function collectionManifest(text: string): Manifest | undefined {
  const [root] = parseYaml(text);
  const built = yamlAt(root, 'collection_info');
  const fields = built ?? root;
  const name = `${yamlText(fields, 'namespace') ?? ''}.${yamlText(fields, 'name') ?? ''}`;
  if (!isCollectionName(name)) return undefined;
  const version = /^\d\S*$/.exec(yamlText(fields, 'version') ?? '')?.[0];
  return { name, version, published: built !== undefined, upstream: `galaxy:${name}` };
}

function providerManifest(text: string): Manifest | undefined {
  const name = PROVIDER_MODULE.exec(text)?.slice(1).join('/').toLowerCase();
  return name ? { name, published: false, upstream: `terraform:${name}` } : undefined;
}
