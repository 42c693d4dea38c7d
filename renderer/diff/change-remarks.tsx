import './change-remarks.css';
import { CornerDownRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { EntryRow } from '../../engine/api.ts';
import { CHANGE_FLAGS, changeFlags, excerpt } from '../../parsers/interface/wording.ts';
import { rowIn } from '../navigation/places.ts';
import { hrefOf } from '../navigation/route.ts';

const MOST_ENTRIES = 2;

const LOOKS = {
  unannounced: { className: 'tag solid', 'data-tone': 'danger', title: 'No entry in this range tells of it' },
  inMinor: { className: 'tag', 'data-tone': 'warning', title: 'Only a new major version should break things' },
  inferred: { className: 'tag guessed', 'data-tone': 'muted', title: 'The files suggest it, but do not prove it' },
};

/** Under a change in the interface: its flags, and the entries that announce it. */
export function ChangeRemarks({ row: { source, change }, tabIndex }: { row: EntryRow; tabIndex: number }): ReactNode {
  if (!change) return null;
  return (
    <>
      <div className="tags">
        {changeFlags(change).map((flag) => (
          <span key={flag} {...LOOKS[flag]}>
            {CHANGE_FLAGS[flag]}
          </span>
        ))}
      </div>
      {change.announcedBy.slice(0, MOST_ENTRIES).map(({ id, version, text, guide }) => (
        <a
          key={id}
          className="announcement"
          href={hrefOf(rowIn(source, id, guide))}
          title="Show the entry that announces it"
          tabIndex={tabIndex}
        >
          <CornerDownRight />
          <span className="ellipsis">
            <strong>{guide ? `Guide to ${version}` : version}</strong> {excerpt(text)}
          </span>
        </a>
      ))}
    </>
  );
}
