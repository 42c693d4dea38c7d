/** Terragrunt passes its inputs in the environment, where Terraform ignores one that no variable takes. */

import { resolvePath } from '../../../../parsers/interface/check.ts';
import type { Subject } from '../../../../parsers/interface/model.ts';
import type { Use } from '../../../../parsers/project/model.ts';
import { unlessFailed } from '../../../failure.ts';
import { isLoss, isNote, type Collected, type Upgrade } from '../../../impact/change.ts';
import { lastKnown } from '../../../impact/files.ts';
import { once } from '../../../interface/package.ts';
import { isTerragruntCall, moduleInterfaces } from '../interface/readers.ts';

export async function ignoredInputs(upgrade: Upgrade): Promise<Collected> {
  const target = lastKnown(upgrade, upgrade.diff.to);
  // The interface's own evidence reports what cannot be read.
  const open = once((at) => unlessFailed(() => moduleInterfaces.open(upgrade, at, 'before')));
  async function moduleAt(version: string, { subdir = '' }: Use): Promise<Subject | undefined> {
    const lookup = await (await open(version))?.subject({ type: 'module', name: subdir });
    return lookup?.status === 'found' ? lookup.subject : undefined;
  }

  const known = new Map<Use['options'], { before?: Subject; after?: Subject }>();
  for (const use of upgrade.current.uses.filter(isTerragruntCall)) {
    const before = use.since === target ? undefined : await moduleAt(use.since, use);
    known.set(use.options, { before, after: await moduleAt(target, use) });
  }
  return {
    changes: [],
    review({ action, announced, evidence }, use, path = '') {
      const { before, after } = known.get(use.options) ?? {};
      const [name = ''] = path.split('.');
      const input = use.options.find((option) => option.path === name && !option.read);
      if (!known.has(use.options) || !input || !isLoss(action)) return undefined;
      if (has(after, name)) {
        const holder = after && resolvePath(after, path).fields.at(-1);
        const isDropped = holder?.fields !== undefined && !has(after, path);
        const reason = 'Terraform drops an attribute that the type lacks, so its value is lost with no error.';
        return isDropped ? { effect: 'changes', reason } : undefined;
      }
      if (!after && (name !== path || (action === 'deprecated' && announced !== 'due'))) return undefined;
      // An included file gives the same inputs to many modules, and each takes only some.
      if (before ? !has(before, name) : input.shared && use.since === target && !isNote(evidence))
        return { effect: 'none', reason: `The module ignores ${name} already.` };
      const reason = 'Terraform ignores an input that has no variable, so its value is lost with no error.';
      return { effect: before || isNote(evidence) ? 'changes' : 'unknown', reason };
    },
  };
}

function has(module: Subject | undefined, path: string): boolean {
  return module !== undefined && resolvePath(module, path).status === 'found';
}
