/** How each way of wording a change meets a project. Lines are counted in the task or the resource. */

import { describe, expect, test } from 'vitest';
import { tempFolder } from '../../support/folders.ts';
import { collectionNotes, impactOf, levelsOf, POND_REQUIREMENT } from '../../support/impact.ts';

describe('in a collection', () => {
  const TASK =
    '- acme.pond.water_pump:\n    flow: 3\n    state: running\n    mode: "{{ a }}"\n    valve:\n      size: 2\n  register: out\n- debug: msg={{ out.old_level }}';

  function assessReleases(releases: Record<string, Record<string, string[]>>) {
    const text = collectionNotes({ '1.0.0': { bugfixes: ['First.'] }, ...releases });
    const notes = tempFolder({ 'changelogs/changelog.yaml': text });
    return impactOf({ ...POND_REQUIREMENT, 'tasks/main.yml': TASK }, { notes: { 'acme.pond': notes } });
  }

  function assess(section: string, entry: string) {
    return assessReleases({ '2.0.0': { [section]: [entry] } });
  }

  test.each([
    ['water_pump - the module has been removed.', 'affected 1'],
    ['water_pump - the module is gone.', 'affected 1'],
    ['water_pump', 'affected 1'],
    ['The water_pump module has been renamed to lift_pump.', 'affected 1'],
    ['water* modules - they relied on the library ``bucket`` and were thus removed.', 'affected 1'],
    ['water* modules - these modules relied on the library ``bucket`` and were thus removed.', 'affected 1'],
    ['water_pump - removed support for wooden pipes.', 'check 1'],
    ['water_pump - the ``flow`` option has been removed.', 'affected 2'],
    ['water_pump - removed the flow and speed options.', 'affected 2'],
    ['water_pumps - removed the ``flow`` option.', 'affected 2'],
    ['water_pump - the ``flow`` option was deprecated in release ``1.0.0`` and has now been removed.', 'affected 2'],
    ['water_pump - the ``speed`` option has been removed. Use ``flow`` instead.', 'check 1'],
    ['water_pump - the alias ``speed`` of the ``flow`` option was removed.', 'check 1'],
    ['water_pump - the ``size`` suboption of ``valve`` has been removed.', 'affected 6'],
    ['water_pump - the ``size`` option has been removed.', 'check 6'],
    ['water_pump - the states ``running`` and ``idle`` have been removed.', 'affected 3'],
    ['water_pump - ``state=idle`` is no longer allowed.', 'check 1'],
    ['water_pump - the value ``slow`` for the option ``mode`` is no longer allowed.', 'check 4'],
    ['water_pump - it is no longer allowed to use ``state=running`` without ``flow``.', undefined],
    ['water_pump - the default of ``speed`` changed from ``1`` to ``2``.', 'affected 1'],
    ['water_pump - the default of ``flow`` changed from ``1`` to ``2``.', undefined],
    ['water_pump - the option ``speed`` is now required.', 'affected 1'],
    ['water_pump - ``flow`` and ``speed`` are now mutually exclusive.', 'check 1'],
    ['water_pump - the ``old_level`` return value has been removed.', 'affected 8'],
    ['water_pump - the ``flow`` return value has been removed.', 'check 1'],
    ['water_pump - the option ``flow`` is now required.', undefined],
    ['water_pump - ``speed`` has been deprecated and is ignored, the default is to go slowly.', 'check 1'],
    ['water_pump - ``speed`` now only accepts the (default) value 1.', 'check 1'],
    ['water_pump - the special value ``idle`` can no longer be used in ``state``.', 'check 1'],
    ['water_pump - the special value ``running`` can no longer be used in ``state``.', 'affected 3'],
    ['water_pump - the ``running`` provider has been removed.', 'affected 3'],
    ['water_pump - the alias ``FlowRate`` for the ``flow`` parameter has been removed.', 'check 1'],
    ['water_pump - when not using ``flow=3``, ``state`` is no longer checked.', undefined],
    ['water_pump - the ``result.old_level`` return value has been removed.', 'affected 8'],
    ['water_pump - the ``old_level`` report does not return the ``mark`` field anymore.', 'check 1'],
    ['water_pump - the deprecated redirect has been removed.', 'affected 1'],
    ['Deprecated water_pump module in favor of lift_pump.', 'affected 1'],
    ['water_pump - remove support for RUNNING pumps.', 'affected 3'],
    ['water_pump - flow parameter renamed to flow_rate.', 'affected 2'],
    ['water_pump - ``flow`` is no longer required.', 'check 2'],
    ['water_pump - the ``valve`` subfields are now required.', 'affected 5'],
    ['water_pump - the ``hose`` subfields are now required.', 'check 1'],
    ['water_pump - drop ``state=idle``, ``state=running`` should be used instead.', 'check 1'],
    ['water_pump - value ``1`` is deprecated as default for parameter ``speed``.', 'affected 1'],
    ['water* modules - they have been moved to the collection acme.water_pump.', 'affected 1'],
    ['all modules - the ``flow`` alias has been removed.', 'affected 2'],
    ['water_pump lookup plugin - the plugin has been removed.', undefined],
    ['water_pump - the ``water_pump`` inventory plugin has been removed.', undefined],
    ['water_pump - removed support for using a ``flow`` with a unit.', 'check 1'],
    ['water_pump - slow starts are now removed, with ``flow`` left as the way to tune.', 'check 1'],
    ['water_pump module utils - the ``flow`` parameter has been removed.', undefined],
    ['sand_pump - the module has been removed. Use ``acme.pond.water_pump`` instead.', undefined],
  ])('"%s" is %s', async (entry, expected) => {
    expect(levelsOf(await assess('removed_features', entry))).toEqual(expected ? [expected] : []);
  });

  test.each([
    ['deprecated_features', 'water_pump - the module is deprecated and will be removed in acme.pond 4.0.0.', 'check 1'],
    ['deprecated_features', 'water_pump - ``flow`` is deprecated, use ``speed`` instead.', 'check 2'],
    ['minor_changes', 'water_pump - the ``flow`` option is now deprecated.', 'check 2'],
    ['minor_changes', 'water_pump - the ``speed`` option is now deprecated.', 'check 1'],
    ['known_issues', 'water_pump - ``flow`` is ignored in winter.', 'affected 2'],
    ['minor_changes', 'water_pump - add the ``speed`` option beside ``flow``.', undefined],
    ['bugfixes', 'water_pump - fix a crash when ``flow`` is zero.', undefined],
  ])('under %s, "%s" is %s', async (section, entry, expected) => {
    expect(levelsOf(await assess(section, entry))).toEqual(expected ? [expected] : []);
  });

  test.each([
    ['the default of ``speed`` is deprecated and will change in acme.pond 2.0.0', 'the default of ``speed`` is now 2'],
    ['running dry is deprecated, and will fail in acme.pond 2.0.0', 'running dry now fails'],
  ])('"%s" and then "%s" make one finding', async (announced, done) => {
    const report = await assessReleases({
      '1.1.0': { deprecated_features: [`water_pump - ${announced}.`] },
      '2.0.0': { breaking_changes: [`water_pump - ${done}.`] },
    });
    expect(report.dependencies[0]?.findings).toMatchObject([
      { version: '2.0.0', evidence: [{ version: '2.0.0' }, { version: '1.1.0' }] },
    ]);
  });

  test('the notice of a change for everyone joins that change, and no other that is worded alike', async () => {
    const support = (name: string, end: string) => `Support for the \`\`${name}\`\` environment variable ${end}.`;
    const { dependencies } = await assessReleases({
      '1.1.0': { deprecated_features: [support('POND_KEY', 'is deprecated'), support('POND_URL', 'is deprecated')] },
      '2.0.0': { breaking_changes: [support('POND_KEY', 'has been removed')] },
    });
    expect(
      dependencies[0]?.findings.map(({ text, evidence }) => [/POND_\w+/.exec(text)?.[0], evidence.length]),
    ).toEqual([
      ['POND_KEY', 2],
      ['POND_URL', 1],
    ]);
  });

  test.each([
    ['0.9.0', 'water_pump - in a later release, the default of ``speed`` will change to ``2``.', []],
    ['1.0.0', 'water_pump - in a later release, the default of ``speed`` will change to ``2``.', ['affected 1']],
    ['1.0.0', 'water* modules - the modules are deprecated.', ['check 1']],
  ])('announced in %s, "%s" is %s', async (version, entry, expected) => {
    const report = await assessReleases({
      [version]: { deprecated_features: [entry] },
      '2.0.0': { bugfixes: ['Second.'] },
    });
    expect(levelsOf(report)).toEqual(expected);
  });

  test.each([
    ['the ``speed`` option was removed', 'The note is about speed, and no such use was found.'],
    ['the pump now hums', 'The note names no option, so only reading it can tell whether it applies.'],
  ])('says why "%s" is only to be checked', async (entry, reason) => {
    const { dependencies } = await assess('breaking_changes', `water_pump - ${entry}.`);
    expect(dependencies[0]?.findings[0]?.why).toBe(`The project uses the water_pump module. ${reason}`);
  });
});

describe('in a provider', () => {
  const MAIN = `resource "pond_water_pump" "a" {
  flow = 3
  engine = "steam"
  intake {
    mesh_size = 2
    zone = "north"
  }
}
output "a" { value = pond_water_pump.a.intake.0.old_level }
terraform {
  required_providers { pond = { source = "acme/pond", version = "1.0.0" } }
}
provider "pond" { sluice_url = "a" }
resource "pond_water_gate" "a" {
  labels = { gate_state = 1 }
  upper_sluice {}
  lifecycle {
    ignore_changes = [hinge[0].oil_level] # and not rust_level
  }
}`;

  function assess(changes: { before?: string; breaking?: string; after?: string; guide?: string }) {
    const release = (version: string, label: string, entry?: string) =>
      `## ${version}\n\n${label}:\n\n* ${entry ?? 'resource/pond_weir: Stands firm'}\n\nBUG FIXES:\n\n* resource/pond_weir: Holds ${version}\n\n`;
    const notes = tempFolder({
      'CHANGELOG.md':
        release('2.1.0', 'IMPROVEMENTS', changes.after) +
        release('2.0.0', 'BREAKING CHANGES', changes.breaking) +
        release('1.0.0', 'DEPRECATIONS', changes.before),
      'docs/guides/version-2-upgrade.md': `# Pond Provider 2.0 Upgrade Guide\n\n## Resource: \`pond_weir\`\n\nSee \`pond_weir\`.\n\n${changes.guide ?? ''}\n`,
    });
    return impactOf({ 'main.tf': MAIN }, { notes: { 'acme/pond': notes } });
  }

  test.each([
    ['water: removed `pond_water_pump` in favor of `pond_lift`', 'affected 1'],
    ['resource/pond_water_pump: This resource has been removed', 'affected 1'],
    ['resource/pond_water_pump: The river is dry - as such this resource has been removed', 'affected 1'],
    ['water: removed `pond_lift` in favor of `pond_water_pump`', undefined],
    ['data-source/pond_water_pump: Remove `flow` attribute', undefined],
    ['water: removed `flow` from `pond_water_pump`', 'affected 2'],
    ['water: removed `flow` from `pond_waterpump`', 'affected 2'],
    ['water: `pond_water_pump.intake.mesh_size` has been removed', 'affected 5'],
    ['water: `mesh_size` has been removed', 'affected 5'],
    ['water: removed `mesh_size` from `pond_water_pump`. Use `intake.mesh_size` instead.', 'check 1'],
    ['water: removed `zone` from `pond_water_pump`', 'check 6'],
    ['water: `pond_water_pump` has had the `intake.0.old_level` field removed', 'affected 9'],
    ['resource/pond_water_pump: Remove `steam` as an option for `engine`', 'affected 3'],
    ['resource/pond_water_pump: Remove `wind` as an option for `engine`', 'check 1'],
    ['water: made `depth` required on `pond_water_pump.intake`', 'affected 4'],
    ['water: `intake = []` is no longer valid in `pond_water_pump`', 'check 1'],
    ['water: made `depth` required on `pond_water_pump.outlet`', undefined],
    ['water: made at least one of `depth` or `zone` required on `pond_water_pump.intake`', undefined],
    ['water: added `guard` to `pond_water_pump`. Pumps cannot be destroyed unless it is `false`.', 'affected 1'],
    ['water: removed Terraform support for `water`', 'affected 1,14'],
    ['air: removed Terraform support for `air`', undefined],
    ['water: removed `gate_state` from `pond_water_gate`', 'check 14'],
    ['water: removed `hinge.oil_level` from `pond_water_gate`', 'affected 18'],
    ['water: removed `rust_level` from `pond_water_gate`', 'check 14'],
    ['water: made the `width` field in `upper_sluice` required', 'affected 16'],
    ['water: defaulted `flow` to 2 for `pond_water_pump`', undefined],
    ['water: defaulted `speed` to 2 for `pond_water_pump`', 'affected 1'],
    ['`pond_water_pump` resources cannot be destroyed unless `guard = false` is set', 'affected 1'],
    ['water: removed `data.pond_water_pump`. Use the `pond_water_pump` resource.', undefined],
    ['provider: `sluice_url` can no longer be set to an empty string', undefined],
    ['resource/pond_water_pump: `steam` is no longer a valid engine name', 'affected 3'],
    ['resource/pond_water_pump: `intake.old_level` is now an output only field', 'check 1'],
    ['resource/pond_water_pump: `flow` is now an output only field', 'affected 2'],
    ['water: changed `intake.old_level` in `pond_water_pump` to be output-only', 'check 1'],
    ['water: removed `sand_trap, flow` from `pond_water_pump`', 'affected 2'],
    ['resource/pond_water_pump: `intake` can no longer be set to an empty block `[]`', 'check 1'],
    ['provider: removed the `sluice_url` argument', 'affected 13'],
    ['provider: changed the default scopes', undefined],
  ])('"%s" is %s', async (breaking, expected) => {
    expect(levelsOf(await assess({ breaking }))).toEqual(expected ? [expected] : []);
  });

  test.each([
    ['## Resource: `pond_water_pump`\n\n### `flow` is now removed\n\nRemoved in favor of `rate`.', ['affected 2']],
    ['## resource/pond_water_pump\n\nRemove `flow` from configurations as it no longer exists.', ['affected 2']],
    ['## resource/pond_water_pump\n\nChange `rate`, which no longer exists, to `flow`.', ['check 1']],
    [
      '### `pond_water_pump`\n\n* The `flow` property has been renamed to `rate`.\n* The `engine` property will be removed.',
      ['affected 2', 'affected 3'],
    ],
    ['## Steam Retirement\n\nWe removed these resources:\n\n* `pond_boiler`\n* `pond_water_pump`', ['affected 1']],
    ['## Provider Arguments\n\nWe removed these arguments:\n\n* `weir_url` - Use `sluice_url` instead\n* `tap`', []],
    [
      '## Provider Arguments\n\nWe removed these arguments:\n\n* `sluice_url` - Use `url` instead\n* `tap`',
      ['affected 13'],
    ],
    [
      '## Resource: `pond_weir`\n\n### `gate` is removed\n\n```hcl\nresource "pond_water_pump" "a" { flow = 1 }\n```',
      [],
    ],
    [
      '## Examples\n\nBefore:\n\n```hcl\nresource "pond_water_pump" "a" {\n  flow = 1\n  engine = "a"\n}\n```\n\nAfter:\n\n```hcl\nresource "pond_water_pump" "a" {\n  flow = 1\n}\n```',
      ['check 3'],
    ],
    [
      '## Resource: `pond_water_pump`\n\n### `intake = []` is no longer valid\n\nThe empty form of `intake` is now removed.',
      ['check 1'],
    ],
    ['## Examples\n\n```diff\n resource "pond_water_pump" "a" {\n-  flow = 1\n+  rate = 1\n }\n```', ['check 2']],
    ['## Examples\n\n```diff\n resource "pond_water_pump" "a" {\n-  flow = 1\n+  flow = 2\n }\n```', []],
  ])('in a guide, %j is %s', async (guide, expected) => {
    expect(levelsOf(await assess({ guide }))).toEqual(expected);
  });

  test.each([
    [
      'provider: made lookups fail on a dry well instead of returning nothing',
      '## Provider\n\n### Lookups now fail on a dry well\n\nThey used to return nothing.',
      [['entry', 'guide']],
    ],
    [
      'provider: made lookups fail on a dry well instead of returning nothing',
      '## Provider\n\n### Names are now checked for length\n\nLong ones are refused.',
      [['entry'], ['guide']],
    ],
    [
      'water: removed the scopes `dig` and `drain` from `pond_well`',
      '## Provider\n\n### The scopes `dig` and `drain` are removed\n\nUse `bore`.',
      [],
    ],
    [undefined, '## Provider: `stem` is now longer\n\nAffected resources: `pond_well` and `pond_reed`', []],
  ])('for everyone, %j and %j have the evidence %j', async (breaking, guide, expected) => {
    const { dependencies } = await assess({ breaking, guide });
    const general = dependencies[0]!.findings.filter(({ level }) => level === 'general');
    expect(general.map(({ evidence }) => evidence.map(({ type }) => type))).toEqual(expected);
  });

  test('a deprecation, the removal and the guide make one finding, with the replacement', async () => {
    const { dependencies } = await assess({
      before: 'water: deprecated `flow` in `pond_water_pump`. Use `rate` instead.',
      breaking: 'water: removed `flow` from `pond_water_pump`',
      guide: '## Resource: `pond_water_pump`\n\n### `flow` is now removed\n\nIt has no use.',
    });
    expect(dependencies[0]?.findings).toMatchObject([
      {
        level: 'affected',
        version: '2.0.0',
        subject: 'pond_water_pump',
        why: 'The project sets flow in the pond_water_pump resource.',
        replacement: 'rate',
        evidence: [{ type: 'entry', version: '2.0.0' }, { type: 'guide' }, { type: 'entry', version: '1.0.0' }],
        uses: [{ file: 'main.tf', line: 2, code: 'flow' }],
      },
    ]);
  });

  test.each([
    [{ before: 'water: deprecated `flow` in `pond_water_pump`' }, ['affected 2']],
    [{ before: 'water: deprecated `speed` in `pond_water_pump`' }, []],
    [{ before: 'water: deprecated `flow` in `pond_water_pump`. It will be removed in 4.0.0.' }, ['check 2']],
    [
      {
        before: 'water: deprecated `flow` in `pond_water_pump`',
        after: 'water: `flow` in `pond_water_pump` is no longer deprecated',
      },
      ['check 2'],
    ],
    [
      { breaking: 'water: removed `flow` from `pond_water_pump`', after: 'water: added `flow` to `pond_water_pump`' },
      ['check 2'],
    ],
  ])('over time, %j is %s', async (changes, expected) => {
    expect(levelsOf(await assess(changes))).toEqual(expected);
  });
});
