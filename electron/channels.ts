import type { DesktopMessage } from '../engine/api.ts';

/** What the preload may ask of the main process. */
export interface Requests {
  'choose-paths'(kind: 'file' | 'folder'): string[];
  reveal(path: string): void;
  /** Messages wait in the main process until they are taken, so none is lost while a page loads. */
  'take-messages'(): DesktopMessage[];
}

/** Tells the preload that there are messages to take. */
export const MESSAGES_WAITING = 'messages-waiting';
