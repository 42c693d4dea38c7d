import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { plural } from '../../parsers/wording.ts';
import { baseName } from '../base-name.ts';
import { engineQuery, useLibrary } from '../client/queries.ts';
import { Button } from '../controls/button.tsx';
import { DialogForm } from '../controls/dialog-form.tsx';
import { Failed, Skeleton } from '../controls/empty-state.tsx';
import { Picker } from '../controls/picker.tsx';
import { toggled } from '../list/filter-bar.tsx';
import { addAddresses } from './adding.tsx';

const MACHINE = 'On this machine';

/** The packages that are installed on this machine, or vendored in a project, and not yet in the library. */
export function DiscoverForm({ project: firstProject }: { project?: string }): ReactNode {
  const [project, setProject] = useState(firstProject);
  const [unticked, setUnticked] = useState<string[]>([]);
  const library = useLibrary();
  const { data, error, refetch } = useQuery({ ...engineQuery('discover', { project }), gcTime: 0 });
  const listed = new Set(library?.sources.map(({ origin }) => origin.address));
  const found = data?.filter(({ address }) => !listed.has(address)) ?? [];
  const ticked = found.map(({ address }) => address).filter((address) => !unticked.includes(address));
  const placeName = (path: string | undefined): string => (path ? `In ${baseName(path)}` : MACHINE);

  const tickAll = found.length > 1 && (
    <Button onClick={() => setUnticked(ticked.length > 0 ? found.map(({ address }) => address) : [])}>
      {ticked.length > 0 ? 'Select none' : 'Select all'}
    </Button>
  );
  return (
    <DialogForm
      action={ticked.length > 0 ? `Add ${plural(ticked.length, 'source')}` : 'Add'}
      disabled={ticked.length === 0}
      extras={tickAll}
      onSubmit={(signal) => addAddresses(ticked, signal)}
    >
      <div>
        <Picker
          label="Look"
          value={placeName(project)}
          options={() =>
            [undefined, ...(library?.projects ?? [])].map((path) => ({
              label: placeName(path),
              chosen: path === project,
              pick: () => setProject(path),
            }))
          }
        />
      </div>
      <div className="under-field discovered">
        {error && <Failed title="The search failed" error={error} retry={refetch} />}
        {!data && !error && <Skeleton />}
        {data && found.length === 0 && (
          <p className="muted">
            {data.length > 0
              ? 'Every package that was found is in the library.'
              : 'No packages with release notes were found. Relnotes looks in Ansible’s collection paths and, for a project, in its vendored collections, roles and .terraform/modules.'}
          </p>
        )}
        {found.map(({ name, address, version }) => (
          <label key={address} className="check" title={address}>
            <input
              type="checkbox"
              checked={!unticked.includes(address)}
              onChange={() => setUnticked(toggled(unticked, address))}
            />
            <span className="ellipsis spacer">{name}</span>
            <span className="count">{version}</span>
          </label>
        ))}
      </div>
    </DialogForm>
  );
}
