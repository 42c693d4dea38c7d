import './impact.css';
import { CircleCheckBig, PackageOpen, SearchX, TriangleAlert } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import type { DependencyImpact, ReviewedImpact } from '../../engine/api.ts';
import { plural } from '../../parsers/wording.ts';
import { trackedCall } from '../client/activity.ts';
import { CALLS_ON_PROJECTS, reload, useAnswered, useEngine } from '../client/queries.ts';
import { runCommand, useCommands } from '../commands/handlers.ts';
import { Button } from '../controls/button.tsx';
import { EmptyState, Failed, Skeleton } from '../controls/empty-state.tsx';
import { attempt } from '../controls/toast.ts';
import { showProjectFile } from '../lines/project-file.tsx';
import { RowList } from '../list/row-list.tsx';
import { useSelection } from '../list/use-selection.ts';
import { impactOf, subjectHistory } from '../navigation/places.ts';
import type { ImpactRoute } from '../navigation/route.ts';
import { navigate, type Visit } from '../navigation/visit.ts';
import { ExportMenu } from '../review/export-menu.tsx';
import { ProjectReviewNotices } from '../review/project-notices.tsx';
import { ReviewControls } from '../review/review-controls.tsx';
import { DependencyPanel } from './dependency-panel.tsx';
import { FindingLine, showEvidence } from './finding-line.tsx';
import { findingRows, LEVELS, type FindingRow, type ImpactRow } from './finding-rows.ts';
import { ImpactLead } from './impact-lead.tsx';

export function ImpactView({ visit }: { visit: Visit<ImpactRoute> }): ReactNode {
  const { route } = visit;
  const { project, from, to, notes } = route.request;
  const answer = useEngine('impact', route.request);
  const shown = useAnswered(visit, answer);
  const report = answer.data;

  async function forget(): Promise<void> {
    await trackedCall('forgetProject', { project: report?.project ?? project });
    navigate({ view: 'start' }, { replace: true });
    await reload(['library']);
  }
  useCommands({ refresh: () => void reload(CALLS_ON_PROJECTS), 'forget-project': () => attempt(forget) });
  const forgetButton = <Button onClick={() => attempt(forget)}>Forget this project</Button>;

  return (
    <div className="impact">
      {answer.error && (
        <Failed title="The project could not be checked" error={answer.error} retry={answer.refetch}>
          {(from ?? to ?? notes) ? (
            <Button onClick={() => navigate(impactOf(project))}>Undo my choices</Button>
          ) : (
            forgetButton
          )}
        </Failed>
      )}
      {!answer.error && !report && <Skeleton />}
      {!answer.error && report && (
        <>
          <DependencyPanel route={route} report={report} />
          <Findings key={shown.id} visit={shown} report={report} stale={answer.isPlaceholderData} />
        </>
      )}
    </div>
  );
}

interface FindingsProps {
  visit: Visit<ImpactRoute>;
  report: ReviewedImpact;
  stale: boolean;
}

function Findings({ visit: { id, route }, report, stale }: FindingsProps): ReactNode {
  const dependencies = useMemo(() => {
    const chosen = report.dependencies.filter(({ name }) => name === route.dependency);
    return chosen.length > 0 ? chosen : report.dependencies;
  }, [report, route.dependency]);
  const { rows, progress } = useMemo(
    () => findingRows(report, dependencies, route.review),
    [report, dependencies, route.review],
  );
  const selection = useSelection(rows, id);
  const selectedFinding = selection.row?.type === 'finding' ? selection.row : undefined;
  useFindingCommands(report.project, selectedFinding);

  function renderRow(row: ImpactRow, _index: number, selected: boolean): ReactNode {
    if (row.type === 'finding')
      return <FindingLine key={row.key} row={row} project={report.project} selected={selected} />;
    const { tone, meaning } = LEVELS[row.findings];
    return (
      <div className="heading-line level-1 level-heading" data-tone={tone}>
        <h2>{row.title}</h2>
        <span className="count">{row.count}</span>
        <span className="count level-meaning">{meaning}</span>
      </div>
    );
  }

  const lead = (
    <>
      <ImpactLead route={route} report={report} dependencies={dependencies}>
        <ProjectReviewNotices report={report} selected={selectedFinding?.target} />
      </ImpactLead>
      {progress.total === 0 && <NoFindings report={report} dependencies={dependencies} />}
      {progress.total > 0 && rows.count === 0 && (
        <EmptyState
          icon={route.review === 'left' ? CircleCheckBig : SearchX}
          title={route.review === 'left' ? 'Nothing is left to review' : 'No finding has that mark'}
          actions={<Button onClick={() => navigate({ ...route, review: undefined })}>Show every finding</Button>}
        />
      )}
    </>
  );
  return (
    <>
      <RowList
        label="Findings"
        visit={id}
        rows={rows}
        selection={selection}
        rowHeight={160}
        lead={lead}
        renderRow={renderRow}
      />
      <footer className="status-bar">
        <ReviewControls
          progress={progress}
          selection={selection}
          disabled={stale}
          filter={route.review}
          onFilter={(review) => navigate({ ...route, review })}
        />
        <ExportMenu of={route.request} />
      </footer>
    </>
  );
}

function useFindingCommands(project: string, row: FindingRow | undefined): void {
  const { subject, uses: [place] = [], evidence = [] } = row?.finding ?? {};
  const source = row?.dependency.source;
  const showLines = evidence.map((each) => showEvidence(source, each)).find(Boolean);
  useCommands({
    open: place ? () => showProjectFile(project, place) : showLines,
    'source-lines': showLines,
    'subject-history': source && subject ? () => navigate(subjectHistory(source, subject)) : undefined,
  });
}

/** "Nothing was found" and "nothing could be looked at" must never look alike. */
function NoFindings({
  report,
  dependencies,
}: {
  report: ReviewedImpact;
  dependencies: readonly DependencyImpact[];
}): ReactNode {
  if (dependencies.length === 0) {
    const another = <Button onClick={() => runCommand('open-project')}>Choose another folder…</Button>;
    return (
      <EmptyState icon={PackageOpen} tone="warning" title="No dependencies were found" actions={another}>
        Relnotes read {plural(report.filesScanned, 'file')}, looking for Ansible collections and roles, and for
        Terraform providers and modules.
      </EmptyState>
    );
  }
  if (dependencies.every(({ notChecked }) => notChecked)) {
    return <EmptyState icon={TriangleAlert} tone="warning" title="Nothing could be checked" />;
  }
  const isWhole = report.unreadFiles.length === 0 && dependencies.every(({ complete }) => complete);
  return (
    <EmptyState
      icon={isWhole ? SearchX : TriangleAlert}
      tone={isWhole ? 'muted' : 'warning'}
      title={isWhole ? 'No findings' : 'No findings in the part that was checked'}
    >
      {dependencies.every(({ from, to }) => from === to)
        ? 'The target is the version in use. Choose a newer one to see what it changes.'
        : 'No entry was matched to this project’s code. Release notes can be incomplete, so test the upgrade too.'}
    </EmptyState>
  );
}
