import { describe, expect, it } from 'vitest';
import { isOtherPackage, packageIdentity } from '../../../engine/history/identity.ts';
import { historyOf, snapshotOf } from './histories.ts';

const antsibull = (title: string, entry = 'A fix.') =>
  `=====\n${title} Release Notes\n=====\n\n.. contents:: Topics\n\nv1.0.0\n======\n\nBugfixes\n--------\n\n- ${entry}\n`;
const provider = (repository: string) =>
  `## 1.0.0\n\nFEATURES:\n\n* A type ([#1](https://github.com/${repository}/pull/1))\n`;

describe('the package that notes name', () => {
  it.each([
    [antsibull('Community Kettle'), 'community.kettle'],
    [antsibull('Acme.Kettle'), 'acme.kettle'],
    [antsibull('Acme Kettle Collection', 'acme.kettle.boil - a fix.'), 'acme.kettle'],
    [antsibull('Acme Kettle Collection', 'Use api.acme.kettle.'), undefined],
    [antsibull('Community Kettle', 'community.kettle_libs.boil - a fix.'), undefined],
    [antsibull('Kettle Community Collection'), undefined],
    [antsibull('Ansible 13'), 'ansible'],
    [provider('Acme/terraform-provider-kettle'), 'acme/kettle'],
    [provider('terraform-providers/terraform-provider-kettle'), undefined],
    [provider('acme/kettle'), undefined],
    [
      provider('acme/terraform-aws-kettle') +
        '* More (https://github.com/acme/terraform-aws-kettle/issues/2)\n'.repeat(4),
      'acme/kettle/aws',
    ],
    [provider('acme/terraform-aws-kettle'), undefined],
    ['kettle (1.0-1) unstable; urgency=low\n\n  * First.\n', 'kettle'],
    ['# Changelog\n\n## 1.0.0\n\n- First.\n', undefined],
  ])('of %j is %s', async (text, identity) => {
    expect((await historyOf(text)).identity).toBe(identity);
  });

  it('is the registry’s name before a manifest’s, and a manifest’s before a title', () => {
    const snapshot = { ...snapshotOf({ 'CHANGELOG.rst': antsibull('Acme.Old') }), upstream: 'galaxy:acme.kettle' };
    expect(packageIdentity(snapshot)).toBe('acme.kettle');
    expect(packageIdentity(snapshot, { type: 'galaxy', address: 'galaxy:fork.kettle@hub' })).toBe('fork.kettle');
    expect(packageIdentity(snapshot, { type: 'terraform', address: 'opentofu:acme/pot' })).toBe('acme/pot');
  });

  it.each([
    ['acme.kettle', 'acme.pot', true],
    ['acme.kettle', 'Acme.Kettle', false],
    ['acme/kettle', 'acme/pot', true],
    ['acme/kettle', 'mirror.example/fork/kettle', false],
    ['acme/kettle', 'acme/kettle/aws', true],
    ['acme/kettle/aws', 'hashicorp/helm', true],
    ['acme/kettle/aws', 'acme/pot/aws', true],
    ['acme/kettle/aws', 'git.example/fork/terraform-aws-kettle', false],
    [undefined, 'acme.pot', false],
  ])('%s is another package than %s: %s', (identity, name, expected) => {
    expect(isOtherPackage(identity, name)).toBe(expected);
  });
});

describe('the guide that a document says it is', () => {
  it.each([
    ['Kettle 13 Porting Guide', 'kettle 13.0.0 guide'],
    ['Terraform Kettle Provider Version 5 Upgrade Guide', 'terraform kettle provider 5.0.0 guide'],
    ['Version 5 Upgrade Guide', undefined],
    ['SDK 5 Migration Guide', undefined],
    ['Upgrading to 5.0', undefined],
  ])('under the title %j is %s', async (title, identity) => {
    for (const file of ['upgrade.md', 'docs/upgrade.md']) {
      const { guides } = await historyOf({ [file]: `# ${title}\n\n## Ports\n\nThe port moves.\n` });
      expect(guides.map((guide) => guide.identity)).toEqual([identity]);
    }
  });
});
