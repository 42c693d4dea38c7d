import { Fragment, useState, type ReactNode } from 'react';
import type { DependencyImpact, ImpactReport, ImpactRequest } from '../../engine/api.ts';
import { placeWords, scopeWords } from '../../parsers/impact-wording.ts';
import { countOfEntries, NOTHING_SCANNED, plural, someOf } from '../../parsers/wording.ts';
import { Button } from '../controls/button.tsx';
import { Notice } from '../controls/notice.tsx';
import { GapNotice } from '../diff/gap-notice.tsx';
import { showProjectFile } from '../lines/project-file.tsx';
import { hrefOf, type ImpactRoute } from '../navigation/route.ts';
import { WaiveButton } from '../waivers/waive-button.tsx';
import { WaiverList } from '../waivers/waiver-list.tsx';
import { askForNotes } from './dependency-details.tsx';
import { EvidenceLabel, Passage, WithCode } from './evidence.tsx';

interface ImpactLeadProps {
  route: ImpactRoute;
  report: ImpactReport;
  /** Those whose findings are listed. */
  dependencies: readonly DependencyImpact[];
  /** Further notices. */
  children?: ReactNode;
}

/** More than this are folded, or they would push the findings out of sight. */
const MOST_UNFOLDED = 3;

/** What was not checked, which comes before any finding, and the way to the notes that are in none. */
export function ImpactLead({ route, report, dependencies, children }: ImpactLeadProps): ReactNode {
  const incomplete = dependencies.filter(({ complete }) => !complete);
  const notesOnly = dependencies.flatMap((each) =>
    each.interface === 'none' && !each.notChecked && !each.notCompared ? each.name : [],
  );
  const scope = scopeWords(report).join(' ');
  return (
    <div className="lead">
      {incomplete.length > 1 ? (
        <Notice tone="warning" title={`${incomplete.length} dependencies were not fully checked:`}>
          {incomplete.map(({ name }, index) => (
            <Fragment key={name}>
              {index > 0 && ', '}
              <a className="link" href={hrefOf({ ...route, dependency: name })}>
                {name}
              </a>
            </Fragment>
          ))}
          . Open one to see why.
        </Notice>
      ) : (
        incomplete.map((dependency) => <Incomplete key={dependency.name} dependency={dependency} />)
      )}
      {report.filesScanned === 0 && <Notice tone="warning">{NOTHING_SCANNED}</Notice>}
      {report.unreadFiles.length > 0 && <UnreadPlaces request={route.request} report={report} />}
      {scope && report.dependencies.length > 0 && <Notice>{scope}</Notice>}
      {children}
      <WaiverList request={route.request} report={report} />
      {notesOnly.length > 0 && (
        <p className="muted">
          Only the notes were checked for {someOf(notesOnly, 3)}: there is no interface to compare.
        </p>
      )}
      <RuledOutNotes dependencies={dependencies} />
      <Unmatched dependencies={dependencies} />
    </div>
  );
}

function Incomplete({ dependency }: { dependency: DependencyImpact }): ReactNode {
  const { name, source, notChecked, gaps, unchecked, notes } = dependency;
  const choose = <Button onClick={() => askForNotes(name)}>Choose its notes…</Button>;
  if (notChecked) {
    return (
      <Notice tone="warning" title={`${name} was not checked.`} actions={choose}>
        {notChecked}
      </Notice>
    );
  }
  const title = `${name} is only partly checked.`;
  return (
    <>
      {gaps.map((gap) => (
        <GapNotice key={gap.message} gap={gap} source={source} title={title} />
      ))}
      {unchecked.length > 0 && (
        <Notice tone="warning" actions={notes.length === 0 && choose}>
          <details open={unchecked.length <= MOST_UNFOLDED}>
            <summary>
              <strong>{title}</strong>
            </summary>
            {unchecked.map((reason) => (
              <p key={reason}>
                <WithCode text={reason} />
              </p>
            ))}
          </details>
        </Notice>
      )}
    </>
  );
}

function UnreadPlaces({
  request,
  report: { project, unreadFiles },
}: {
  request: ImpactRequest;
  report: ImpactReport;
}): ReactNode {
  return (
    <Notice tone="warning">
      <details open={unreadFiles.length <= MOST_UNFOLDED}>
        <summary>
          <strong>Not checked: {plural(unreadFiles.length, 'place')} in the project.</strong>
        </summary>
        {unreadFiles.map((place, index) => (
          <p key={index}>
            <button type="button" className="link" onClick={() => showProjectFile(project, place)}>
              {placeWords(place)}
            </button>{' '}
            {place.reason} <WaiveButton request={request} id={place.file} />
          </p>
        ))}
      </details>
    </Notice>
  );
}

function RuledOutNotes({ dependencies }: Pick<ImpactLeadProps, 'dependencies'>): ReactNode {
  const [open, setOpen] = useState(false);
  const notes = dependencies.flatMap(({ name, source, ruledOut }) =>
    ruledOut.map((note) => ({ ...note, name, source })),
  );
  if (notes.length === 0) return null;
  return (
    <details className="impact-fold" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>Ruled out: {plural(notes.length, 'note')} on things that you use</summary>
      {open &&
        notes.map(({ name, source, text, reason, evidence }, index) => (
          <blockquote key={index} className="evidence">
            <Passage text={text} markup={evidence.text === text ? evidence.markup : undefined} />
            <p className="finding-why">
              <strong>Ruled out:</strong> <WithCode text={reason} />
            </p>
            <div className="finding-evidence count">
              {name} <EvidenceLabel evidence={evidence} source={source} />
            </div>
          </blockquote>
        ))}
    </details>
  );
}

function Unmatched({ dependencies }: Pick<ImpactLeadProps, 'dependencies'>): ReactNode {
  const links = dependencies.flatMap(({ name, source, from, to, otherEntries, otherTopics }) => {
    return source && from && otherEntries + otherTopics > 0 ? (
      <a key={name} className="link" href={hrefOf({ view: 'diff', source, from, to: to ?? undefined })}>
        {countOfEntries(otherEntries)} of {name}
        {otherTopics > 0 && `, and ${plural(otherTopics, 'guide topic')}`}
      </a>
    ) : (
      []
    );
  });
  if (links.length === 0) return null;
  if (links.length < MOST_UNFOLDED) return <p className="impact-rest muted">Not matched to your code:{links}</p>;
  return (
    <details className="impact-fold">
      <summary>Not matched to your code: notes of {links.length} dependencies</summary>
      <p className="impact-rest">{links}</p>
    </details>
  );
}
