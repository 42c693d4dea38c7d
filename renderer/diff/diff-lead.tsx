import { BookOpen } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { DiffSummary } from '../../engine/api.ts';
import { isRisky } from '../../parsers/kinds.ts';
import { countOfKind, mainRequirements, requirementWords, sinceWords, someOf } from '../../parsers/wording.ts';
import { Button } from '../controls/button.tsx';
import { KindIcon, kindsIn } from '../controls/kind.tsx';
import { Notice } from '../controls/notice.tsx';
import { changeFilter, toggled } from '../list/filter-bar.tsx';
import { hrefOf, type RouteOf } from '../navigation/route.ts';
import { navigate } from '../navigation/visit.ts';
import { GapNotice } from './gap-notice.tsx';

const MAX_REASONS = 3;

interface DiffLeadProps {
  route: RouteOf<'diff'>;
  diff: DiffSummary;
}

/** What to know about a range before reading its entries. */
export function DiffLead({ route, diff }: DiffLeadProps): ReactNode {
  const { from, to, downgrade, gaps, unchecked } = diff;
  return (
    <>
      {downgrade && (
        <Notice
          tone="warning"
          title="This is a downgrade."
          actions={<Button onClick={() => navigate({ ...route, from: to, to: from })}>Swap the versions</Button>}
        >
          Going from {from} back to {to} loses the changes below.
        </Notice>
      )}
      {gaps.map((gap) => (
        <GapNotice key={gap.message} gap={gap} title="Incomplete." source={route.source} />
      ))}
      {unchecked.length > 0 && (
        <Notice tone="warning" title="Incomplete.">
          {unchecked.slice(0, MAX_REASONS).join(' ')}
          {unchecked.length > MAX_REASONS && ` An export lists all ${unchecked.length} reasons.`}
        </Notice>
      )}
      {route.part === 'already-had' && (
        <Notice title={`${downgrade ? to : from} already has these.`}>
          They were backported to it, so they are left out of the changes.
        </Notice>
      )}
      {!route.part && <Summary route={route} diff={diff} />}
    </>
  );
}

function Summary({
  route,
  diff: { counts, requirements, guides, sideBranch, entryCount, downgrade },
}: DiffLeadProps): ReactNode {
  const { source, filter } = route;
  if (entryCount === 0 && guides.length === 0) return null;
  return (
    <dl className="facts">
      <dt>Changes</dt>
      <dd className="kind-counts">
        {kindsIn(counts).map((kind) => (
          <button
            key={kind}
            type="button"
            data-tone={isRisky(kind) ? kind : undefined}
            aria-pressed={filter?.kinds?.includes(kind) ?? false}
            onClick={() => changeFilter(route, { kinds: toggled(filter?.kinds, kind) })}
          >
            <KindIcon kind={kind} />
            {countOfKind(counts, kind)}
          </button>
        ))}
      </dd>
      {requirements.length > 0 && !downgrade && (
        <>
          <dt>Minimums</dt>
          <Minimums requirements={requirements} />
        </>
      )}
      {guides.length > 0 && (
        <>
          <dt>Guides</dt>
          <dd>
            {guides.map(({ file, title, version }) => (
              <a key={file} className="link" title={title} href={hrefOf({ view: 'guide', source, file })}>
                <BookOpen /> {guides.length > 2 ? `Guide to ${version}` : title}
              </a>
            ))}
          </dd>
        </>
      )}
      {sideBranch.length > 0 && (
        <>
          <dt>Left out</dt>
          <dd className="muted" title={sideBranch.join(', ')}>
            Releases on side branches: {someOf(sideBranch, 5)}
          </dd>
        </>
      )}
    </dl>
  );
}

function Minimums({ requirements }: Pick<DiffSummary, 'requirements'>): ReactNode {
  const [expanded, setExpanded] = useState<DiffSummary['requirements']>();
  const shown = expanded === requirements ? requirements : mainRequirements(requirements);
  return (
    <dd>
      {shown.map((each) => (
        <span key={requirementWords(each)}>
          {each.subjects ? requirementWords(each) : <strong>{requirementWords(each)}</strong>}{' '}
          <span className="count">{sinceWords(each)}</span>
        </span>
      ))}
      {shown.length < requirements.length && (
        <button type="button" className="link" onClick={() => setExpanded(requirements)}>
          Show {requirements.length - shown.length} more
        </button>
      )}
    </dd>
  );
}
