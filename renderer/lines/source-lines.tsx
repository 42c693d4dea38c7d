import type { ReactNode } from 'react';
import type { EntryRow, Input } from '../../engine/api.ts';
import { useEngine } from '../client/queries.ts';
import { closeDialog, Dialog, openDialog } from '../controls/dialog.tsx';
import { subjectHistory } from '../navigation/places.ts';
import { hrefOf } from '../navigation/route.ts';
import { NumberedLines } from './lines.tsx';

type SourcePlace = Input<'sourceLines'> & { subjects?: readonly string[] };

const CONTEXT_LINES = 10;

export function showSourceLines(place: SourcePlace): void {
  openDialog(<SourceLines {...place} />);
}

export function showEntryLines({ source, file, entry: { line, endLine, subjects } }: EntryRow): void {
  showSourceLines({ source, file, line, endLine, subjects });
}

function SourceLines({ source, file, line, endLine, subjects = [] }: SourcePlace): ReactNode {
  const around = { line: Math.max(1, line - CONTEXT_LINES), endLine: endLine + CONTEXT_LINES };
  const answer = useEngine('sourceLines', { source, file, ...around });
  return (
    <Dialog shape="wide" title={`${file}, ${line === endLine ? `line ${line}` : `lines ${line}–${endLine}`}`}>
      <NumberedLines answer={answer} line={line} endLine={endLine} />
      {subjects.length > 0 && (
        <div className="dialog-footer line-facts">
          <span className="muted">History of</span>
          {subjects.map((subject) => (
            <a key={subject} className="link" href={hrefOf(subjectHistory(source, subject))} onClick={closeDialog}>
              {subject}
            </a>
          ))}
        </div>
      )}
    </Dialog>
  );
}
