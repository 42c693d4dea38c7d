import './lines.css';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Lines } from '../../engine/api.ts';
import { Failed, Skeleton } from '../controls/empty-state.tsx';

interface NumberedLinesProps {
  answer: UseQueryResult<Lines>;
  /** The lines to point out. */
  line: number;
  endLine: number;
}

const LINES_AROUND = 300;

export function NumberedLines({ answer: { data, error, refetch }, line, endLine }: NumberedLinesProps): ReactNode {
  if (error) return <Failed title="The lines could not be read" error={error} retry={refetch} />;
  if (!data) return <Skeleton />;
  const first = Math.max(data.line, line - LINES_AROUND);
  const shown = data.lines.slice(first - data.line, endLine + LINES_AROUND - data.line + 1);
  return (
    <div className="lines" role="region" aria-label="Lines" tabIndex={0} ref={showPointedOut}>
      {shown.map((text, index) => {
        const number = first + index;
        const Line = line <= number && number <= endLine ? 'mark' : 'span';
        return (
          <Line key={number} data-line={number}>
            {text || ' '}
          </Line>
        );
      })}
    </div>
  );
}

function showPointedOut(lines: HTMLElement | null): void {
  lines?.focus({ focusVisible: false });
  lines?.querySelector('mark')?.scrollIntoView({ block: 'center' });
}
