import { ArrowRight, ChevronDown } from 'lucide-react';
import { memo, useState, type ReactNode } from 'react';
import type { Evidence, Place } from '../../engine/api.ts';
import { plural, whenWords } from '../../parsers/wording.ts';
import { KindTag } from '../controls/kind.tsx';
import { showProjectFile } from '../lines/project-file.tsx';
import { showSourceLines } from '../lines/source-lines.tsx';
import { SubjectLink } from '../list/subject-links.tsx';
import { MarkButton, MarkRemarks } from '../review/mark-parts.tsx';
import { useMark } from '../review/marking.ts';
import { RichText } from '../rich-text/rich-text.tsx';
import type { FindingRow } from './finding-rows.ts';

const EVIDENCE_LABELS: Readonly<Record<Evidence['type'], string>> = {
  entry: 'Changelog',
  guide: 'Guide',
  routing: 'meta/runtime.yml',
  'plugin-list': 'Plugin list',
  interface: 'Interface',
};

const PLACES_AT_FIRST = 4;
const LONG_PASSAGE = 500;

interface FindingLineProps {
  row: FindingRow;
  project: string;
  selected: boolean;
}

export const FindingLine = memo(function FindingLine({ row, project, selected }: FindingLineProps): ReactNode {
  const { finding, dependency, target } = row;
  const { kind, guessed, subject, text, why, replacement, evidence, uses } = finding;
  const { source } = dependency;
  const [first, ...more] = evidence;
  const [showMore, setShowMore] = useState(false);
  const mark = useMark(row);
  const tabIndex = selected ? 0 : -1;
  return (
    <div className="entry finding" data-mark={mark?.earlierText ? undefined : mark?.status}>
      <MarkButton target={target} mark={mark} tabIndex={tabIndex} />
      <div className="entry-text">
        <div className="tags">
          <KindTag kind={kind} guessed={guessed} />
          {subject && source && <SubjectLink source={source} subject={subject} tabIndex={tabIndex} />}
          {replacement && (
            <span className="finding-replacement">
              <ArrowRight /> use <code>{replacement}</code>
            </span>
          )}
          <span className="count finding-origin">
            {dependency.name} {whenWords(finding)}
          </span>
        </div>
        <Passage text={text} markup={first?.markup} tabIndex={tabIndex} />
        <div className={uses.length > 0 ? 'places' : undefined}>
          <p className="finding-why">
            {why.split('`').map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part))}
          </p>
          <Places places={uses} project={project} tabIndex={tabIndex} />
        </div>
        <div className="finding-evidence count">
          {first && <EvidenceLabel evidence={first} source={source} tabIndex={tabIndex} />}
          {more.length > 0 && (
            <button type="button" aria-expanded={showMore} tabIndex={tabIndex} onClick={() => setShowMore(!showMore)}>
              {plural(more.length, 'more piece')} of evidence <ChevronDown />
            </button>
          )}
        </div>
        {showMore &&
          more.map((each, index) => (
            <blockquote key={index} className="evidence">
              <Passage text={each.text} markup={each.markup} tabIndex={tabIndex} />
              <div className="finding-evidence count">
                <EvidenceLabel evidence={each} source={source} tabIndex={tabIndex} />
              </div>
            </blockquote>
          ))}
        <MarkRemarks mark={mark} />
      </div>
    </div>
  );
});

export function showEvidence(source: string | undefined, { file, line, endLine }: Evidence): (() => void) | undefined {
  if (source === undefined || file === undefined || line === undefined) return undefined;
  return () => showSourceLines({ source, file, line, endLine: endLine ?? line });
}

function EvidenceLabel({
  evidence,
  source,
  tabIndex,
}: {
  evidence: Evidence;
  source?: string;
  tabIndex: number;
}): ReactNode {
  const show = showEvidence(source, evidence);
  const label = `${EVIDENCE_LABELS[evidence.type]}, ${evidence.version}`;
  return show ? (
    <button type="button" title="Show the source lines" tabIndex={tabIndex} onClick={show}>
      {label}
    </button>
  ) : (
    <span>{label}</span>
  );
}

/** A guide's topic can be pages long, and must not push the project's own lines out of sight. */
function Passage({ text, markup, tabIndex }: Pick<Evidence, 'text' | 'markup'> & { tabIndex: number }): ReactNode {
  const [whole, setWhole] = useState(text.length < LONG_PASSAGE);
  if (whole) return markup ? <RichText markup={markup} fallback={text} /> : <p>{text}</p>;
  return (
    <p>
      {text.slice(0, text.lastIndexOf(' ', LONG_PASSAGE / 2))}…{' '}
      <button type="button" className="link" tabIndex={tabIndex} onClick={() => setWhole(true)}>
        Read on
      </button>
    </p>
  );
}

function Places({
  places,
  project,
  tabIndex,
}: {
  places: readonly Place[];
  project: string;
  tabIndex: number;
}): ReactNode {
  const [showAll, setShowAll] = useState(places.length <= PLACES_AT_FIRST + 1);
  return (
    <>
      {(showAll ? places : places.slice(0, PLACES_AT_FIRST)).map((place) => (
        <button
          key={`${place.file}:${place.line}`}
          type="button"
          title="Open the file"
          tabIndex={tabIndex}
          onClick={() => showProjectFile(project, place)}
        >
          <span className="place-file">
            {place.file}:{place.line}
          </span>{' '}
          <code>{place.code.trim()}</code>
        </button>
      ))}
      {!showAll && (
        <button type="button" className="place-file" tabIndex={tabIndex} onClick={() => setShowAll(true)}>
          Show all {places.length} places
        </button>
      )}
    </>
  );
}
