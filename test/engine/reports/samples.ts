import type { DependencyImpact, DiffSummary, EntryRow, Finding, Mark, ReviewedImpact } from '../../../engine/api.ts';
import type { Entry } from '../../../parsers/model.ts';

export function markOf(status: Mark['status'], note = '', earlierText?: string): Mark {
  return { status, note, earlierText, updatedAt: '2024-05-01T10:00:00.000Z' };
}

export function entryRow(text: string, row: Partial<EntryRow> = {}, entry: Partial<Entry> = {}): EntryRow {
  return {
    type: 'entry',
    key: text,
    source: 'id',
    sourceName: 'acme.cloud',
    version: '2.0.0',
    file: 'CHANGELOG.md',
    entry: { id: text, text, kind: 'fixed', hints: [], subjects: [], line: 1, endLine: 1, ...entry },
    markup: { format: 'markdown', text },
    target: { source: 'acme.cloud', id: text, version: '2.0.0', text },
    ...row,
  };
}

export function diffOf(diff: Partial<DiffSummary> = {}): DiffSummary {
  const counts = { counts: {}, entryCount: 0, alreadyHadCount: 0 };
  const lists = { gaps: [], unchecked: [], versions: ['2.0.0'], sideBranch: [], requirements: [], guides: [] };
  return { from: '1.0.0', to: '2.0.0', downgrade: false, complete: true, ...counts, ...lists, ...diff };
}

export function findingOf(finding: Partial<Finding> = {}): Finding {
  return {
    id: 'f',
    level: 'affected',
    version: '2.0.0',
    kind: 'removed',
    text: 'The disk module is gone.',
    why: 'You use disk.',
    evidence: [],
    uses: [{ file: 'site.yml', line: 4, code: '  acme.cloud.disk:' }],
    ...finding,
  };
}

export function dependencyOf(dependency: Partial<DependencyImpact> = {}): DependencyImpact {
  const versions = { from: '1.0.0', to: '2.0.0', newestAllowed: null, newest: null, versions: [] };
  const result = { complete: true, gaps: [], useCount: 1, findings: [], otherEntries: 12, otherTopics: 0 };
  const checked = { notes: [], interface: 'none', unchecked: [], ruledOut: [] };
  const declared = { constraint: null, declaredAt: [], fromBasis: 'from the lock file' };
  return { name: 'acme.cloud', type: 'collection', ...declared, ...versions, ...result, ...checked, ...dependency };
}

/** Every finding gets `mark`. */
export function impactOf(dependencies: DependencyImpact[], mark?: Mark): ReviewedImpact {
  const project = '/home/someone/shop';
  const reviews = dependencies.map(({ name, findings }) => [
    name,
    Object.fromEntries(
      findings.map(({ id, version, text }) => [id, { target: { source: name, project, id, version, text }, mark }]),
    ),
  ]);
  return {
    project,
    requires: [],
    complete: dependencies.every(({ complete }) => complete),
    dependencies,
    filesScanned: 3,
    unreadFiles: [],
    reviews: Object.fromEntries(reviews),
    orphans: [],
    offers: [],
  };
}
