import { ArrowRight, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DependencyImpact, ImpactReport } from '../../engine/api.ts';
import { plural } from '../../parsers/wording.ts';
import { bringIntoView } from '../controls/bring-into-view.ts';
import { VersionPicker } from '../diff/version-picker.tsx';
import { showProjectFile } from '../lines/project-file.tsx';
import { hrefOf, type ImpactRoute } from '../navigation/route.ts';
import { navigate } from '../navigation/visit.ts';
import { LEVEL_ORDER, LEVELS } from './finding-rows.ts';

/** Sets one dependency's version or notes. */
export function choose(route: ImpactRoute, what: 'from' | 'to' | 'notes', name: string, value: string): void {
  navigate({ ...route, request: { ...route.request, [what]: { ...route.request[what], [name]: value } } });
}

export function DependencyPanel({ route, report }: { route: ImpactRoute; report: ImpactReport }): ReactNode {
  const { dependencies, requires, filesScanned, project } = report;
  // The keys for picking versions go to the dependency that is open, else to the first.
  const keyed = route.dependency ?? dependencies[0]?.name;
  return (
    <nav className="dependencies" aria-label="Dependencies">
      <div className="dependency" data-current={!route.dependency}>
        <a href={hrefOf({ ...route, dependency: undefined })} aria-current={!route.dependency && 'page'}>
          All dependencies
        </a>
        <p className="count">
          {plural(filesScanned, 'file')} scanned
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
        </p>
      </div>
      {dependencies.map((dependency) => (
        <DependencyCard key={dependency.name} route={route} dependency={dependency} keyed={dependency.name === keyed} />
      ))}
    </nav>
  );
}

interface DependencyCardProps {
  route: ImpactRoute;
  dependency: DependencyImpact;
  keyed: boolean;
}

function DependencyCard({ route, dependency, keyed }: DependencyCardProps): ReactNode {
  const { name, type, constraint, declaredAt, from, fromBasis, to, newestAllowed, newest, versions } = dependency;
  const { request } = route;
  const current = route.dependency === name;
  const [declaration] = declaredAt;
  return (
    <div ref={current ? bringIntoView : undefined} className="dependency" data-current={current}>
      <a href={hrefOf({ ...route, dependency: name })} aria-current={current && 'page'}>
        {name} <span className="count">{type}</span>
      </a>
      <Outcome dependency={dependency} />
      {versions.length > 0 && (
        <div className="dependency-range">
          <VersionPicker
            label={`Current version of ${name}`}
            command={keyed ? 'pick-from' : undefined}
            value={from}
            versions={versions}
            onPick={(version) => choose(route, 'from', name, version)}
          />
          <ArrowRight className="muted" />
          <VersionPicker
            label={`Target version of ${name}`}
            command={keyed ? 'pick-to' : undefined}
            value={to}
            versions={versions}
            onPick={(version) => choose(route, 'to', name, version)}
          />
        </div>
      )}
      <dl className="count">
        <Fact name="Current">{[from ?? 'unknown', fromBasis].filter(Boolean).join(', ')}</Fact>
        {constraint && (
          <Fact name="Constraint">
            <button
              type="button"
              disabled={!declaration}
              onClick={() => declaration && showProjectFile(request.project, declaration)}
            >
              {constraint}
            </button>
          </Fact>
        )}
        {newestAllowed && newestAllowed !== constraint && <Fact name="Allows">up to {newestAllowed}</Fact>}
        {newest && <Fact name="Newest">{newest}</Fact>}
      </dl>
    </div>
  );
}

function Fact({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  );
}

function Outcome({ dependency: { notChecked, complete, findings } }: { dependency: DependencyImpact }): ReactNode {
  const counts = LEVEL_ORDER.map((level) => ({
    ...LEVELS[level],
    count: findings.filter((finding) => finding.level === level).length,
  }));
  return (
    <div className="tags">
      {!complete && (
        <span className="tag solid" data-tone="warning">
          <TriangleAlert /> {notChecked ? 'Not checked' : 'Partly checked'}
        </span>
      )}
      {counts.map(
        ({ tally, tone, count }) =>
          count > 0 && (
            <span key={tally} className="tag" data-tone={tone}>
              {count} {tally}
            </span>
          ),
      )}
      {complete && findings.length === 0 && (
        <span className="tag" data-tone="muted">
          No findings
        </span>
      )}
    </div>
  );
}
