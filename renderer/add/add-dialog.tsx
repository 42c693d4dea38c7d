import { useState, type ReactNode } from 'react';
import { runCommand } from '../commands/handlers.ts';
import { Button, Segments } from '../controls/button.tsx';
import { DialogForm } from '../controls/dialog-form.tsx';
import { closeDialog, Dialog } from '../controls/dialog.tsx';
import { add, addAddresses, addFiles } from './adding.tsx';
import { AddressForm, SOURCE_EXAMPLES } from './address-form.tsx';
import { DiscoverForm } from './discover-form.tsx';
import { chooseFiles } from './files.ts';

const TABS = [
  { value: 'address', label: 'Path or address' },
  { value: 'text', label: 'Pasted text' },
  { value: 'discover', label: 'Installed here' },
] as const;

interface AddDialogProps {
  tab: (typeof TABS)[number]['value'];
  /** The address or text to start with, or the project to look in. */
  initial?: string;
}

export function AddDialog({ tab: firstTab, initial: firstValue }: AddDialogProps): ReactNode {
  const [tab, setTab] = useState(firstTab);
  const initialOf = (each: typeof tab): string | undefined => (each === firstTab ? firstValue : undefined);
  // Kept here, so that a look at another tab loses nothing.
  const [address, setAddress] = useState(initialOf('address'));
  const [pasted, setPasted] = useState({ text: initialOf('text') ?? '', name: '' });
  return (
    <Dialog title="Add a source">
      <Segments label="Add from" value={tab} choices={TABS} onChange={setTab} />
      {tab === 'address' && (
        <AddressForm
          label="Path, URL or package address"
          action="Add"
          initial={address}
          onType={setAddress}
          help={SOURCE_EXAMPLES}
          extras={<FileDialogButtons />}
          onSubmit={(typed, signal) => addAddresses([typed], signal)}
        />
      )}
      {tab === 'text' && <TextForm value={pasted} onChange={setPasted} />}
      {tab === 'discover' && <DiscoverForm project={initialOf('discover')} />}
    </Dialog>
  );
}

function FileDialogButtons(): ReactNode {
  function chooseFile(): void {
    closeDialog();
    if (window.desktop) runCommand('open-file');
    else chooseFiles('', addFiles);
  }
  function chooseFolder(): void {
    closeDialog();
    runCommand('open-folder');
  }
  return (
    <>
      <Button onClick={chooseFile}>Choose a file…</Button>
      {window.desktop && <Button onClick={chooseFolder}>Choose a folder…</Button>}
    </>
  );
}

interface PastedText {
  text: string;
  name: string;
}

function TextForm({
  value: { text, name },
  onChange,
}: {
  value: PastedText;
  onChange: (value: PastedText) => void;
}): ReactNode {
  const [initial] = useState(text);
  return (
    <DialogForm
      action="Add"
      disabled={!text.trim()}
      onSubmit={(signal) => add({ text, name: name.trim() || undefined }, signal)}
    >
      <textarea
        className="field pasted-text"
        aria-label="Text of the changelog"
        placeholder="Markdown, reStructuredText, changelog.yaml, or text copied from a web page"
        spellCheck={false}
        autoFocus={!initial}
        data-autofocus={initial ? undefined : true}
        value={text}
        onChange={({ target }) => onChange({ text: target.value, name })}
      />
      <input
        className="field"
        aria-label="Name"
        placeholder="Name (optional)"
        data-autofocus
        value={name}
        onChange={({ target }) => onChange({ text, name: target.value })}
      />
    </DialogForm>
  );
}
