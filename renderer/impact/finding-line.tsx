import { ArrowRight } from 'lucide-react';
import { memo, useState, type ReactNode } from 'react';
import type { Evidence, Place } from '../../engine/api.ts';
import { plural } from '../../parsers/wording.ts';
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
};

const PLACES_AT_FIRST = 4;

interface FindingLineProps {
  row: FindingRow;
  project: string;
  selected: boolean;
}

export const FindingLine = memo(function FindingLine({ row, project, selected }: FindingLineProps): ReactNode {
  const { finding, dependency, target } = row;
  const { kind, guessed, subject, version, text, why, replacement, evidence, uses } = finding;
  const { source } = dependency;
  const [first, ...more] = evidence;
  const mark = useMark(row);
  const tabIndex = selected ? 0 : -1;
  return (
    <div className="entry finding" data-mark={mark?.earlierText ? undefined : mark?.status}>
      <MarkButton target={target} mark={mark} tabIndex={tabIndex} />
      <div className="entry-text">
        <div className="tags">
          <KindTag kind={kind} guessed={guessed} />
          {subject && source && <SubjectLink source={source} subject={subject} tabIndex={tabIndex} />}
          <span className="count finding-origin">
            {dependency.name} {version}
          </span>
        </div>
        <p className="finding-why">{why}</p>
        {replacement && (
          <p className="finding-replacement">
            <ArrowRight /> Use <code>{replacement}</code>
          </p>
        )}
        {uses.length > 0 && <Places places={uses} project={project} tabIndex={tabIndex} />}
        {first ? <EvidenceLine evidence={first} source={source} tabIndex={tabIndex} /> : <p>{text}</p>}
        {more.length > 0 && (
          <details>
            <summary className="count" tabIndex={tabIndex}>
              {plural(more.length, 'more piece')} of evidence
            </summary>
            {more.map((each, index) => (
              <EvidenceLine key={index} evidence={each} source={source} tabIndex={tabIndex} />
            ))}
          </details>
        )}
        <MarkRemarks mark={mark} />
      </div>
    </div>
  );
});

export function showEvidence(source: string | undefined, { file, line, endLine }: Evidence): (() => void) | undefined {
  if (source === undefined || file === undefined || line === undefined) return undefined;
  return () => showSourceLines({ source, file, line, endLine: endLine ?? line });
}

function EvidenceLine({
  evidence,
  source,
  tabIndex,
}: {
  evidence: Evidence;
  source?: string;
  tabIndex: number;
}): ReactNode {
  const { type, version, text, markup } = evidence;
  const show = showEvidence(source, evidence);
  const label = `${EVIDENCE_LABELS[type]}, ${version}`;
  return (
    <blockquote className="evidence">
      {markup ? <RichText markup={markup} fallback={text} /> : <p>{text}</p>}
      {show ? (
        <button type="button" className="count" title="Show the source lines" tabIndex={tabIndex} onClick={show}>
          {label}
        </button>
      ) : (
        <span className="count">{label}</span>
      )}
    </blockquote>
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
    <div className="places">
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
    </div>
  );
}
