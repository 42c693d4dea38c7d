import './compare.css';
import type { ReactNode } from 'react';
import type { WordChange } from '../../engine/api.ts';

const ELEMENTS = { same: 'span', added: 'ins', removed: 'del' } as const;

export function WordDiff({ changes }: { changes: readonly WordChange[] }): ReactNode {
  return (
    <p className="word-diff">
      {changes.map(({ type, text }, index) => {
        const Element = ELEMENTS[type];
        return <Element key={index}>{text}</Element>;
      })}
    </p>
  );
}
