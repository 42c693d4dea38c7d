/** What the project's waiver file lets pass, and what in it matches nothing. */

import type { ReactNode } from 'react';
import type { ImpactReport, ImpactRequest } from '../../engine/api.ts';
import { placeWords } from '../../parsers/impact-wording.ts';
import { plural, someOf } from '../../parsers/wording.ts';
import { trackedCall } from '../client/activity.ts';
import { CALLS_ON_PROJECTS, reload } from '../client/queries.ts';
import { Button } from '../controls/button.tsx';
import { attempt, showToast } from '../controls/toast.ts';

interface Item {
  id: string;
  dependency?: string;
  text: string;
  reason: string;
  detail: string;
}

const MAX_PLACES = 3;

export function WaiverList({ request, report }: { request: ImpactRequest; report: ImpactReport }): ReactNode {
  const { file, paths = [], stale = [] } = report.waivers ?? {};
  const waived: Item[] = [
    ...report.dependencies.flatMap(({ name, waived: findings = [] }) =>
      findings.map(({ id, text, reason, uses }) => ({
        id,
        dependency: name,
        text,
        reason,
        detail: someOf(uses.map(placeWords), MAX_PLACES),
      })),
    ),
    ...paths.map(({ path, reason, files }) => ({
      id: path,
      text: path,
      reason,
      detail: `${plural(files.length, 'file')} not checked`,
    })),
  ];
  const unmatched = stale.map(({ id, dependency, reason, line }): Item => {
    return { id, dependency, reason, text: `Stale: ${id} matches nothing in this check.`, detail: `${file}:${line}` };
  });
  if (waived.length + unmatched.length === 0) return null;

  async function withdraw({ id, dependency }: Item): Promise<void> {
    await trackedCall('withdraw', { request, ids: [id], dependency });
    await reload(CALLS_ON_PROJECTS);
    showToast({ message: `Withdrawn. Commit ${file}.` });
  }

  const counts = [
    waived.length > 0 && `${waived.length} waived`,
    stale.length > 0 && plural(stale.length, 'stale waiver'),
  ];
  return (
    <details className="impact-fold">
      <summary>{counts.filter(Boolean).join(', ')}</summary>
      <ul className="action-list" aria-label="Waivers">
        {[...unmatched, ...waived].map((item) => (
          <li key={`${item.dependency} ${item.id} ${item.detail}`}>
            <div>
              <p className="clamped">{item.text}</p>
              <p>
                <span className="muted">Reason:</span> {item.reason}
              </p>
              <p className="count">{[item.dependency, item.detail].filter(Boolean).join(' · ')}</p>
            </div>
            <Button onClick={() => attempt(() => withdraw(item))}>Withdraw</Button>
          </li>
        ))}
      </ul>
    </details>
  );
}
