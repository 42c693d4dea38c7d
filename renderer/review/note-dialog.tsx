import { useState, type ReactNode } from 'react';
import type { Reviewed } from '../../engine/api.ts';
import { Keys } from '../commands/key-hint.tsx';
import { Button } from '../controls/button.tsx';
import { closeDialog, Dialog } from '../controls/dialog.tsx';
import { changeMark, currentMark } from './marking.ts';

export function NoteDialog({ markable }: { markable: Reviewed }): ReactNode {
  const [before] = useState(() => currentMark(markable)?.note ?? '');
  const [note, setNote] = useState(before);

  function save(): void {
    if (note.trim() !== before) changeMark(markable, { note: note.trim() });
    closeDialog();
  }

  return (
    <Dialog title="Note">
      <div className="dialog-body">
        <p className="muted clamped">{markable.target.text}</p>
        <textarea
          className="field"
          aria-label="Note"
          rows={4}
          data-autofocus
          value={note}
          onFocus={({ target }) => target.setSelectionRange(note.length, note.length)}
          onChange={({ target }) => setNote(target.value)}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
            event.preventDefault();
            save();
          }}
        />
      </div>
      <div className="dialog-footer">
        <span className="count spacer">
          <Keys keys="Shift+Enter" /> starts a new line
        </span>
        <Button onClick={closeDialog}>Cancel</Button>
        <Button look="primary" onClick={save}>
          Save the note
        </Button>
      </div>
    </Dialog>
  );
}
