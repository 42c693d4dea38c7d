import './compare.css';
import { GitCompareArrows } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CompareStatus, DocumentRef } from '../../engine/api.ts';
import { formatNumber, keysOf, STATUS_LABELS } from '../../parsers/wording.ts';
import { baseName } from '../base-name.ts';
import { engineQuery, queryClient, useEngine, useLibrary } from '../client/queries.ts';
import { runCommand } from '../commands/handlers.ts';
import type { CommandId } from '../commands/table.ts';
import { Button, Segments } from '../controls/button.tsx';
import { EmptyState } from '../controls/empty-state.tsx';
import { Notice } from '../controls/notice.tsx';
import type { Option } from '../controls/option-list.tsx';
import { Picker } from '../controls/picker.tsx';
import { attempt } from '../controls/toast.ts';
import { EntryList } from '../list/entry-list.tsx';
import { changeFilter, FilterBar } from '../list/filter-bar.tsx';
import { hasList, useListing } from '../list/use-listing.ts';
import type { RouteOf } from '../navigation/route.ts';
import { navigate, type Visit } from '../navigation/visit.ts';

const WHOLE_SOURCE = 'All its notes';

export function CompareView({ visit }: { visit: Visit<RouteOf<'compare'>> }): ReactNode {
  const { route } = visit;
  const list = useListing(visit);
  const facets = list.answer.data?.facets;
  const choices = keysOf(STATUS_LABELS).map((value) => ({
    value,
    label: STATUS_LABELS[value],
    count: formatNumber(facets?.statuses?.[value] ?? 0),
  }));
  const lead = (
    <>
      <Segments<CompareStatus | undefined>
        label="Status"
        value={route.filter?.statuses?.[0]}
        choices={[{ value: undefined, label: 'All' }, ...choices]}
        onChange={(status) => changeFilter(route, { statuses: status && [status] })}
      />
      {Boolean(facets?.statuses?.dropped) && (
        <Notice title="Dropped does not mean resolved.">
          The newer document no longer lists the entry, but the change may still affect you.
        </Notice>
      )}
    </>
  );
  return (
    <>
      <div className="bar range-bar" role="group" aria-label="Documents">
        <DocumentPickers
          side="Older"
          command="pick-from"
          document={route.old}
          wantsGuide={route.new.file !== undefined}
          onPick={(old) => navigate({ ...route, old })}
        />
        <DocumentPickers
          side="Newer"
          command="pick-to"
          document={route.new}
          wantsGuide={route.old.file !== undefined}
          onPick={(newer) => navigate({ ...route, new: newer })}
        />
      </div>
      {hasList(route) ? (
        <>
          <FilterBar route={route} facets={facets} />
          <EntryList list={list} label="Comparison" lead={lead} />
        </>
      ) : (
        <EmptyState
          icon={GitCompareArrows}
          title="Compare two documents, entry by entry"
          actions={<Button onClick={() => runCommand('pick-from')}>Choose the older one…</Button>}
        >
          Take two guides, or two revisions of one changelog, and see which entries are new, reworded, repeated or
          dropped. For the changes between two versions, use Diff.
        </EmptyState>
      )}
    </>
  );
}

interface DocumentPickersProps {
  side: string;
  command: CommandId;
  document: DocumentRef;
  /** The other side is one file, so a newly picked source starts at its guide. */
  wantsGuide: boolean;
  onPick: (document: DocumentRef) => void;
}

function DocumentPickers({
  side,
  command,
  document: { source, file },
  wantsGuide,
  onPick,
}: DocumentPickersProps): ReactNode {
  const sources = useLibrary()?.sources ?? [];
  const answer = useEngine('source', { source }, source !== '');
  const overview = source ? answer.data : undefined;

  async function pickSource(id: string): Promise<void> {
    const { guides } = await queryClient.fetchQuery(engineQuery('source', { source: id }));
    onPick({ source: id, file: wantsGuide ? guides.at(-1)?.file : undefined });
  }

  const sourceOptions = (): Option[] =>
    sources.map(({ id, name, newest }) => ({
      label: name,
      detail: newest,
      chosen: id === source,
      pick: () => attempt(() => pickSource(id)),
    }));
  const fileOptions = (): Option[] =>
    [undefined, ...(overview?.files ?? [])].map((each) => ({
      label: each ?? WHOLE_SOURCE,
      chosen: each === file,
      pick: () => onPick({ source, file: each }),
    }));
  return (
    <div className="document-pickers">
      <span className="muted">{side}</span>
      <Picker label={`${side} source`} command={command} value={overview?.name ?? 'Choose'} options={sourceOptions} />
      {overview && overview.files.length > 1 && (
        <Picker
          label={`${side} file`}
          value={file === undefined ? WHOLE_SOURCE : baseName(file)}
          options={fileOptions}
        />
      )}
    </div>
  );
}
