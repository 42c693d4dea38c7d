import { expect, test } from 'vitest';
import { bumpsOf } from '../../../engine/gate/bumps.ts';
import { versioningOf } from '../../../parsers/constraints/constraint.ts';
import type { Dependency } from '../../../parsers/project/model.ts';

const versioning = { ...versioningOf('module'), notLocked: '' };
const VERSIONS = ['1.0.0', '2.0.0', '3.0.0'];
const ALL_TRIPLES = VERSIONS.flatMap((a) => VERSIONS.flatMap((b) => VERSIONS.map((c) => [a, b, c])));

function called(versions: string[]): Dependency {
  const scopes = versions.map((version, line) => ({
    key: `call${line}`,
    constraints: [version],
    uses: [{ file: 'main.tf', line, type: 'module', name: `call${line}`, options: [] }],
  }));
  return { name: 'acme/net/aws', type: 'module', declaredAt: [], scopes };
}

test('for any versions of three calls, exactly those that changed are bumped, each over its own range', () => {
  for (const before of ALL_TRIPLES) {
    for (const after of ALL_TRIPLES) {
      const head = called(after);
      const found = bumpsOf(head, [called(before)], [head], versioning).flatMap((bump) =>
        bump.before.map(({ constraints, uses }) => `${uses[0]?.line} ${constraints[0]} ${bump.version}`),
      );
      const changed = before.flatMap((version, line) =>
        version === after[line] ? [] : `${line} ${version} ${after[line]}`,
      );
      expect(found.sort()).toEqual(changed);
    }
  }
});
