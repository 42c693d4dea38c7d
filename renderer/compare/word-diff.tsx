import './compare.css';
import { Fragment, type ReactNode } from 'react';
import type { WordChange } from '../../engine/api.ts';

const ELEMENTS = { same: 'span', added: 'ins', removed: 'del' } as const;

export function WordDiff({ changes }: { changes: readonly WordChange[] }): ReactNode {
  return (
    <p className="word-diff">
      {changes.map(({ type, text }, index) => {
        const Element = ELEMENTS[type];
        const words = text.trimEnd() || text;
        return (
          <Fragment key={index}>
            <Element>{words}</Element>
            {text.slice(words.length)}
          </Fragment>
        );
      })}
    </p>
  );
}
