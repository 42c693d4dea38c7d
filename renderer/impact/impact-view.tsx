import './impact.css';
import { CircleCheckBig, SearchX } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import type { ReviewedImpact } from '../../engine/api.ts';
import { trackedCall } from '../client/activity.ts';
import { CALLS_ON_PROJECTS, reload, useAnswered, useEngine } from '../client/queries.ts';
import { useCommands } from '../commands/handlers.ts';
import { Button } from '../controls/button.tsx';
import { EmptyState, Skeleton } from '../controls/empty-state.tsx';
import { attempt } from '../controls/toast.ts';
import { showProjectFile } from '../lines/project-file.tsx';
import { RowList } from '../list/row-list.tsx';
import { useSelection } from '../list/use-selection.ts';
import { subjectHistory } from '../navigation/places.ts';
import type { ImpactRoute } from '../navigation/route.ts';
import { navigate, type Visit } from '../navigation/visit.ts';
import { ExportMenu } from '../review/export-menu.tsx';
import { OfferNotice } from '../review/offer-notice.tsx';
import { OrphanNotice } from '../review/orphans.tsx';
import { ReviewControls } from '../review/review-controls.tsx';
import { useSavedChoices } from './choices.ts';
import { DependencyPanel } from './dependency-panel.tsx';
import { showEvidence } from './evidence.tsx';
import { clearFilters, FindingFilters } from './finding-filters.tsx';
import { FindingLine } from './finding-line.tsx';
import {
  findingRows,
  LEVEL_MEANINGS,
  LEVEL_TAGS,
  subjectsOf,
  type FindingRow,
  type ImpactRow,
} from './finding-rows.ts';
import { ImpactFailure } from './impact-failure.tsx';
import { ImpactLead } from './impact-lead.tsx';
import { NoFindings } from './no-findings.tsx';

export function ImpactView({ visit }: { visit: Visit<ImpactRoute> }): ReactNode {
  const withChoices = useSavedChoices(visit);
  return <div className="impact">{withChoices ? <Impact visit={withChoices} /> : <Skeleton />}</div>;
}

function Impact({ visit }: { visit: Visit<ImpactRoute> }): ReactNode {
  const answer = useEngine('impact', visit.route.request);
  const shown = useAnswered(visit, answer);
  const report = answer.data;

  async function forget(): Promise<void> {
    await trackedCall('forgetProject', { project: report?.project ?? visit.route.request.project });
    navigate({ view: 'start' }, { replace: true });
    await reload(['library', 'projectChoices']);
  }
  useCommands({ refresh: () => void reload(CALLS_ON_PROJECTS), 'forget-project': () => attempt(forget) });

  if (answer.error) return <ImpactFailure route={visit.route} error={answer.error} retry={answer.refetch} />;
  if (!report) return <Skeleton />;
  const route = knownIn(report, visit.route);
  return (
    <>
      <DependencyPanel route={route} report={report} />
      <FindingFilters route={route} report={report} />
      <Findings key={shown.id} visit={shown} report={report} stale={answer.isPlaceholderData} />
    </>
  );
}

/** The dependency that is open may have left the project. */
function knownIn({ dependencies }: ReviewedImpact, route: ImpactRoute): ImpactRoute {
  return dependencies.some(({ name }) => name === route.dependency) ? route : { ...route, dependency: undefined };
}

interface FindingsProps {
  visit: Visit<ImpactRoute>;
  report: ReviewedImpact;
  stale: boolean;
}

function Findings({ visit, report, stale }: FindingsProps): ReactNode {
  const route = useMemo(() => knownIn(report, visit.route), [report, visit.route]);
  const { request, dependency, levels, effects, text, review } = route;
  const dependencies = report.dependencies.filter(({ name }) => name === (dependency ?? name));
  const { rows, progress } = useMemo(() => findingRows(report, route), [report, route]);
  const selection = useSelection(rows, visit.id);
  const selectedFinding = selection.row?.type === 'finding' ? selection.row : undefined;
  useFindingCommands(request.project, selectedFinding);

  function renderRow(row: ImpactRow, _index: number, selected: boolean): ReactNode {
    if (row.type === 'finding') return <FindingLine key={row.key} row={row} request={request} selected={selected} />;
    const { title, count, findings: level } = row;
    return (
      <div className="heading-line level-1 level-heading" data-tone={level && LEVEL_TAGS[level]['data-tone']}>
        <h2>{title}</h2>
        <span className="count">{count}</span>
        {level && <span className="count level-meaning">{LEVEL_MEANINGS[level]}</span>}
      </div>
    );
  }

  const isAllReviewed = review === 'left' && progress.left === 0;
  const lead = (
    <>
      <ImpactLead route={route} report={report} dependencies={dependencies}>
        {report.offers.map(({ project, count }) => (
          <OfferNotice key={project} of="project" from={project} to={report.project} count={count} />
        ))}
        <OrphanNotice orphans={report.orphans} selected={selectedFinding?.target} />
      </ImpactLead>
      {progress.total === 0 && <NoFindings report={report} dependencies={dependencies} />}
      {progress.total > 0 && rows.count === 0 && (
        <EmptyState
          icon={isAllReviewed ? CircleCheckBig : SearchX}
          title={isAllReviewed ? 'Nothing is left to review' : 'No finding passes the filters'}
          actions={<Button onClick={() => clearFilters(route)}>Show every finding</Button>}
        />
      )}
    </>
  );
  return (
    <>
      <RowList
        label="Findings"
        visit={visit.id}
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
          filter={review}
          onFilter={(state) => navigate({ ...route, review: state })}
        />
        <ExportMenu of={{ ...request, filter: { dependency, levels, effects, text, review } }} />
      </footer>
    </>
  );
}

function useFindingCommands(project: string, row: FindingRow | undefined): void {
  const evidence = row?.finding.evidence ?? [];
  const [subject] = row ? subjectsOf(row.finding) : [];
  const place = row?.places[0];
  const source = row?.dependency.source;
  const showLines = evidence.map((each) => showEvidence(source, each)).find(Boolean);
  useCommands({
    open: place ? () => showProjectFile(project, place) : showLines,
    'source-lines': showLines,
    'subject-history': source && subject ? () => navigate(subjectHistory(source, subject)) : undefined,
  });
}
