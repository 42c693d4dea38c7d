import './entry-line.css';
import { CalendarClock, Code } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { EntryRow } from '../../engine/api.ts';
import type { Entry, Removal } from '../../parsers/model.ts';
import { titleWithKey } from '../commands/keys.ts';
import { WordDiff } from '../compare/word-diff.tsx';
import { IconButton } from '../controls/button.tsx';
import { KindIcon, KindTag } from '../controls/kind.tsx';
import { showEntryLines } from '../lines/source-lines.tsx';
import { placeOf, subjectHistory } from '../navigation/places.ts';
import { hrefOf } from '../navigation/route.ts';
import { navigate } from '../navigation/visit.ts';
import { MarkButton, MarkRemarks } from '../review/mark-parts.tsx';
import { useMark } from '../review/marking.ts';
import { RichText } from '../rich-text/rich-text.tsx';

/** What a row must say for itself, because no heading above it does. */
export interface EntryLook {
  kind?: boolean;
  version?: boolean;
  group?: boolean;
  source?: boolean;
  reviewable?: boolean;
}

interface EntryLineProps extends EntryLook {
  row: EntryRow;
  selected: boolean;
}

const MOST_SUBJECTS = 2;

export const EntryLine = memo(function EntryLine({ row, selected, ...look }: EntryLineProps): ReactNode {
  const { entry, markup, highlights, wordDiff, target } = row;
  const mark = useMark(row);
  // Tab goes through the selected row only, so that a long list is a few stops.
  const tabIndex = selected ? 0 : -1;
  return (
    <div
      className="entry"
      data-form={entry.form}
      data-mark={look.reviewable && !mark?.earlierText ? mark?.status : undefined}
      onDoubleClick={look.source ? () => navigate(placeOf(row)) : undefined}
    >
      {look.reviewable && <MarkButton target={target} mark={mark} tabIndex={tabIndex} />}
      <KindIcon kind={entry.kind} named={!look.kind} />
      <div className="entry-body">
        <div className="entry-text">
          {entry.title && <h3>{entry.title}</h3>}
          {wordDiff ? (
            <WordDiff changes={wordDiff} />
          ) : (
            <RichText markup={markup} highlights={highlights} fallback={entry.text} />
          )}
          <div className="tags">
            {look.kind && !look.source && <KindTag kind={entry.kind} />}
            <Guesses entry={entry} />
            {entry.removal && <RemovalTag removal={entry.removal} />}
          </div>
          <MarkRemarks mark={mark} />
        </div>
        <EntryPlace row={row} look={look} tabIndex={tabIndex} />
      </div>
      <IconButton
        icon={Code}
        className="row-action"
        label="Show the source lines"
        title={titleWithKey('source-lines')}
        tabIndex={tabIndex}
        onClick={() => showEntryLines(row)}
      />
    </div>
  );
});

function Guesses({ entry: { hints, guesses = [] } }: { entry: Entry }): ReactNode {
  return hints.map((hint) => (
    <KindTag key={hint} kind={hint} guessed phrase={guesses.find(({ kind }) => kind === hint)?.phrase} />
  ));
}

function RemovalTag({ removal: { version, date } }: { removal: Removal }): ReactNode {
  return (
    <span className="tag" data-tone="muted">
      <CalendarClock />
      Removal {version && `in ${version}`} {date && `due ${date}`}
    </span>
  );
}

function EntryPlace({ row, look, tabIndex }: { row: EntryRow; look: EntryLook; tabIndex: number }): ReactNode {
  const { source, sourceName, entry, version, versions = [version], inGuide } = row;
  const subjects = look.source ? [] : entry.subjects;
  const more = subjects.slice(MOST_SUBJECTS);
  return (
    <div className="entry-place">
      <div className="entry-names">
        {look.source && <span className="entry-source">{sourceName}</span>}
        {look.source && inGuide && <span>Guide</span>}
        {look.group && entry.group && <span>{entry.group}</span>}
        {subjects.slice(0, MOST_SUBJECTS).map((subject) => (
          <a
            key={subject}
            className="subject"
            href={hrefOf(subjectHistory(source, subject))}
            title={`History of ${subject}`}
            tabIndex={tabIndex}
          >
            {subject}
          </a>
        ))}
        {more.length > 0 && (
          <button type="button" title={more.join(', ')} tabIndex={tabIndex} onClick={() => showEntryLines(row)}>
            +{more.length} more
          </button>
        )}
      </div>
      {look.version && (
        <a className="entry-version" href={hrefOf(placeOf(row))} title="Show it at its place" tabIndex={tabIndex}>
          {versions.join(', ') || 'Introduction'}
        </a>
      )}
    </div>
  );
}
