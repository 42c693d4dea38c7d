import './dependency-panel.css';
import { ArrowRight, TriangleAlert } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { DependencyImpact, Finding, ImpactReport } from '../../engine/api.ts';
import { messageOf } from '../../parsers/errors.ts';
import { countAt, coverageLabel, findingsOf, LEVEL_TALLIES, LEVELS, worstFirst } from '../../parsers/impact-wording.ts';
import { formatNumber, plural } from '../../parsers/wording.ts';
import { isCancellation } from '../client/call.ts';
import { bringIntoView } from '../controls/bring-into-view.ts';
import { Button } from '../controls/button.tsx';
import { attempt } from '../controls/toast.ts';
import { VersionPicker } from '../diff/version-picker.tsx';
import { showProjectFile } from '../lines/project-file.tsx';
import { hrefOf, type ImpactRoute } from '../navigation/route.ts';
import { navigate } from '../navigation/visit.ts';
import { BasePicker } from '../waivers/base-picker.tsx';
import { choose, chooseUnchecked, hasChoices, resettingAll, setting } from './choices.ts';
import { DependencyDetails } from './dependency-details.tsx';
import { LEVEL_TAGS } from './finding-rows.ts';

const ANSIBLE_PACKAGE = 'ansible';

export function DependencyPanel({ route, report }: { route: ImpactRoute; report: ImpactReport }): ReactNode {
  const { requires, filesScanned, project, complete } = report;
  // The package's versions set those of the rows below it.
  const leads = ({ name, notCompared }: DependencyImpact): number => Number(name === ANSIBLE_PACKAGE && !notCompared);
  const dependencies = worstFirst(report.dependencies).sort((a, b) => leads(b) - leads(a));
  const names = dependencies.map(({ name }) => name);
  // The keys for picking versions go to the dependency that is open, else to the first.
  const keyed = route.dependency ?? names[0];
  return (
    <nav className="dependencies" aria-label="Dependencies">
      <BasePicker
        project={project}
        value={route.request.base}
        onChange={(base) => navigate({ ...route, request: { ...route.request, base } })}
      />
      <div className="dependency all" data-current={!route.dependency}>
        <a href={hrefOf({ ...route, dependency: undefined })} aria-current={!route.dependency && 'page'}>
          All dependencies
        </a>
        <span className="tag" data-tone={complete ? 'muted' : 'warning'}>
          {!complete && <TriangleAlert />} {complete ? 'Complete' : 'Incomplete'}
        </span>
        <div className="tags">
          <Counts findings={findingsOf(report)} inWords />
          <span className="count">{plural(filesScanned, 'file')} scanned</span>
        </div>
      </div>
      {dependencies.map((dependency) => (
        <DependencyRow key={dependency.name} route={route} dependency={dependency} keyed={dependency.name === keyed} />
      ))}
      <div className="dependencies-end count">
        {names.includes('ansible-core') && !names.includes(ANSIBLE_PACKAGE) && (
          <Button onClick={() => attempt(() => choose(setting('to', ANSIBLE_PACKAGE, 'latest')))}>
            Compare the Ansible package
          </Button>
        )}
        {requires.map(({ name, constraint, declaredAt: [place] }) => (
          <button
            key={name + constraint}
            type="button"
            disabled={!place}
            onClick={() => place && showProjectFile(project, place)}
          >
            Declares {name} {constraint}
          </button>
        ))}
        {hasChoices(route.request) && (
          <button type="button" className="link" onClick={() => chooseUnchecked(resettingAll)}>
            Reset all my choices
          </button>
        )}
      </div>
    </nav>
  );
}

interface DependencyRowProps {
  route: ImpactRoute;
  dependency: DependencyImpact;
  keyed: boolean;
}

function DependencyRow({ route, dependency, keyed }: DependencyRowProps): ReactNode {
  const { name, versions, notCompared } = dependency;
  const current = route.dependency === name;
  /** Shown until the project has been checked with them. */
  const [picked, setPicked] = useState<{ from?: string; to?: string }>({});
  const [failure, setFailure] = useState<string>();

  async function pick(end: 'from' | 'to', version: string): Promise<void> {
    setFailure(undefined);
    setPicked((ends) => ({ ...ends, [end]: version }));
    try {
      await choose(setting(end, name, version));
    } catch (error) {
      if (!isCancellation(error)) setFailure(messageOf(error));
    }
    setPicked((ends) => ({ ...ends, [end]: undefined }));
  }

  const picker = (end: 'from' | 'to', label: string): ReactNode => (
    <VersionPicker
      label={`${label} version of ${name}`}
      command={keyed ? `pick-${end}` : undefined}
      value={picked[end] ?? dependency[end]}
      versions={versions}
      onPick={(version) => void pick(end, version)}
    />
  );
  return (
    <div
      ref={current ? bringIntoView : undefined}
      className="dependency"
      data-current={current}
      data-quiet={Boolean(notCompared)}
    >
      <a
        className="ellipsis"
        href={hrefOf({ ...route, dependency: name })}
        title={name}
        aria-current={current && 'page'}
      >
        {name}
      </a>
      <div className="dependency-range" aria-busy={Boolean(picked.from ?? picked.to)}>
        {notCompared ? (
          <button
            type="button"
            className="link"
            aria-label={`Compare ${name}`}
            onClick={() => void pick('to', 'latest')}
          >
            Compare
          </button>
        ) : (
          <>
            {picker('from', 'Current')}
            <ArrowRight className="muted" />
            {picker('to', 'Target')}
          </>
        )}
      </div>
      <Outcome dependency={dependency} />
      {failure && (
        <p className="dependency-failure" role="alert">
          {failure}
        </p>
      )}
      {current && <DependencyDetails request={route.request} dependency={dependency} />}
    </div>
  );
}

function Outcome({ dependency }: { dependency: DependencyImpact }): ReactNode {
  const { complete, findings, notCompared, waived = [] } = dependency;
  const none = waived.length > 0 ? `${formatNumber(waived.length)} waived` : 'No findings';
  const coverage = coverageLabel(dependency);
  return (
    <div className="dependency-outcome">
      {!complete && (
        <span className="dependency-warning" role="img" aria-label={coverage} title={coverage}>
          <TriangleAlert /> {findings.length === 0 && coverage}
        </span>
      )}
      <Counts findings={findings} />
      {complete && findings.length === 0 && <span className="count">{notCompared ? coverage : none}</span>}
    </div>
  );
}

function Counts({ findings, inWords }: { findings: readonly Finding[]; inWords?: boolean }): ReactNode {
  return LEVELS.filter((level) => countAt(findings, level) > 0).map((level) => {
    const count = formatNumber(countAt(findings, level));
    const words = `${count} ${LEVEL_TALLIES[level]}`;
    return (
      <span key={level} {...LEVEL_TAGS[level]} role="img" aria-label={words} title={words}>
        {inWords ? words : count}
      </span>
    );
  });
}
