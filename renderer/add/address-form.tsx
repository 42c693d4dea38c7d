import './add.css';
import { File, Folder } from 'lucide-react';
import { useId, useState, type KeyboardEvent, type ReactNode } from 'react';
import { baseName } from '../base-name.ts';
import { useEngine } from '../client/queries.ts';
import { Button } from '../controls/button.tsx';
import { DialogForm } from '../controls/dialog-form.tsx';
import { Dialog, openDialog } from '../controls/dialog.tsx';
import { FixedRows } from '../controls/fixed-rows.tsx';

interface AddressFormProps {
  label: string;
  action: string;
  initial?: string;
  foldersOnly?: boolean;
  /** Shown while there is nothing to complete. */
  help: ReactNode;
  extras?: ReactNode;
  onType?: (typed: string) => void;
  onSubmit: (address: string, signal: AbortSignal) => Promise<unknown> | void;
}

const PATH_START = /^(?:[~./\\]|[A-Za-z]:[\\/])/;

export const SOURCE_EXAMPLES: ReactNode = (
  <dl className="examples">
    <dt>File, folder or repository</dt>
    <dd>~/infra/collections</dd>
    <dt>URL</dt>
    <dd>https://github.com/owner/name</dd>
    <dt>Ansible collection</dt>
    <dd>galaxy:community.general</dd>
    <dt>Terraform provider</dt>
    <dd>terraform:hashicorp/google</dd>
  </dl>
);

export function askForAddress(title: string, form: AddressFormProps): void {
  openDialog(
    <Dialog title={title}>
      <AddressForm {...form} />
    </Dialog>,
  );
}

/** A field for a path or address. Paths complete as in a shell: Tab takes the chosen, or only, completion. */
export function AddressForm({
  label,
  action,
  initial = '',
  foldersOnly,
  help,
  extras,
  onType,
  onSubmit,
}: AddressFormProps): ReactNode {
  const id = useId();
  const [typed, setTyped] = useState(initial);
  const [active, setActive] = useState(-1);
  const isPath = PATH_START.test(typed);
  const { data = [], isPlaceholderData } = useEngine('browse', { path: typed }, isPath);
  const completions = isPath ? data.filter(({ path, folder }) => path !== typed && (folder || !foldersOnly)) : [];

  function type(text: string): void {
    setTyped(text);
    onType?.(text);
    setActive(-1);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const onlyOne = completions.length === 1 && !isPlaceholderData && event.key === 'Tab' && !event.shiftKey;
    const taken = completions[onlyOne ? 0 : active];
    if (event.key === 'ArrowDown') setActive(Math.min(active + 1, completions.length - 1));
    else if (event.key === 'ArrowUp') setActive(Math.max(active - 1, -1));
    else if (taken && (event.key === 'Tab' || event.key === 'Enter')) type(taken.path);
    else return;
    event.preventDefault();
  }

  function renderCompletion(index: number): ReactNode {
    const { path = '', folder } = completions[index] ?? {};
    return (
      <div
        key={path}
        id={`${id}-${index}`}
        role="option"
        className="option"
        aria-selected={index === active}
        data-active={index === active}
        onClick={() => type(path)}
      >
        {folder ? <Folder className="muted" /> : <File className="muted" />}
        <span className="ellipsis">{baseName(path)}</span>
      </div>
    );
  }

  const browse = window.desktop && (
    <Button onClick={() => void window.desktop?.choosePaths('folder').then(([path]) => path && type(path))}>
      Choose a folder…
    </Button>
  );
  return (
    <DialogForm
      action={action}
      disabled={!typed.trim()}
      extras={extras ?? browse}
      onSubmit={(signal) => onSubmit(unquoted(typed), signal)}
    >
      <input
        className="field"
        role="combobox"
        aria-label={label}
        aria-expanded={completions.length > 0}
        aria-controls={id}
        aria-activedescendant={completions[active] && `${id}-${active}`}
        placeholder={label}
        spellCheck={false}
        autoFocus
        data-autofocus
        value={typed}
        onChange={({ target }) => type(target.value)}
        onKeyDown={onKeyDown}
      />
      {completions.length > 0 ? (
        <FixedRows
          id={id}
          className="under-field"
          role="listbox"
          aria-label="Completions"
          tabIndex={-1}
          onMouseDown={(event) => event.preventDefault()}
          count={completions.length}
          rowHeight={30}
          current={active}
        >
          {renderCompletion}
        </FixedRows>
      ) : (
        <div id={id} className="under-field muted">
          {help}
        </div>
      )}
    </DialogForm>
  );
}

/** Windows Explorer's "Copy as path" adds quotes. */
function unquoted(typed: string): string {
  return typed.trim().replace(/^(["'])(.*)\1$/, '$2');
}
