import { useState, type ReactNode } from 'react';
import { runCommand } from '../commands/handlers.ts';
import { Button, Segments } from '../controls/button.tsx';
import { DialogForm } from '../controls/dialog-form.tsx';
import { closeDialog, Dialog } from '../controls/dialog.tsx';
import { addAddresses, addFiles, addText } from './adding.tsx';
import { AddressForm, SOURCE_EXAMPLES } from './address-form.tsx';
import { DiscoverForm } from './discover-form.tsx';
import { chooseFiles } from './files.ts';

const WAYS = [
  { value: 'address', label: 'Path or address' },
  { value: 'text', label: 'Pasted text' },
  { value: 'discover', label: 'Installed here' },
] as const;

interface AddDialogProps {
  way: (typeof WAYS)[number]['value'];
  /** The address or text to start with, or the project to look in. */
  initial?: string;
}

export function AddDialog({ way: firstWay, initial: firstValue }: AddDialogProps): ReactNode {
  const [way, setWay] = useState(firstWay);
  const initial = way === firstWay ? firstValue : undefined;
  return (
    <Dialog title="Add a source">
      <Segments label="Add from" value={way} choices={WAYS} onChange={setWay} />
      {way === 'address' && (
        <AddressForm
          label="Path, URL or package address"
          action="Add"
          initial={initial}
          help={SOURCE_EXAMPLES}
          extras={<FileDialogButtons />}
          onSubmit={(address, signal) => addAddresses([address], signal)}
        />
      )}
      {way === 'text' && <TextForm initial={initial} />}
      {way === 'discover' && <DiscoverForm project={initial} />}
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

function TextForm({ initial = '' }: { initial?: string }): ReactNode {
  const [text, setText] = useState(initial);
  const [name, setName] = useState('');
  return (
    <DialogForm
      action="Add"
      disabled={!text.trim()}
      onSubmit={(signal) => addText(text, name.trim() || undefined, signal)}
    >
      <textarea
        className="field pasted-text"
        aria-label="Text of the changelog"
        placeholder="Markdown, reStructuredText, changelog.yaml, or text copied from a web page"
        spellCheck={false}
        autoFocus={!initial}
        data-autofocus={initial ? undefined : true}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <input
        className="field"
        aria-label="Name"
        placeholder="Name (optional)"
        data-autofocus
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
    </DialogForm>
  );
}
