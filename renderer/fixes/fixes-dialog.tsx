/** Each fix as a diff, to apply or undo, alone or with the others. */

import './fixes.css';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Check, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FixProposal, Hunk, ImpactRequest, ProposedFix } from '../../engine/api.ts';
import { formatNumber } from '../../parsers/wording.ts';
import { engineQuery } from '../client/queries.ts';
import { Button } from '../controls/button.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { EmptyState, Failed, Skeleton } from '../controls/empty-state.tsx';
import { Icon } from '../controls/icon.tsx';
import { Notice } from '../controls/notice.tsx';
import { useApplied, writeFixes } from './applied.ts';

interface FixesDialogProps {
  request: ImpactRequest;
  /** The ids of the fixes to show. */
  only: ReadonlySet<string>;
}

export function FixesDialog({ request, only }: FixesDialogProps): ReactNode {
  // It stays as it was while fixes are applied, and is made anew for the next dialog.
  const { data, error, refetch } = useQuery({ ...engineQuery('proposeFixes', request), gcTime: 0 });
  return (
    <Dialog title="Fixes" shape="wide">
      {error && <Failed title="The fixes could not be worked out" error={error} retry={refetch} />}
      {!error && !data && <Skeleton />}
      {!error && data && <FixList key={data.id} project={request.project} proposal={data} only={only} />}
    </Dialog>
  );
}

function FixList({
  project,
  proposal,
  only,
}: {
  project: string;
  proposal: FixProposal;
  only: ReadonlySet<string>;
}): ReactNode {
  const applied = new Set(useApplied((all) => all.find((each) => each.proposal === proposal.id))?.ids);
  const { mutate, error, isPending } = useMutation({
    networkMode: 'always',
    mutationFn: ({ ids, undo }: { ids: string[]; undo: boolean }) =>
      writeFixes({ project, proposal: proposal.id, ids }, undo),
  });
  const fixes = proposal.fixes.filter(({ id }) => only.has(id));
  const refused = proposal.refused.filter(({ id }) => only.has(id));
  const left = fixes.map(({ id }) => id).filter((id) => !applied.has(id));
  if (fixes.length + refused.length === 0) {
    return (
      <EmptyState icon={SearchX} title="The project has changed">
        Close this to see its findings as they are now.
      </EmptyState>
    );
  }

  return (
    <>
      {error && (
        <div className="fix-failure">
          <Notice tone="danger">{error.message}</Notice>
        </div>
      )}
      <ul className="dialog-body fixes">
        {refused.map(({ id, file, line, summary, reason }) => (
          <li key={id}>
            <Notice tone="warning" title={`${file}:${line} cannot be fixed.`}>
              {reason} {summary}
            </Notice>
          </li>
        ))}
        {fixes.map((fix) => (
          <FixItem
            key={fix.id}
            fix={fix}
            isApplied={applied.has(fix.id)}
            toggle={() => mutate({ ids: [fix.id], undo: applied.has(fix.id) })}
          />
        ))}
      </ul>
      <div className="dialog-footer">
        <span className="muted" role="status">
          {applied.size > 0
            ? `${formatNumber(applied.size)} of ${formatNumber(fixes.length)} applied`
            : 'Applying a fix writes to the project’s files.'}
        </span>
        <span className="spacer" />
        <Button disabled={isPending || applied.size === 0} onClick={() => mutate({ ids: [...applied], undo: true })}>
          Undo all
        </Button>
        <Button
          look="primary"
          disabled={isPending || left.length === 0}
          onClick={() => mutate({ ids: left, undo: false })}
        >
          Apply all
        </Button>
      </div>
    </>
  );
}

function FixItem({ fix, isApplied, toggle }: { fix: ProposedFix; isApplied: boolean; toggle: () => void }): ReactNode {
  const { summary, why, file, line, hunks } = fix;
  return (
    <li className="fix" aria-label={`${file}:${line} ${summary}`}>
      <div className="fix-head">
        <div>
          <h3>{summary}</h3>
          <p className="count">{why}</p>
        </div>
        {isApplied && (
          <span className="fix-applied">
            <Icon of={Check} /> Applied
          </span>
        )}
        <Button onClick={toggle}>{isApplied ? 'Undo' : 'Apply'}</Button>
      </div>
      {hunks.map((hunk) => (
        <HunkLines key={`${hunk.file}:${hunk.line}`} {...hunk} />
      ))}
    </li>
  );
}

function HunkLines({ file, line, lines }: Hunk): ReactNode {
  return (
    <figure className="hunk">
      <figcaption>
        {file}, from line {line}
      </figcaption>
      <pre>
        {lines.map((text, index) => {
          const Tag = text.startsWith('+') ? 'ins' : text.startsWith('-') ? 'del' : 'span';
          return <Tag key={index}>{`${text.charAt(0)} ${text.slice(1)}`}</Tag>;
        })}
      </pre>
    </figure>
  );
}
