/** Each `terragrunt.hcl` as the Terraform files that it amounts to: a module call, a backend, and what it generates. */

import { groupBy } from '../../grouping.ts';
import type { Option, Site, Unread } from '../model.ts';
import { folderOf, nameOf } from '../paths.ts';
import { isConstraint } from '../reportable.ts';
import { isLocalModule } from '../terraform/addresses.ts';
import type { HclFile, HclItem } from '../terraform/hcl.ts';
import { emptyFile, scanTerraformFile, type ModuleCall, type TerraformFile } from '../terraform/scan.ts';
import { fromTop, isAbsolute, loadConfig, relative, resolve, type Config, type Host } from './config.ts';
import { isMapping, valueAt, type Field, type Mapping, type Value } from './values.ts';

export interface UnitHost extends Host {
  readHcl(text: string): HclFile;
  /** Whether Terraform would read variables from a file in this folder. */
  hasVariableFiles(folder: string): boolean;
  hasTerraformFiles(folder: string): boolean;
}

const GENERATES_UNKNOWN = 'What it generates is known only at run time.';

export function isUnitFile(file: string): boolean {
  return nameOf(file) === 'terragrunt.hcl';
}

export async function scanUnits(files: string[], host: UnitHost): Promise<TerraformFile[]> {
  const configs = new Map<string, Config>();
  for (const file of files) {
    const config = await loadConfig(host, file);
    if (config) configs.set(file, config);
  }
  // A file that others include is written for their folders, not for its own.
  const included = new Set([...configs.values()].flatMap((config) => config.included));
  const units = [...configs].filter(([file]) => !included.has(file));

  const scans: TerraformFile[] = [];
  const reads: (Option & { folder: string })[] = [];
  for (const [file, config] of units) {
    scans.push(await scanUnit(file, config, host), ...(await generatedFiles(file, config.top, host)));
    reads.push(...(await outputsRead(file, config, host)));
  }
  const byFolder = groupBy(reads, ({ folder }) => [folder]);
  for (const { file, calls } of scans) {
    const read = byFolder.get(folderOf(file)) ?? [];
    for (const call of calls) if (call.terragrunt) call.options.push(...read);
  }
  return scans;
}

async function scanUnit(file: string, { top, unread }: Config, host: UnitHost): Promise<TerraformFile> {
  const scan = { ...emptyFile(file), unread: [...unread] };
  const call = await callOf(file, top, host, scan.unread);
  if (call) scan.calls.push(call);
  else if (!top.open && !top.fields.has('generate') && !host.hasTerraformFiles(folderOf(file)))
    scan.unread.push({ file, reason: 'It gives Terragrunt no source, and its folder has no Terraform files.' });

  const state = top.fields.get('remote_state');
  const backend = await valueAt(top, 'remote_state', 'backend');
  if (state && typeof backend === 'string') {
    const config = await valueAt(top, 'remote_state', 'config');
    scan.platformUses.push({ type: 'backend', name: backend, ...siteOf(state), ...argumentsIn(config, file) });
  }
  const generated = top.fields.get('generate');
  const blocks = await generated?.value();
  if (state && typeof backend !== 'string')
    scan.unread.push({ ...siteOf(state), reason: 'Its backend is known only at run time.' });
  if (generated && (!isMapping(blocks) || blocks.open) && !top.open)
    scan.unread.push({ ...siteOf(generated), reason: GENERATES_UNKNOWN });
  const required = top.fields.get('terraform_version_constraint');
  const constraint = await required?.value();
  if (required && typeof constraint === 'string' && isConstraint(constraint))
    scan.requires.push({ ...siteOf(required), name: 'terraform', constraint });
  return scan;
}

/** Undefined where the unit runs the Terraform files in its own folder. */
async function callOf(file: string, top: Mapping, host: UnitHost, unread: Unread[]): Promise<ModuleCall | undefined> {
  const settings = await valueAt(top, 'terraform');
  const field = isMapping(settings) ? settings.fields.get('source') : undefined;
  if (!field) return undefined;
  const folder = folderOf(file);
  const written = await field.value();
  const { source, version } = typeof written === 'string' ? addressOf(written, folder, host) : {};
  const ownLine = (each: Site | undefined): number | undefined => (each?.file === file ? each.line : undefined);
  const line = ownLine(field) ?? ownLine(top.fields.get('include')) ?? 1;

  const { options, open } = argumentsIn(await valueAt(top, 'inputs'), file);
  if (open && !top.open && source !== undefined && !isLocalModule(source)) {
    const site = siteOf(top.fields.get('inputs') ?? field);
    unread.push({ ...site, reason: 'Some of its inputs are known only at run time.' });
  }
  const hasMore = host.hasVariableFiles(folder) || (await passesVariables(await valueAt(settings, 'extra_arguments')));
  return {
    type: 'module',
    name: nameOf(folder) || 'root',
    file,
    line,
    options,
    open: open ?? (hasMore || undefined),
    source: source && `"${source}"`,
    version: version && `"${version}"`,
    versionAt: siteOf(field),
    terragrunt: true,
  };
}

async function passesVariables(blocks: Value): Promise<boolean> {
  for (const block of isMapping(blocks) ? blocks.fields.values() : []) {
    const inside = block.options();
    if (inside.some(({ path, values }) => /var_files|TF_VAR_/.test(path) || values?.join().includes('-var')))
      return true;
  }
  return false;
}

/** As a `module` block would have it. */
function addressOf(written: string, folder: string, host: Host): { source?: string; version?: string } {
  const [, registry, name, query] = /^tfr:\/\/([^/]*)\/([^?]*)\??(.*)/.exec(written) ?? [];
  if (name !== undefined) {
    const source = `${registry ? `${registry}/` : ''}${name}`;
    return { source, version: new URLSearchParams(query).get('version') ?? undefined };
  }
  if (!isAbsolute(written) && !isLocalModule(written.replace('//', '/'))) return { source: written };
  return { source: `./${relative(fromTop(host, folder), fromTop(host, resolve(host, folder, written)))}` };
}

function argumentsIn(value: Value, unitFile: string): { options: Option[]; open?: true } {
  const options = isMapping(value) ? [...value.fields.values()].flatMap((field) => field.options()) : [];
  return {
    options: options.map((option) => (option.file === unitFile ? option : { ...option, shared: true })),
    open: (isMapping(value) ? value.open : value !== null) || undefined,
  };
}

/** What the unit reads from the modules of the units in `folder`. */
async function outputsRead(
  file: string,
  { top, included }: Config,
  host: Host,
): Promise<(Option & { folder: string })[]> {
  const reads: (Option & { folder: string })[] = [];
  for (const each of [file, ...included]) {
    for (const { steps, line } of (await host.hcl(each))?.traversals ?? []) {
      const [root, name = '', part, ...rest] = steps;
      if (root !== 'dependency' || part !== 'outputs' || rest.length === 0) continue;
      const path = await valueAt(top, 'dependency', name, 'config_path');
      if (typeof path !== 'string') continue;
      reads.push({ file: each, line, path: rest.join('.'), read: true, folder: resolve(host, folderOf(file), path) });
    }
  }
  return reads;
}

async function generatedFiles(unitFile: string, top: Mapping, host: UnitHost): Promise<TerraformFile[]> {
  const blocks = await valueAt(top, 'generate');
  const folder = folderOf(unitFile);
  const scans: TerraformFile[] = [];
  for (const field of isMapping(blocks) ? blocks.fields.values() : []) {
    const block = await field.value();
    const path = await valueAt(block, 'path');
    if (typeof path === 'string' && !/\.(?:tf|tofu)$/.test(path)) continue;
    if ((await valueAt(block, 'disable')) === 'true') continue;
    const contents = isMapping(block) ? block.fields.get('contents') : undefined;
    const scan = contents && (await scanContents(contents, host));
    const unread = [{ ...siteOf(field), reason: GENERATES_UNKNOWN }];
    scans.push({ ...(scan ?? { ...emptyFile(field.file), unread }), folder });
  }
  return scans;
}

async function scanContents(contents: Field, host: UnitHost): Promise<TerraformFile | undefined> {
  const path = await contents.path?.();
  const whole = path ? await host.hcl(path) : undefined;
  if (path && whole) return scanTerraformFile(path, '', () => whole);

  const isInString = (before: string): boolean =>
    before.slice(before.lastIndexOf('\n') + 1).split('"').length % 2 === 0;
  const written = await contents.partial?.((before) => (isInString(before) ? '${local.unknown}' : 'local.unknown'));
  const hcl = written && host.readHcl(written.text);
  if (!hcl || hcl.errorLine !== undefined) return undefined;

  // Its offsets are not those of the file, so it gets no spans.
  const lineOf = (line: number): number => contents.line + (written.isHeredoc ? line : 0);
  const moved = ({ name, labels, line, expression, text, form, items }: HclItem): HclItem => {
    return { name, labels, line: lineOf(line), expression, text, form, items: items.map(moved) };
  };
  return scanTerraformFile(contents.file, written.text, () => ({
    items: hcl.items.map(moved),
    traversals: hcl.traversals.map(({ steps, line }) => ({ steps, line: lineOf(line) })),
    functions: hcl.functions.map(({ name, line }) => ({ name, line: lineOf(line) })),
  }));
}

function siteOf({ file, line }: Site): Site {
  return { file, line };
}
