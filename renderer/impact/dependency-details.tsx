import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DependencyImpact, ImpactRequest } from '../../engine/api.ts';
import { CHECKED_WORDS } from '../../parsers/impact-wording.ts';
import { plural } from '../../parsers/wording.ts';
import { askForAddress, SOURCE_EXAMPLES } from '../add/address-form.tsx';
import { baseName } from '../base-name.ts';
import { useLibrary } from '../client/queries.ts';
import { Button, IconButton } from '../controls/button.tsx';
import { showProjectFile } from '../lines/project-file.tsx';
import { choose, chooseUnchecked, droppingSchema, isChosenFor, resetting, setting, type Change } from './choices.ts';

interface DetailsProps {
  request: ImpactRequest;
  dependency: DependencyImpact;
}

export function DependencyDetails({ request, dependency }: DetailsProps): ReactNode {
  const { name, type, constraint, declaredAt, from, fromBasis, newestAllowed, newest, useCount } = dependency;
  const [declaration] = declaredAt;
  const isChecked = !dependency.notChecked && !dependency.notCompared;
  return (
    <dl className="dependency-details count">
      <Fact name="Type">
        {type}, used in {plural(useCount, 'place')}
      </Fact>
      <Fact name="Current">{[from ?? 'unknown', fromBasis].filter(Boolean).join(', ')}</Fact>
      {constraint && (
        <Fact name="Constraint">
          <button
            type="button"
            className="link"
            disabled={!declaration}
            onClick={() => declaration && showProjectFile(request.project, declaration)}
          >
            {constraint}
          </button>
          {newestAllowed && newestAllowed !== constraint && `, allows up to ${newestAllowed}`}
        </Fact>
      )}
      {newest && <Fact name="Newest">{newest}</Fact>}
      {isChecked && <Fact name="Checked">{CHECKED_WORDS[dependency.interface]}</Fact>}
      <Fact name="Notes">
        <Notes request={request} dependency={dependency} />
      </Fact>
      {type === 'provider' && (
        <Fact name="Schema">
          <Schemas schemas={request.schemas} />
        </Fact>
      )}
      {isChosenFor(name, request) && (
        <Fact name="Choices">
          <Button onClick={() => chooseUnchecked(resetting(name))}>Reset</Button>
        </Fact>
      )}
    </dl>
  );
}

/** The chosen source joins those in `kept`. */
export function askForNotes(name: string, kept: string[] = []): void {
  askForAddress(`Notes for ${name}`, {
    label: 'Path, URL or package address',
    action: kept.length > 0 ? 'Add these notes' : 'Use these notes',
    help: SOURCE_EXAMPLES,
    onSubmit: (address, signal) => choose(setting('notes', name, [...new Set([...kept, address])]), signal),
  });
}

function Notes({ request, dependency: { name, notes } }: DetailsProps): ReactNode {
  const listed = useLibrary()?.sources ?? [];
  const chosen = [request.notes?.[name] ?? []].flat();
  // Pasted notes have no address to open them by.
  const found = notes.map(({ id, address }) => (listed.some((source) => source.id === id) ? id : address));
  const inUse = chosen.length > 0 ? chosen : found;
  const dropping = (source: string): Change =>
    setting(
      'notes',
      name,
      inUse.filter((each) => each !== source),
    );
  return (
    <>
      {inUse.map((source) => {
        const known = notes.find(({ id, address }) => source === id || source === address);
        // The only source that was found would just be found again.
        const drop = chosen.length > 0 || inUse.length > 1 ? dropping(source) : undefined;
        return <Chosen key={source} title={known?.name} address={known?.address ?? source} drop={drop} />;
      })}
      {inUse.length === 0 && <p>None are in use.</p>}
      <div className="tags">
        <Button aria-label={`Change the notes of ${name}`} onClick={() => askForNotes(name)}>
          {inUse.length > 0 ? 'Change…' : 'Choose…'}
        </Button>
        {inUse.length > 0 && (
          <Button aria-label={`Add notes for ${name}`} onClick={() => askForNotes(name, inUse)}>
            Add…
          </Button>
        )}
      </div>
    </>
  );
}

function Schemas({ schemas = [] }: { schemas?: string[] }): ReactNode {
  function ask(): void {
    const adding =
      (file: string): Change =>
      (choices) => ({ schemas: [...new Set([...(choices.schemas ?? []), file])] });
    askForAddress('The target’s schema', {
      label: 'Path of the schema file',
      action: 'Use this schema',
      help: (
        <>
          With the target version installed, run <code>terraform providers schema -json &gt; schema.json</code>. A
          schema is exact, where a provider’s documentation may be out of date. One file serves every provider that is
          in it.
        </>
      ),
      // In place of the button that chooses a folder.
      extras: false,
      onSubmit: (file, signal) => choose(adding(file), signal),
    });
  }
  return (
    <>
      {schemas.map((file) => (
        <Chosen key={file} title={baseName(file)} address={file} drop={droppingSchema(file)} />
      ))}
      <Button onClick={ask}>Choose a schema…</Button>
    </>
  );
}

function Chosen({ title, address, drop }: { title?: string; address: string; drop?: Change }): ReactNode {
  return (
    <div className="chosen-file">
      <p>
        {title && <strong>{title} </strong>}
        {address}
      </p>
      {drop && <IconButton icon={X} label={`Drop ${address}`} onClick={() => chooseUnchecked(drop)} />}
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
