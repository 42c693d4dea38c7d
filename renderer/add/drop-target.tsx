import './add.css';
import { FileDown } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { isTextField } from '../commands/keys.ts';
import { closeDialog, openDialog } from '../controls/dialog.tsx';
import { AddDialog } from './add-dialog.tsx';
import { addFiles } from './adding.tsx';

/** Takes files, addresses and text that are dropped on the window or pasted outside a field. */
export function DropTarget(): ReactNode {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const on = <Name extends keyof WindowEventMap>(name: Name, listener: (event: WindowEventMap[Name]) => void): void =>
      addEventListener(name, listener, { signal: listening.signal });
    let startedHere = false;
    const isForUs = ({ dataTransfer, target }: DragEvent): boolean =>
      !startedHere && (dataTransfer?.types.includes('Files') || !isTextField(target));

    on('dragstart', () => (startedHere = true));
    on('dragend', () => (startedHere = false));
    on('dragleave', ({ relatedTarget }) => relatedTarget ?? setOver(false));
    on('dragover', (event) => {
      setOver(isForUs(event));
      if (isForUs(event)) event.preventDefault();
    });
    on('drop', (event) => {
      setOver(false);
      if (isForUs(event)) handleTransfer(event, event.dataTransfer);
    });
    on('paste', (event) => {
      if (!isTextField(event.target) && !document.querySelector('dialog[open]'))
        handleTransfer(event, event.clipboardData);
    });
    return () => listening.abort();
  }, []);
  return (
    over && (
      <div className="drop-target">
        <FileDown />
        Drop to add to the library
      </div>
    )
  );
}

/** Text is shown first, not added at once: a stray paste must not fetch an address. */
function handleTransfer(event: Event, data: DataTransfer | null): void {
  event.preventDefault();
  const text = data?.getData('text/plain') ?? '';
  if (data?.files.length) {
    closeDialog();
    addFiles([...data.files]);
  } else if (text.trim().includes('\n')) {
    openDialog(<AddDialog tab="text" initial={text} />);
  } else if (text.trim()) {
    openDialog(<AddDialog tab="address" initial={text.trim()} />);
  }
}
