import { CalendarClock, CircleCheckBig, Inbox, SearchX } from 'lucide-react';
import { createContext, memo, use, type ComponentProps, type ReactNode } from 'react';
import type { HeadingRow, Listing, Row } from '../../engine/api.ts';
import { countOfEntries, formatNumber, plural } from '../../parsers/wording.ts';
import { useCommands } from '../commands/handlers.ts';
import { Button } from '../controls/button.tsx';
import { EmptyState, Failed, Skeleton } from '../controls/empty-state.tsx';
import { Notice } from '../controls/notice.tsx';
import { showEntryLines } from '../lines/source-lines.tsx';
import { placeOf, subjectHistory } from '../navigation/places.ts';
import { groupingOf, hrefOf, isSourceRoute, type ListRoute, type Route } from '../navigation/route.ts';
import { navigate, type Visit } from '../navigation/visit.ts';
import { ExportMenu } from '../review/export-menu.tsx';
import { SourceOrphans } from '../review/orphans.tsx';
import { ReviewControls } from '../review/review-controls.tsx';
import { EntryLine, type EntryLook } from './entry-line.tsx';
import { changeFilter } from './filter-bar.tsx';
import { HeadingLine } from './heading-line.tsx';
import { JumpPicker, Outline } from './outline.tsx';
import { RowList } from './row-list.tsx';
import { headingAbove, type Heading, type Rows } from './rows.ts';
import { queryOf, usePagedRows, type ListState } from './use-listing.ts';
import { useSelection, type Selection } from './use-selection.ts';

interface EntryListProps {
  label: string;
  lead?: ReactNode;
  /** Stands in for a list that is empty before any filter. */
  empty?: ReactNode;
}

/** Another list is on its way, so that keys must not act on this one. */
const Stale = createContext(false);

/** One of the engine's lists, in each of its states. */
export function EntryList({ list: { answer, shown }, ...rest }: EntryListProps & { list: ListState }): ReactNode {
  if (answer.error) return <Failed title="This could not be shown" error={answer.error} retry={answer.refetch} />;
  if (!answer.data) return <Skeleton />;
  const stale = answer.isPlaceholderData;
  return (
    <Stale value={stale}>
      <LoadedList visit={shown} listing={answer.data} stale={stale} {...rest} />
    </Stale>
  );
}

interface LoadedListProps extends EntryListProps {
  visit: Visit<ListRoute>;
  listing: Listing;
  stale: boolean;
}

/** A list that is about to be replaced stays as it is, so that the next view's notices never stand above its rows. */
const LoadedList = memo(ListWithStatus, (_before, { stale }) => stale);

function ListWithStatus({ visit, listing, label, lead, empty }: LoadedListProps): ReactNode {
  const { route } = visit;
  const query = queryOf(route);
  const { rows, need, failed } = usePagedRows(visit, listing);
  const selection = useSelection(rows, visit.id, listing.anchor ?? (route.view === 'search' ? 0 : undefined));
  const look = lookOf(route);
  const jump = ({ index, key }: Heading): void => void selection.select(index, 'top', key);

  function renderRow(row: Row, index: number, selected: boolean): ReactNode {
    if (row.type === 'heading') {
      const diff = row.version && diffFrom(route, row.version.version);
      return <HeadingLine heading={row} diffHref={diff && hrefOf(diff)} />;
    }
    const section = route.view === 'search' ? undefined : sectionOf(rows, index);
    // A marker on an entry can give it another kind than its section has, and its icon alone would be easy to miss.
    const kind = look.kind ?? (section && section.kind !== row.entry.kind);
    const group = look.group && section?.title !== row.entry.group && route.filter?.groups?.length !== 1;
    return (
      <EntryLine
        row={row}
        selected={selected}
        {...look}
        kind={kind}
        group={group}
        title={section?.title !== row.entry.title}
      />
    );
  }

  const { entryCount, unfilteredCount, outline, problems, review } = listing;
  return (
    <>
      <EntryCommands route={route} rows={rows} selection={selection} />
      {failed?.error && (
        <div className="lead">
          <Notice tone="danger" actions={<Button onClick={() => void failed.refetch()}>Try again</Button>}>
            Some rows could not be loaded. {failed.error.message}
          </Notice>
        </div>
      )}
      <RowList
        label={label}
        visit={visit.id}
        rows={rows}
        selection={selection}
        rowHeight={48}
        anchor={listing.anchor}
        onRender={need}
        renderRow={renderRow}
        beside={(first) => outline.length > 0 && <Outline headings={outline} firstInView={first} onJump={jump} />}
        lead={
          <>
            <div className="lead">
              {lead}
              {isSourceRoute(route) && route.view !== 'compare' && (
                <SourceOrphans
                  source={route.source}
                  selected={selection.row?.type === 'entry' ? selection.row.target : undefined}
                />
              )}
              {problems.map((problem) => (
                <Notice key={problem} tone="warning">
                  {problem}
                </Notice>
              ))}
            </div>
            {listing.total === 0 && <NoRows route={route} listing={listing} empty={empty} />}
          </>
        }
      />
      <footer className="status-bar">
        {look.reviewable && review ? (
          <ListReview
            progress={review}
            selection={selection}
            filter={route.filter?.review}
            onFilter={(state) => changeFilter(route, { review: state })}
          />
        ) : (
          <span className="count spacer" role="status">
            {entryCount < unfilteredCount && `${formatNumber(entryCount)} of `}
            {route.view === 'search' ? plural(unfilteredCount, 'hit') : countOfEntries(unfilteredCount)}
          </span>
        )}
        {outline.length > 1 && <JumpPicker headings={outline} onJump={jump} />}
        <ExportMenu of={query} />
      </footer>
    </>
  );
}

function ListReview(props: Omit<ComponentProps<typeof ReviewControls>, 'disabled'>): ReactNode {
  return <ReviewControls {...props} disabled={use(Stale)} />;
}

function EntryCommands(props: { route: ListRoute; rows: Rows<Row>; selection: Selection<Row> }): ReactNode {
  const { route, rows } = props;
  const selection = use(Stale) ? undefined : props.selection;
  const row = selection?.row?.type === 'entry' ? selection.row : undefined;
  const subject = row?.entry.subjects[0];
  const version = row?.version ?? headingAbove(rows.headings, selection?.index ?? -1)?.version?.version;
  const diff = version ? diffFrom(route, version, row?.source) : undefined;
  const isAtItsPlace = route.view === 'guide' || (route.view === 'timeline' && !route.filter);
  useCommands({
    open: row && (() => (isAtItsPlace && !row.change ? showEntryLines(row) : navigate(placeOf(row)))),
    'source-lines': row && !row.change ? () => showEntryLines(row) : undefined,
    'subject-history': row && subject !== undefined && (() => navigate(subjectHistory(row.source, subject))),
    'diff-from': diff && (() => navigate(diff)),
  });
  return null;
}

function diffFrom(route: ListRoute, from: string, source?: string): Route | undefined {
  if (route.view === 'diff') return { ...route, from, at: undefined };
  if (route.view === 'timeline') return { view: 'diff', source: route.source, from };
  return route.view === 'search' && source ? { view: 'diff', source, from } : undefined;
}

function lookOf(route: ListRoute): EntryLook {
  if (route.view === 'timeline') return { group: true };
  if (route.view === 'search') return { group: true, version: true, source: true, kind: true };
  if (route.view === 'compare') return { group: true, version: true, kind: false };
  const by = groupingOf(route);
  return {
    reviewable: true,
    version: by !== 'version',
    group: by !== 'group',
    kind: by === 'version' ? undefined : by === 'subject' || by === 'deadline',
  };
}

/** The nearest heading above an entry, if it is loaded. */
function sectionOf(rows: Rows<Row>, index: number): HeadingRow | undefined {
  let above = index;
  while (rows.at(above)?.type === 'entry') above--;
  const section = rows.at(above);
  return section?.type === 'heading' ? section : undefined;
}

function NoRows({ route, listing, empty }: { route: ListRoute; listing: Listing; empty: ReactNode }): ReactNode {
  if (!route.filter && 'groupBy' in route && route.groupBy === 'deadline') {
    return <EmptyState icon={CalendarClock} title="No entry names a version or date for a removal" />;
  }
  if (!route.filter || listing.unfilteredCount === 0) return empty ?? <EmptyState icon={Inbox} title="No entries" />;
  const clear = <Button onClick={() => navigate({ ...route, filter: undefined })}>Clear the filters</Button>;
  if (route.filter.review === 'left' && listing.review?.total) {
    return <EmptyState icon={CircleCheckBig} title="Nothing is left to review" actions={clear} />;
  }
  return (
    <EmptyState icon={SearchX} title="No entries match the filters" actions={clear}>
      The filters hide {countOfEntries(listing.unfilteredCount)}.
    </EmptyState>
  );
}
