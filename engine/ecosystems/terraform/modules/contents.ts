/** Puts what is inside the called modules under the providers and the platform that it uses. */

import { groupBy } from '../../../../parsers/grouping.ts';
import type { Dependency, Option, Scope, Use } from '../../../../parsers/project/model.ts';
import { joinPath } from '../../../../parsers/project/paths.ts';
import { isLocalModule, moduleAt } from '../../../../parsers/project/terraform/addresses.ts';
import type { RemoteCall, Root } from '../../../../parsers/project/terraform/link.ts';
import type { Block } from '../../../../parsers/project/terraform/scan.ts';
import { cached } from '../../../../parsers/remember.ts';
import { isSourceFailure } from '../../../failure.ts';
import type { Indirect } from '../../../impact/places.ts';
import type { Planner } from '../../../impact/plan.ts';
import { checkpoint } from '../../../task.ts';
import { moduleFinder, type FoundModule } from './find-module.ts';
import { providerName } from './read-module.ts';

export interface Contents {
  roots: Root[];
  /** The project's own calls. */
  calls: RemoteCall[];
  /** Each module, with the project's own calls that bring it in. */
  found: Map<FoundModule, RemoteCall[]>;
  unread: { name: string; reason: string; from: RemoteCall }[];
}

/** A use in the code of a called module. */
export interface InnerUse extends Use, Indirect, Pick<Block, 'conditional'> {
  inside: { name: string; version?: string };
}

/** Modules may call each other in a circle, or fan out without end. */
const MAX_DEPTH = 8;
const MAX_NESTED_CALLS = 500;

const byPlanner = new WeakMap<Planner, Contents>();

/** The plan fills it in, and the evidence reads it. */
export function contentsOf(planner: Planner): Contents {
  return cached(byPlanner, planner, () => ({ roots: [], calls: [], found: new Map(), unread: [] }));
}

export function isInner(use: Use): use is InnerUse {
  return 'inside' in use;
}

export function labelOf({ name, version }: InnerUse['inside']): string {
  return version ? `${name} ${version}` : name;
}

/** Fills in `found` and `unread`. */
export async function readContents(contents: Contents, planner: Planner): Promise<void> {
  const { calls } = contents;
  const find = moduleFinder(planner);
  for (const [done, from] of calls.entries()) {
    await checkpoint(planner.task, { message: 'Reading the called modules', done, total: calls.length });
    const queue = [{ ...from, depth: 0 }];
    for (const { depth, ...remote } of queue) {
      const { name } = moduleAt(remote.call.source ?? '');
      const fail = (reason: string): unknown => contents.unread.push({ name, reason, from });
      if (depth > MAX_DEPTH || queue.length > MAX_NESTED_CALLS) {
        fail('Its calls go too deep.');
        break;
      }
      try {
        const found = await find(remote, depth > 0);
        if (found.parts.length === 0) fail(`${labelOf(found)} has no module in that folder.`);
        contents.found.set(found, [...(contents.found.get(found) ?? []), from]);
        for (const { module, key } of found.parts) {
          for (const call of module.calls) {
            if (call.unknown) fail(`The ${call.unknown} of its module "${call.name}" is known only at run time.`);
            else if (!isLocalModule(call.source ?? ''))
              queue.push({ root: from.root, key: `${remote.key}${key}.${call.name}`, call, depth: depth + 1 });
          }
        }
      } catch (error) {
        if (!isSourceFailure(error)) throw error;
        fail(error.message);
      }
    }
  }
}

/** Adds to the scopes' own lists, which the comparison with a git base holds too. */
export function addInnerUses({ found }: Contents, dependency: Dependency): void {
  for (const [inside, calls] of found) {
    const uses = inside.parts.flatMap(({ module }) =>
      dependency.type === 'platform'
        ? // An empty backend block only leaves room for Terragrunt's, or is ignored.
          module.platformUses.filter(({ type, options }) => type !== 'backend' || options.length > 0)
        : module.blocks.filter(({ provider }) => providerName(module, provider) === dependency.name),
    );
    if (uses.length === 0) continue;
    const inner = uses.map((use) => innerUse(use, inside, calls));
    for (const key of groupBy(calls, ({ root }) => [root.folder]).keys()) {
      const scope: Scope = dependency.scopes.find((each) => each.key === key) ?? { key, constraints: [], uses: [] };
      if (!dependency.scopes.includes(scope)) dependency.scopes.push(scope);
      for (const use of inner) scope.uses.push(use);
    }
  }
}

/** It has no spans, as nothing may edit it. Where it is not on disk, the project's call stands for it. */
function innerUse(use: Use & Pick<Block, 'conditional'>, found: FoundModule, calls: RemoteCall[]): InnerUse {
  const { name, version, folder } = found;
  const via = calls.map(({ call }) => ({ file: call.file, line: call.line, name: `module.${call.name}` }));
  const place = ({ file, line }: Option | Use): Indirect =>
    folder
      ? { file: joinPath(folder, file), line, via }
      : { file: via[0]?.file ?? file, line: via[0]?.line ?? line, via };
  const options = use.options.map((option): Option => {
    const { path, values, read, computed, form } = option;
    return { ...place(option), path, values, read, computed, form };
  });
  const { type, conditional, open } = use;
  return { ...place(use), type, name: use.name, options, open, conditional, inside: { name, version } };
}
