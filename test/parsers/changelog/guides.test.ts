import { expect, test } from 'vitest';
import { markupOf } from '../../../parsers/changelog/markup.ts';
import { parseChangelog } from '../../../parsers/changelog/parse.ts';
import { entriesIn, read } from './reading.ts';

const PORTING_GUIDE = `======================
Kettle 3 Porting Guide
======================

Command Line
============

* Water is required.
* Milk is not.

Deprecated
==========

LID_CHECK
---------

Use a cap.

Example - a cap
^^^^^^^^^^^^^^^

.. code-block:: yaml

    cap: true

Porting Guide for v3.1.0
========================

Breaking Changes
----------------

acme.pot
^^^^^^^^

- pot - Boils sooner.
`;

const UPGRADE_GUIDE = `---
# Generated
page_title: "Guide"
---

# Kettle Provider 2.0.0 Upgrade Guide

- [Pots](#pots)

## Terraform 0.12

It is needed.

## Resource: \`kettle_pot\`

### \`lid\` is now removed

Use \`cap\`.
`;

test('prose under no version belongs to the version that the guide is for', () => {
  expect(parseChangelog(PORTING_GUIDE)).toMatchObject({ guideFor: '3.0.0', title: 'Kettle 3 Porting Guide' });
  expect(read(PORTING_GUIDE)).toEqual([
    '3.1.0',
    'breaking <acme.pot>: pot - Boils sooner.',
    '3.0.0',
    'note: Water is required.',
    'note: Milk is not.',
    'deprecated <Deprecated>: LID_CHECK Use a cap. Example - a cap cap: true',
  ]);
});

test("a topic's markup has its examples and code, and leaves the title to the entry", () => {
  const topic = entriesIn(PORTING_GUIDE).find(({ form }) => form === 'topic')!;
  expect(topic).toMatchObject({ title: 'LID_CHECK', line: 14, endLine: 24 });
  expect(markupOf(topic, 'rst').text).toMatch(/^Use a cap\.[^]*\n {4}cap: true$/);
});

test('an upgrade guide has topics by resource', () => {
  expect(read(UPGRADE_GUIDE)).toEqual([
    '2.0.0',
    'note: Terraform 0.12 It is needed.',
    'note <Resource: kettle_pot>: lid is now removed Use cap.',
  ]);
});

test.each([
  ['# Upgrade from v2.x to v3.x', undefined, '3.0.0'],
  ['# Read this first', 'docs/UPGRADE-4.1.md', '4.1.0'],
  ['# Read this first', 'docs/upgrading/3.0.md', '3.0.0'],
  ['# Read this first', 'guides/version_5_upgrade.html.markdown', '5.0.0'],
  ['# Changelog', 'migrate-2/CHANGELOG.md', undefined],
])('%s in %s is a guide for %s', (title, file, version) => {
  expect(parseChangelog(`${title}\n\nUse a cap.\n`, { file }).guideFor).toBe(version);
});

test('a list of incompatible changes gives a breaking entry for each', () => {
  const text = '# Upgrade to v3\n\n## List of backwards incompatible changes\n\n- No lid.\n- No spout.\n';
  expect(read(text)).toEqual(['3.0.0', 'breaking: No lid.', 'breaking: No spout.']);
});

test('a guide to many upgrades has a version for each', () => {
  const text = '# Upgrading\n\n## Upgrading from 2.x to 3.0\n\nUse a cap.\n\n## Upgrading to v2\n\nUse a lid.\n';
  expect(read(text)).toEqual(['3.0', 'note: Use a cap.', '2', 'note: Use a lid.']);
});
