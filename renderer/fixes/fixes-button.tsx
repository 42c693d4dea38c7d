import { Undo2, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Fix, ImpactRequest } from '../../engine/api.ts';
import { plural } from '../../parsers/wording.ts';
import { Button } from '../controls/button.tsx';
import { openDialog } from '../controls/dialog.tsx';
import { attempt } from '../controls/toast.ts';
import { useApplied, writeFixes } from './applied.ts';
import { FixesDialog } from './fixes-dialog.tsx';

/** Opens the diffs of these fixes. Renders nothing where there are none. */
export function FixesButton({ request, fixes }: { request: ImpactRequest; fixes: readonly Fix[] }): ReactNode {
  const ids = new Set(fixes.map(({ id }) => id));
  if (ids.size === 0) return null;
  return (
    <Button icon={Wrench} onClick={() => openDialog(<FixesDialog request={request} only={ids} />)}>
      {plural(ids.size, 'fix', 'fixes')}…
    </Button>
  );
}

/** Takes back what the last dialog wrote to this project. */
export function UndoFixesButton({ project }: { project: string }): ReactNode {
  const last = useApplied((all) => all.findLast((each) => each.project === project));
  if (!last) return null;
  return (
    <Button icon={Undo2} onClick={() => attempt(() => writeFixes(last, true))}>
      Undo {plural(last.ids.length, 'fix', 'fixes')}
    </Button>
  );
}
