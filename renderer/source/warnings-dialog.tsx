import type { ReactNode } from 'react';
import type { SourceOverview } from '../../engine/api.ts';
import { Dialog } from '../controls/dialog.tsx';
import { showSourceLines } from '../lines/source-lines.tsx';

export function WarningsDialog({ overview: { id, name, warnings, files } }: { overview: SourceOverview }): ReactNode {
  return (
    <Dialog title={`Warnings from reading ${name}`} shape="wide">
      <div className="dialog-body" tabIndex={0} data-autofocus>
        {warnings.map(({ message, line, file = files[0] }, index) => (
          <p key={index}>
            {message}{' '}
            {line !== undefined && file !== undefined && (
              <button
                type="button"
                className="link"
                onClick={() => showSourceLines({ source: id, file, line, endLine: line })}
              >
                {file}, line {line}
              </button>
            )}
          </p>
        ))}
      </div>
    </Dialog>
  );
}
