import { CircleSlash, GitCompare, PackageOpen, SearchX, ShieldCheck, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DependencyImpact, ImpactReport } from '../../engine/api.ts';
import { plural } from '../../parsers/wording.ts';
import { runCommand } from '../commands/handlers.ts';
import { Button } from '../controls/button.tsx';
import { EmptyState } from '../controls/empty-state.tsx';

interface NoFindingsProps {
  report: ImpactReport;
  /** Those whose findings would be listed. */
  dependencies: readonly DependencyImpact[];
}

/** "Nothing was found" and "nothing could be looked at" must never look alike. */
export function NoFindings({ report, dependencies }: NoFindingsProps): ReactNode {
  const { base, complete, filesScanned } = report;
  const compared = dependencies.filter(({ notCompared }) => !notCompared);
  if (dependencies.length === 0 && base && complete) {
    return <EmptyState icon={GitCompare} title={`No dependency changed version since ${base.ref}`} />;
  }
  if (dependencies.length === 0 && !base) {
    const another = <Button onClick={() => runCommand('open-project')}>Choose another folder…</Button>;
    return (
      <EmptyState icon={PackageOpen} tone="warning" title="No dependencies were found" actions={another}>
        Relnotes read {plural(filesScanned, 'file')}, looking for Ansible collections and roles, and for Terraform
        providers and modules.
      </EmptyState>
    );
  }
  if (dependencies.length > 0 && compared.length === 0) {
    return (
      <EmptyState icon={CircleSlash} title="Not compared">
        {dependencies[0]?.notCompared}
      </EmptyState>
    );
  }
  if (compared.every(({ notChecked }) => notChecked)) {
    return <EmptyState icon={TriangleAlert} tone="warning" title="Nothing could be checked" />;
  }
  const { length: waived } = compared.flatMap((each) => each.waived ?? []);
  const title = waived > 0 ? 'No findings are left' : 'No findings';
  const icon = waived > 0 ? ShieldCheck : SearchX;
  const advice = compared.every(({ from, to }) => from === to)
    ? 'The target is the version in use. Choose a newer one to see what it changes.'
    : 'No change was matched to this project’s code. Release notes can be incomplete, so test the upgrade too.';
  return (
    <EmptyState
      icon={complete ? icon : TriangleAlert}
      tone={complete ? 'muted' : 'warning'}
      title={complete ? title : `${title} in the part that was checked`}
    >
      {waived > 0 ? `${plural(waived, 'finding is', 'findings are')} waived.` : advice}
    </EmptyState>
  );
}
