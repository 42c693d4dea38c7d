import type { ReactNode } from 'react';
import type { ImpactRequest } from '../../engine/api.ts';
import { baseName } from '../base-name.ts';
import { runCommand } from '../commands/handlers.ts';
import { Button } from '../controls/button.tsx';
import { Failed } from '../controls/empty-state.tsx';
import type { ImpactRoute } from '../navigation/route.ts';
import { navigate } from '../navigation/visit.ts';
import { chooseUnchecked, droppingSchema, hasChoices, resetting, resettingAll, type Change } from './choices.ts';

interface ImpactFailureProps {
  route: ImpactRoute;
  error: Error;
  retry: () => unknown;
}

/** A saved choice can go stale, as when its dependency leaves the project. It can be dropped alone. */
export function ImpactFailure({ route, error, retry }: ImpactFailureProps): ReactNode {
  const { request } = route;
  const resetButton = ([label, change]: [string, Change]): ReactNode => (
    <Button key={label} onClick={() => chooseUnchecked(change)}>
      {label}
    </Button>
  );
  const unnarrowed = { ...route, request: { ...request, base: undefined, only: undefined } };
  return (
    <Failed title="The project could not be checked" error={error} retry={retry}>
      {(request.base ?? request.only) && <Button onClick={() => navigate(unnarrowed)}>Check every dependency</Button>}
      {hasChoices(request) &&
        [...singleResets(request), ['Reset all my choices', resettingAll] satisfies [string, Change]].map(resetButton)}
      <Button onClick={() => runCommand('forget-project')}>Forget this project</Button>
    </Failed>
  );
}

function singleResets({ from, to, notes, schemas = [] }: ImpactRequest): [string, Change][] {
  return [
    ...Object.keys({ ...from, ...to, ...notes }).map((name): [string, Change] => [`Reset ${name}`, resetting(name)]),
    ...schemas.map((file): [string, Change] => [`Drop ${baseName(file)}`, droppingSchema(file)]),
  ];
}
