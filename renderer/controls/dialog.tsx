import './dialog.css';
import { X } from 'lucide-react';
import { Fragment, useCallback, useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import { create } from 'zustand';
import { IconButton } from './button.tsx';

const useOpenDialog = create<{ content: ReactNode; serial: number }>(() => ({ content: null, serial: 0 }));

/** There is one dialog at a time. `content` renders a `Dialog`. */
export function openDialog(content: ReactNode): void {
  closeDialog();
  useOpenDialog.setState(({ serial }) => ({ content, serial: serial + 1 }));
}

export function closeDialog(): void {
  // Closing the element, before React removes it, is what gives the focus back.
  document.querySelector('dialog')?.close();
  useOpenDialog.setState({ content: null });
}

export function OpenDialog(): ReactNode {
  const { content, serial } = useOpenDialog();
  return <Fragment key={serial}>{content}</Fragment>;
}

interface DialogProps {
  title: string;
  /** A `menu` has no title bar. */
  shape?: 'form' | 'wide' | 'menu';
  actions?: ReactNode;
  children: ReactNode;
}

/** The element marked `data-autofocus` gets the focus. */
export function Dialog({ title, shape = 'form', actions, children }: DialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  // The content is rendered once the dialog shows, as it could not be measured or scrolled before.
  const [shown, setShown] = useState(false);
  const show = useCallback((element: HTMLDialogElement | null) => {
    dialog.current = element;
    element?.showModal();
    setShown(element !== null);
  }, []);
  useLayoutEffect(() => {
    if (shown) dialog.current?.querySelector<HTMLElement>('[data-autofocus]')?.focus();
  }, [shown]);
  return (
    // A stray click must not throw away what was typed in a form.
    <dialog
      ref={show}
      className={`dialog ${shape}`}
      aria-label={title}
      closedby={shape === 'form' ? 'closerequest' : 'any'}
      onCancel={closeDialog}
    >
      {shape !== 'menu' && (
        <div className="dialog-title">
          <h2 className="ellipsis">{title}</h2>
          <span className="spacer" />
          {actions}
          <IconButton icon={X} label="Close" onClick={closeDialog} />
        </div>
      )}
      {shown && children}
    </dialog>
  );
}
