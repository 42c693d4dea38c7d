import './entry-line.css';
import { CalendarClock, Code } from 'lucide-react';
import { memo, useState, type MouseEvent, type ReactNode } from 'react';
import type { EntryRow } from '../../engine/api.ts';
import { isRisky } from '../../parsers/kinds.ts';
import type { Entry, Removal } from '../../parsers/model.ts';
import { titleWithKey } from '../commands/keys.ts';
import { WordDiff } from '../compare/word-diff.tsx';
import { IconButton } from '../controls/button.tsx';
import { KindIcon, KindTag } from '../controls/kind.tsx';
import { ChangeRemarks } from '../diff/change-remarks.tsx';
import { showEntryLines } from '../lines/source-lines.tsx';
import { placeOf } from '../navigation/places.ts';
import { hrefOf } from '../navigation/route.ts';
import { navigate } from '../navigation/visit.ts';
import { MarkButton, MarkRemarks } from '../review/mark-parts.tsx';
import { useMark } from '../review/marking.ts';
import { RichText } from '../rich-text/rich-text.tsx';
import { highlighted } from '../search/highlighted.tsx';
import { HitText } from '../search/hit-text.tsx';
import { SubjectLink, subjectLinker, unnamedSubjects } from './subject-links.tsx';

/** What a row must say for itself, because no heading above it does. */
export interface EntryLook {
  kind?: boolean;
  version?: boolean;
  group?: boolean;
  title?: boolean;
  source?: boolean;
  reviewable?: boolean;
}

interface EntryLineProps extends EntryLook {
  row: EntryRow;
  selected: boolean;
}

export const EntryLine = memo(function EntryLine({ row, selected, ...look }: EntryLineProps): ReactNode {
  const { entry, target } = row;
  const mark = useMark(row);
  const [pointedAt, setPointedAt] = useState(false);
  // Tab goes through the selected row only, so that a long list is a few stops.
  const tabIndex = selected ? 0 : -1;
  return (
    <div
      className="entry"
      data-form={entry.form}
      data-risky={isRisky(entry.kind)}
      data-mark={look.reviewable && !mark?.earlierText ? mark?.status : undefined}
      onPointerEnter={() => setPointedAt(true)}
      onPointerLeave={() => setPointedAt(false)}
      data-opens={look.source}
      onClick={look.source ? (event) => isPlainClick(event) && navigate(placeOf(row)) : undefined}
    >
      {look.reviewable && <MarkButton target={target} mark={mark} tabIndex={tabIndex} />}
      <KindIcon kind={entry.kind} named />
      <div className="entry-body">
        <div className="entry-text">
          <EntryText row={row} titled={look.title} tabIndex={tabIndex} />
          <Guesses entry={entry} />
          <ChangeRemarks row={row} tabIndex={tabIndex} />
          <MarkRemarks mark={mark} />
        </div>
        <EntryPlace row={row} look={look} tabIndex={tabIndex} />
      </div>
      {(selected || pointedAt) && !row.change && (
        <IconButton
          icon={Code}
          className="entry-action"
          label="Show the source lines"
          title={titleWithKey('source-lines')}
          tabIndex={tabIndex}
          onClick={() => showEntryLines(row)}
        />
      )}
    </div>
  );
});

/** Not on a link or button, and not the end of selecting text. */
function isPlainClick({ target }: MouseEvent): boolean {
  return target instanceof Element && !target.closest('a, button') && getSelection()?.isCollapsed !== false;
}

function EntryText({ row, titled, tabIndex }: { row: EntryRow; titled?: boolean; tabIndex: number }): ReactNode {
  const { source, entry, markup, highlights, wordDiff } = row;
  const { title = '', text, subjects } = entry;
  if (wordDiff) return <WordDiff changes={wordDiff} />;
  const renderText = highlights || subjects.length === 0 ? undefined : subjectLinker(source, subjects, tabIndex);
  // The text starts with the title, and the markup does not.
  const body = text.slice(title.length).trimStart();
  return (
    <>
      {title && titled && <h3>{renderText ? renderText(title) : highlighted(title, highlights)}</h3>}
      {highlights ? (
        <HitText text={body} highlights={highlights} />
      ) : (
        <RichText markup={markup} renderText={renderText} fallback={body} />
      )}
    </>
  );
}

function Guesses({ entry: { hints, guesses = [] } }: { entry: Entry }): ReactNode {
  return (
    hints.length > 0 && (
      <div className="tags">
        {hints.map((hint) => (
          <KindTag key={hint} kind={hint} guessed phrase={guesses.find(({ kind }) => kind === hint)?.phrase} />
        ))}
      </div>
    )
  );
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
  return (
    <div className="entry-place">
      <div className="entry-labels">
        {look.kind && isRisky(entry.kind) && <KindTag kind={entry.kind} />}
        {entry.removal && <RemovalTag removal={entry.removal} />}
        {unnamedSubjects(entry.text, row.change ? [] : entry.subjects).map((subject) => (
          <SubjectLink key={subject} source={source} subject={subject} tabIndex={tabIndex} />
        ))}
        {look.group && entry.group && <span>{entry.group}</span>}
        {look.source && <span className="entry-source">{inGuide ? `${sourceName} guide` : sourceName}</span>}
      </div>
      {look.version && !row.change && (
        <a className="entry-version" href={hrefOf(placeOf(row))} title="Show it at its place" tabIndex={tabIndex}>
          {versions.join(', ') || 'Introduction'}
        </a>
      )}
    </div>
  );
}
