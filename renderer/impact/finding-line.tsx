import { ArrowRight, ChevronDown } from 'lucide-react';
import { memo, useState, type ReactNode } from 'react';
import type { ImpactRequest } from '../../engine/api.ts';
import { EFFECT_LABELS } from '../../parsers/finding-filter.ts';
import { headingOf, UNANNOUNCED } from '../../parsers/impact-wording.ts';
import { markState } from '../../parsers/marks.ts';
import { LEVEL_LABELS, plural, whenWords } from '../../parsers/wording.ts';
import { KindTag } from '../controls/kind.tsx';
import { FixesButton } from '../fixes/fixes-button.tsx';
import { SubjectLink } from '../list/subject-links.tsx';
import { MarkButton, MarkRemarks } from '../review/mark-parts.tsx';
import { useMark } from '../review/marking.ts';
import { WaiveButton } from '../waivers/waive-button.tsx';
import { EvidenceLabel, Passage, WithCode } from './evidence.tsx';
import { LEVEL_TAGS, subjectsOf, type FindingRow } from './finding-rows.ts';
import { Places } from './places.tsx';

interface FindingLineProps {
  row: FindingRow;
  request: ImpactRequest;
  selected: boolean;
}

export const FindingLine = memo(function FindingLine({ row, request, selected }: FindingLineProps): ReactNode {
  const { finding, dependency, target, places } = row;
  const { text, why, byHand, lapsedWaiver, evidence, fixes = [] } = finding;
  const { source } = dependency;
  const [first, ...more] = evidence;
  const heading = headingOf(finding);
  const [showMore, setShowMore] = useState(false);
  const mark = useMark(row);
  const state = markState(mark);
  const tabIndex = selected ? 0 : -1;
  return (
    <div className="entry finding" data-mark={state === 'left' ? undefined : state}>
      <MarkButton target={target} mark={mark} tabIndex={tabIndex} />
      <div className="entry-text">
        <FindingTags row={row} tabIndex={tabIndex} />
        {heading && <p className="finding-heading">{heading}</p>}
        {/* The markup of a guide's passage is that of its whole topic. */}
        <Passage text={text} markup={first?.text === text ? first.markup : undefined} tabIndex={tabIndex} />
        <div className={places.length > 0 ? 'places' : undefined}>
          <p className="finding-why">
            <WithCode text={why} />
          </p>
          <Places places={places} project={request.project} tabIndex={tabIndex} />
        </div>
        {byHand && (
          <p className="finding-why">
            <strong>By hand:</strong> <WithCode text={byHand} />
          </p>
        )}
        {lapsedWaiver && (
          <p className="finding-why">
            <strong>Its waiver no longer holds.</strong> {lapsedWaiver.why}
          </p>
        )}
        <div className="finding-evidence count">
          <span>{dependency.name}</span>
          {first && (
            <EvidenceLabel evidence={{ ...first, version: whenWords(finding) }} source={source} tabIndex={tabIndex} />
          )}
          {more.length > 0 && (
            <button type="button" aria-expanded={showMore} tabIndex={tabIndex} onClick={() => setShowMore(!showMore)}>
              {plural(more.length, 'more piece')} of evidence <ChevronDown />
            </button>
          )}
          <span className="spacer" />
          <FixesButton request={request} fixes={fixes.filter((fix) => places.some(({ file }) => file === fix.file))} />
          <WaiveButton
            request={request}
            id={finding.id}
            dependency={dependency.name}
            text={text}
            reason={lapsedWaiver?.reason}
          />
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

function FindingTags({ row: { finding, dependency }, tabIndex }: { row: FindingRow; tabIndex: number }): ReactNode {
  const { level, effect, kind, guessed, unannounced, replacement } = finding;
  const { source } = dependency;
  return (
    <div className="tags">
      <span {...LEVEL_TAGS[level]}>{effect ? EFFECT_LABELS[effect] : LEVEL_LABELS[level]}</span>
      <KindTag kind={kind} guessed={guessed} />
      {source &&
        subjectsOf(finding).map((subject) => (
          <SubjectLink key={subject} source={source} subject={subject} tabIndex={tabIndex} />
        ))}
      {unannounced && (
        <span className="tag" data-tone="muted">
          {UNANNOUNCED}
        </span>
      )}
      {replacement && (
        <span className="finding-replacement">
          <ArrowRight /> use <code>{replacement}</code>
        </span>
      )}
    </div>
  );
}
