/** What the Interface tab of a diff has beside its rows. */

import { Equal, MessageSquareOff, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { InterfaceSummary } from '../../engine/api.ts';
import { interfaceWords } from '../../parsers/interface/wording.ts';
import { formatNumber } from '../../parsers/wording.ts';
import { Button } from '../controls/button.tsx';
import { EmptyState } from '../controls/empty-state.tsx';
import { changeFilter } from '../list/filter-bar.tsx';
import type { RouteOf } from '../navigation/route.ts';

export function InterfaceLead({ summary }: { summary: InterfaceSummary }): ReactNode {
  return (
    summary.changeCount > 0 && (
      <dl className="facts">
        <dt>Interface</dt>
        <dd>{interfaceWords(summary)}. Read from the files of both versions.</dd>
      </dl>
    )
  );
}

export function UnannouncedFilter({
  route,
  summary,
}: {
  route: RouteOf<'diff'>;
  summary: InterfaceSummary;
}): ReactNode {
  const isOn = route.filter?.unannounced === true;
  return (
    summary.compared && (
      <Button
        look="quiet"
        icon={MessageSquareOff}
        aria-pressed={isOn}
        title="Only the breaks that no entry tells of"
        onClick={() => changeFilter(route, { unannounced: !isOn })}
      >
        Unannounced <span className="count">{formatNumber(summary.unannouncedCount)}</span>
      </Button>
    )
  );
}

export function NoInterfaceChanges({ summary: { compared, complete } }: { summary: InterfaceSummary }): ReactNode {
  if (complete) return <EmptyState icon={Equal} title="Both versions have the same interface" />;
  const title = compared ? 'Nothing is listed, but not all was compared' : 'The interface was not compared';
  return (
    <EmptyState icon={TriangleAlert} tone="warning" title={title}>
      That does not mean that nothing changed.
    </EmptyState>
  );
}
