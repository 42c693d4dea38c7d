/** Short reports on what the user has just asked for. */

import { create } from 'zustand';
import { messageOf } from '../../parsers/errors.ts';
import { isCancellation } from '../client/call.ts';

export interface Toast {
  message: string;
  /** A failure stays until it is dismissed. */
  failed?: boolean;
  action?: { label: string; run: () => void };
}

const SHOWN_MS = 5000;
const MAX_SHOWN = 3;

export const useToasts = create<readonly Toast[]>(() => []);

export function showToast(toast: Toast): void {
  const others = useToasts.getState().filter(({ message }) => message !== toast.message);
  useToasts.setState([...others, toast].slice(-MAX_SHOWN), true);
  if (!toast.failed) setTimeout(() => dismissToast(toast), toast.action ? 3 * SHOWN_MS : SHOWN_MS);
}

export function dismissToast(toast: Toast): void {
  useToasts.setState((all) => all.filter((each) => each !== toast), true);
}

/** Does something that has no place of its own on screen. A failure is shown with its cause and a way to retry. */
export function attempt(work: () => Promise<unknown>): void {
  work().catch((error: unknown) => {
    if (isCancellation(error)) return;
    showToast({ message: messageOf(error), failed: true, action: { label: 'Try again', run: () => attempt(work) } });
  });
}
