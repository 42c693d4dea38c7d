import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import type { FindingFilter, ImpactFormat } from '../../../engine/api.ts';
import { createEngine } from '../../../engine/engine.ts';
import { impactReport } from '../../../engine/reports/impact-report.ts';
import { findingsOf } from '../../../parsers/impact-wording.ts';
import { testSettings, writeFiles, type Files } from '../../support/folders.ts';
import { tempRepository } from '../../support/git.ts';
import { POND_PROJECT, pondVersions } from '../../support/pond-upgrade.ts';
import { dependencyOf, findingOf, impactOf } from './samples.ts';

const FORMATS = ['markdown', 'checklist', 'html', 'json', 'sarif'] as const;

function pond(files: Files = {}) {
  const root = tempRepository().folder;
  const project = path.join(root, 'my site');
  writeFiles(project, { ...POND_PROJECT, ...files });
  const engine = createEngine(testSettings({ offline: true }));
  const request = { project, to: { 'acme.pond': '2.0.0' }, notes: { 'acme.pond': pondVersions() } };
  const exported = async (format: ImpactFormat, filter?: FindingFilter) =>
    (await engine.call('export', { of: { ...request, filter }, format })).text;
  const sarif = async () => JSON.parse(await exported('sarif')).runs[0];
  return { engine, request, root, project, exported, sarif };
}

test.each(FORMATS)('%s applies the filters, and names each', async (format) => {
  const filter: FindingFilter = {
    dependency: 'acme.pond',
    levels: ['affected'],
    effects: ['fails'],
    text: 'SPEED',
    review: 'left',
  };
  const text = await pond().exported(format, filter);
  expect(text).toMatch(/dependency acme\.pond.*level Affected.*effect Fails.*text “SPEED”.*left to review/s);
  expect(text).toContain('no option speed');
  expect(text).not.toMatch(/alias is removed|option is deprecated/);
});

test('a filtered export carries the whole review, and its progress is of the whole', async () => {
  const { engine, request, exported } = pond();
  const all = Object.values((await engine.call('impact', request)).reviews['acme.pond']!);
  await engine.call('mark', { target: all[0]!.target, status: 'done' });
  const json = JSON.parse(await exported('json', { review: 'left' }));
  expect(json).toMatchObject({ marks: [{ status: 'done' }], progress: { total: all.length, done: 1 } });
  expect(findingsOf(json)).toHaveLength(all.length - 1);
  expect(await exported('checklist', { review: 'left' })).toContain(`1 of ${all.length} reviewed`);
});

test.each(['markdown', 'checklist', 'html'] as const)(
  '%s says what was checked, and what was ruled out',
  async (format) => {
    const text = await pond().exported(format);
    expect(text).toMatch(
      /The check is complete.*interfaces of both versions.*not in the release notes.*Ruled out.*depth/s,
    );
    expect(text).not.toMatch(/\[ \].*depth/);
  },
);

test.each(FORMATS)('%s keeps the heading of a guide’s passage', async (format) => {
  const evidence = [
    { type: 'guide' as const, version: '2.0.0', heading: 'nic is removed', text: 'nic is removed Use net.' },
  ];
  const report = impactOf([dependencyOf({ findings: [findingOf({ text: 'Use net.', evidence })] })]);
  expect((await impactReport(report, format)).text).toContain(
    format === 'json' ? '"heading": "nic' : 'nic is removed: Use net.',
  );
});

test('a run for the terminal leaves the recent projects alone', async () => {
  const { engine, request } = pond();
  await engine.call('checkProject', request);
  expect((await engine.call('library', {})).projects).toEqual([]);
});

test('choices are saved with paths that hold from any folder', async () => {
  const settings = testSettings();
  writeFiles(settings.cwd, { 'notes/CHANGELOG.md': '', 'schema.json': '{}' });
  const choices = { project: 'site', notes: { a: ['notes', 'galaxy:a.b'] }, schemas: ['schema.json'] };
  await createEngine(settings).call('saveChoices', choices);
  expect(await createEngine(settings).call('projectChoices', { project: 'site' })).toEqual({
    notes: { a: [path.join(settings.cwd, 'notes'), 'galaxy:a.b'] },
    schemas: [path.join(settings.cwd, 'schema.json')],
  });
});

describe('SARIF', () => {
  const spotOf = ({ locations: [{ physicalLocation: spot }] }) =>
    `${spot.artifactLocation.uri}:${spot.region.startLine}`;

  test('has a result for each place, with a path from the root of the repository', async () => {
    const { results, tool } = await pond().sarif();
    expect(results.map((result) => `${result.level} ${spotOf(result)}`)).toEqual(
      expect.arrayContaining([
        'error my%20site/play.yml:3',
        'error my%20site/play.yml:5',
        'warning my%20site/tasks/more.yml:1',
      ]),
    );
    for (const { ruleId, ruleIndex } of results) expect(tool.driver.rules[ruleIndex].id).toBe(ruleId);
  });

  test('keeps its fingerprints when lines move', async () => {
    const { sarif, project } = pond();
    const prints = async () => (await sarif()).results.map((result) => result.partialFingerprints['relnotesUse/v1']);
    const before = await prints();
    writeFileSync(path.join(project, 'play.yml'), `# Moved\n\n${POND_PROJECT['play.yml']}`);
    expect(await prints()).toEqual(before);
    expect(new Set(before).size).toBe(before.length);
  });

  test('tells of what was not checked, and suppresses what is waived', async () => {
    const { engine, request, sarif } = pond({ 'tasks/bad.yml': '- a: [\n' });
    const { id } = findingsOf(await engine.call('impact', request))[0]!;
    await engine.call('accept', { request, ids: [id], reason: 'Next sprint' });
    const { results, invocations, properties } = await sarif();
    expect(properties.complete).toBe(false);
    const warnings = invocations[0].toolExecutionNotifications.filter(({ level }) => level === 'warning');
    expect(warnings.map(spotOf)).toEqual([expect.stringContaining('tasks/bad.yml')]);
    expect(results.filter(({ suppressions }) => suppressions.length > 0)).toMatchObject([
      { ruleId: `acme.pond/${id}`, suppressions: [{ kind: 'external', justification: 'Next sprint' }] },
    ]);
  });

  test('has fixes that make the edit', async () => {
    const { sarif, root } = pond();
    const [{ artifactLocation, replacements }] = (await sarif()).results.find(({ fixes }) => fixes).fixes[0]
      .artifactChanges;
    const [{ deletedRegion: region, insertedContent }] = replacements;
    const line = readFileSync(path.join(root, decodeURIComponent(artifactLocation.uri)), 'utf8').split('\n')[
      region.startLine - 1
    ]!;
    const edited = line.slice(0, region.startColumn - 1) + insertedContent.text + line.slice(region.endColumn - 1);
    expect(edited).toBe(line.replace('rate', 'flow'));
  });

  test('puts a general finding at the pin, and leaves no link or placeholder in a message', async () => {
    const findings = [findingOf({ level: 'general', uses: [], text: 'See [a](1) and {0}.' })];
    const report = impactOf([
      dependencyOf({ findings, declaredAt: [{ file: 'requirements.yml', line: 2, code: '' }] }),
    ]);
    const [result] = JSON.parse((await impactReport(report, 'sarif')).text).runs[0].results;
    expect(spotOf(result)).toBe('requirements.yml:2');
    expect(result.message.text).toContain('See [a] (1) and {{0}}.');
  });
});
