/** What one Terraform or OpenTofu file declares and uses. `link.ts` puts the files of a project together. */

import type { Option, Site, Span, ToolRequirement, Unread, Use } from '../model.ts';
import { nameOf } from '../paths.ts';
import { isConstraint, isPlainName } from '../reportable.ts';
import { readHclJson } from './hcl-json.ts';
import { itemNamed, unreadIn, type HclFile, type HclItem } from './hcl.ts';
import { readModuleManifest, type DownloadedModule } from './module-manifest.ts';
import { optionsOf } from './options.ts';
import { platformUsesIn } from './platform-uses.ts';

/** `address` is how expressions name it: `aws_instance.web`, `data.aws_ami.base`, `module.network`. */
export interface Block extends Use {
  address: string;
  /** The local name of its provider. */
  provider: string;
  /** It has `count` or `for_each`, so there may be none of it. */
  conditional?: boolean;
}

/** `source` and `version` are expressions, as written. */
export interface ModuleCall extends Use {
  source?: string;
  version?: string;
  /** Where the version is written, if that is not at the call. */
  versionAt?: Site;
  /** Terragrunt makes the call, and passes its arguments in the environment. */
  terragrunt?: true;
}

export interface TerraformFile {
  file: string;
  /** The module that it is part of, where Terragrunt puts it into another folder than its own. */
  folder?: string;
  requires: ToolRequirement[];
  /** From `required_providers`, and from the `version` of a `provider` block. */
  providers: (Site & { localName: string; source?: string; constraint?: string })[];
  blocks: Block[];
  calls: ModuleCall[];
  /** Of Terraform itself: backends, provisioners and functions. */
  platformUses: Use[];
  reads: (Option & { address: string })[];
  /** Expressions by name: `var.region` (its default) and `local.zone`. */
  constants: [string, string][];
  locked: (Site & { source: string; version: string })[];
  downloaded: DownloadedModule[];
  unread: Unread[];
}

export const MODULE_MANIFEST = '.terraform/modules/modules.json';
const LOCK_FILE = '.terraform.lock.hcl';

const FOR_IN = /\bfor (?:\w{1,80}, ?)?(\w{1,80}) in ([\w.-]+)/g;
const RESOURCE_BLOCKS = ['resource', 'data', 'ephemeral'];

export function isTerraformFile(file: string): boolean {
  const name = nameOf(file);
  return /^[^.].*\.(?:tf|tofu)(?:\.json)?$/.test(name) || name === LOCK_FILE || file.endsWith(MODULE_MANIFEST);
}

export function emptyFile(file: string): TerraformFile {
  return {
    file,
    requires: [],
    providers: [],
    blocks: [],
    calls: [],
    platformUses: [],
    reads: [],
    constants: [],
    locked: [],
    downloaded: [],
    unread: [],
  };
}

/** Throws a `RelnotesError` where nothing can be read. */
export function scanTerraformFile(file: string, text: string, readHcl: (text: string) => HclFile): TerraformFile {
  if (file.endsWith(MODULE_MANIFEST)) return { ...emptyFile(file), downloaded: readModuleManifest(text) };

  const hcl = file.endsWith('.json') ? readHclJson(text) : readHcl(text);
  const scan = { ...emptyFile(file), platformUses: platformUsesIn(file, hcl), unread: unreadIn(file, hcl) };
  // A `check` block can hold a data source of its own.
  for (const item of hcl.items.flatMap((top) => (top.name === 'check' ? top.items : [top]))) addItem(scan, item);
  const aliases = new Map(hcl.items.map((item) => [item, aliasesIn(item)]));
  for (const item of hcl.items) addIgnoredChanges(scan, item);
  for (const { steps, line, span, within } of hcl.traversals) {
    const length = steps[0] === 'each' ? 2 : 1;
    const aliased = within && aliases.get(within)?.get(steps.slice(0, length).join('.'));
    addRead(scan, aliased ? [...aliased.split('.'), ...steps.slice(length)] : steps, line, span);
  }
  return scan;
}

function addItem(scan: TerraformFile, item: HclItem): void {
  const { file } = scan;
  const { name: type, line } = item;
  const [name = '', label = ''] = item.labels;
  const version = itemNamed(item, 'version');
  const shape: Use['shape'] = item.valueSpan && { style: item.form ? 'hcl' : 'flow', ...item.valueSpan };
  const nameSpan = item.labelSpans?.[0];
  if (RESOURCE_BLOCKS.includes(type)) {
    const provider = /[\w-]+/.exec(itemNamed(item, 'provider')?.expression ?? name.replace(/_.*/, ''))?.[0] ?? '';
    const address = addressOf(item);
    const conditional = item.items.some((each) => each.name === 'count' || each.name === 'for_each') || undefined;
    const options = optionsOf(item, file);
    if (label) scan.blocks.push({ type, name, file, line, nameSpan, shape, address, provider, conditional, options });
  } else if (type === 'provider' && nameOf(file) === LOCK_FILE) {
    if (version?.text) scan.locked.push({ file, line: version.line, source: name, version: version.text });
  } else if (type === 'provider') {
    if (version?.text)
      scan.providers.push({ file, line: version.line, localName: name, constraint: constraintOf(version, scan) });
    const options = optionsOf(item, file, ['version', 'alias']);
    scan.blocks.push({ type, name: 'provider', file, line, shape, address: '', provider: name, options });
  } else if (type === 'module') {
    const source = itemNamed(item, 'source')?.expression;
    const options = optionsOf(item, file, ['source', 'version']);
    scan.calls.push({
      type,
      name,
      file,
      line,
      nameSpan,
      shape,
      options,
      source,
      version: version?.expression,
      versionAt: version && { file, line: version.line },
    });
  } else if (type === 'terraform') {
    addSettings(scan, item);
  } else if (type === 'variable' || type === 'locals') {
    for (const { name: key, expression } of item.items) {
      if (expression === undefined) continue;
      if (type === 'locals') scan.constants.push([`local.${key}`, expression]);
      else if (key === 'default') scan.constants.push([`var.${name}`, expression]);
    }
  }
}

function addSettings(scan: TerraformFile, settings: HclItem): void {
  const { file } = scan;
  for (const { name, line, text, items } of settings.items) {
    if (name === 'required_version' && text && isConstraint(text))
      scan.requires.push({ file, line, name: 'terraform', constraint: text });
    if (name !== 'required_providers') continue;
    for (const entry of items) {
      const version = itemNamed(entry, 'version') ?? entry;
      const source = itemNamed(entry, 'source')?.text;
      if (source === undefined || isPlainName(source.replace(/:\d+\//, '/')))
        scan.providers.push({
          file,
          line: version.line,
          localName: entry.name,
          source,
          constraint: constraintOf(version, scan),
        });
      else scan.unread.push({ file, line: entry.line, reason: "This provider's source is not a registry address." });
    }
  }
}

function constraintOf({ text, line }: HclItem, scan: TerraformFile): string | undefined {
  if (!text || isConstraint(text)) return text;
  scan.unread.push({ file: scan.file, line, reason: "This provider's version is not a version or a range." });
  return undefined;
}

function addressOf({ name, labels }: HclItem): string {
  return (name === 'resource' ? labels : [name, ...labels]).join('.');
}

/** The names that stand for something else inside a top-level block: `self`, `each.value`, and those of `for`. */
function aliasesIn(block: HclItem): Map<string, string> {
  const aliases = new Map([['self', addressOf(block)]]);
  const each = itemNamed(block, 'for_each')?.expression;
  if (each && /^[\w.-]+$/.test(each)) aliases.set('each.value', each);
  const items = [block];
  for (const { expression, items: inner } of items) {
    if (expression === undefined) for (const item of inner) items.push(item);
    else if (expression.includes('for'))
      for (const [, name = '', source = ''] of expression.matchAll(FOR_IN)) aliases.set(name, source);
  }
  return aliases;
}

/** `ignore_changes` names arguments of its own resource, and fails on one that is gone. */
function addIgnoredChanges(scan: TerraformFile, block: HclItem): void {
  const lifecycle = block.name === 'resource' ? itemNamed(block, 'lifecycle') : undefined;
  const ignored = lifecycle && itemNamed(lifecycle, 'ignore_changes');
  for (const [index, text] of ignored?.expression?.split('\n').entries() ?? []) {
    const code = text.replace(/(?:#|\/\/).*|(?<=\w)\[[^[\]]*\]|\.\d+/g, '');
    for (const [path] of code.matchAll(/[a-z_][\w.]*/g))
      addRead(scan, [...block.labels, ...path.split('.')], (ignored?.line ?? 0) + index);
  }
}

function addRead(scan: TerraformFile, steps: string[], line: number, span?: Span): void {
  const target = splitReference(steps);
  if (target) scan.reads.push({ file: scan.file, line, ...target, read: true, span });
}

/** What a reference names, and the path inside that. Undefined where it reads no attribute. */
export function splitReference(steps: string[]): { address: string; path: string } | undefined {
  const [root = ''] = steps;
  const length = RESOURCE_BLOCKS.includes(root) ? 3 : 2;
  if (root === 'var' || steps.length <= length) return undefined;
  return { address: steps.slice(0, length).join('.'), path: steps.slice(length).join('.') };
}
