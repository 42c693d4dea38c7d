import { Fragment, type ReactNode } from 'react';
import type { DependencyImpact, ImpactReport } from '../../engine/api.ts';
import { countOfEntries, plural } from '../../parsers/wording.ts';
import { askForAddress, SOURCE_EXAMPLES } from '../add/address-form.tsx';
import { Button } from '../controls/button.tsx';
import { Notice } from '../controls/notice.tsx';
import { GapNotice } from '../diff/gap-notice.tsx';
import { showProjectFile } from '../lines/project-file.tsx';
import { hrefOf, type ImpactRoute } from '../navigation/route.ts';
import { choose } from './dependency-panel.tsx';

interface ImpactLeadProps {
  route: ImpactRoute;
  report: ImpactReport;
  /** Those whose findings are listed. */
  dependencies: readonly DependencyImpact[];
  /** Further notices. */
  children?: ReactNode;
}

/** What was not checked, which comes before any finding, and the way to the entries that are in none. */
export function ImpactLead({ route, report, dependencies, children }: ImpactLeadProps): ReactNode {
  const unchecked = dependencies.filter(({ notChecked }) => notChecked);
  const withRest = dependencies.filter(({ otherEntries }) => otherEntries > 0);
  return (
    <div className="lead">
      {unchecked.length > 1 ? (
        <Notice tone="warning" title={`Not checked: ${plural(unchecked.length, 'dependency', 'dependencies')}.`}>
          Nothing below speaks for{' '}
          {unchecked.map(({ name }, index) => (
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
        unchecked.map((dependency) => <NotChecked key={dependency.name} route={route} dependency={dependency} />)
      )}
      {dependencies.map(({ name, source, gaps, unchecked: reasons }) => (
        <Fragment key={name}>
          {gaps.map((gap) => (
            <GapNotice key={gap.message} gap={gap} source={source} title={`${name} is only partly checked.`} />
          ))}
          {reasons.length > 0 && (
            <Notice tone="warning" title={`${name} is only partly checked.`}>
              {reasons.join(' ')}
            </Notice>
          )}
        </Fragment>
      ))}
      {report.unreadFiles.length > 0 && <UnreadPlaces report={report} />}
      {children}
      {withRest.length > 0 && (
        <p className="impact-rest muted">
          Not matched to your code:
          {withRest.map(({ name, source = '', from, to, otherEntries }) => (
            <a
              key={name}
              className="link"
              href={hrefOf({ view: 'diff', source, from: from ?? '', to: to ?? undefined })}
            >
              {countOfEntries(otherEntries)} of {name}
            </a>
          ))}
        </p>
      )}
    </div>
  );
}

function NotChecked({
  route,
  dependency: { name, notChecked },
}: {
  route: ImpactRoute;
  dependency: DependencyImpact;
}): ReactNode {
  function askForNotes(): void {
    askForAddress(`Notes for ${name}`, {
      label: 'Path, URL or package address',
      action: 'Use these notes',
      help: SOURCE_EXAMPLES,
      onSubmit: (address) => choose(route, 'notes', name, address),
    });
  }
  return (
    <Notice
      tone="warning"
      title={`${name} was not checked.`}
      actions={<Button onClick={askForNotes}>Choose its notes…</Button>}
    >
      {notChecked}
    </Notice>
  );
}

function UnreadPlaces({ report: { project, unreadFiles } }: { report: ImpactReport }): ReactNode {
  return (
    <Notice tone="warning">
      <details open={unreadFiles.length <= 3}>
        <summary>
          <strong>Not checked: {plural(unreadFiles.length, 'place')} in the project.</strong>
        </summary>
        {unreadFiles.map((place, index) => (
          <p key={index}>
            <button type="button" className="link" onClick={() => showProjectFile(project, place)}>
              {[place.file, place.line].filter(Boolean).join(':')}
            </button>{' '}
            {place.reason}
          </p>
        ))}
      </details>
    </Notice>
  );
}
