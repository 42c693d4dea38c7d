/** Turns key presses into commands, and keys into the labels that a user sees. */

import { usePreferences } from '../shell/preferences.ts';
import { handlerOf } from './handlers.ts';
import { COMMAND_IDS, COMMANDS, type CommandId } from './table.ts';

const IS_MAC = navigator.platform.startsWith('Mac');

const KEY_LABELS: ReadonlyMap<string, string> = new Map([
  ['Mod', IS_MAC ? '⌘' : 'Ctrl'],
  ['ArrowDown', '↓'],
  ['ArrowUp', '↑'],
]);

export function onKeyDown(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.isComposing || document.querySelector('dialog[open], :popover-open')) return;
  const key = keyOf(event);
  if (belongsToFocus(key, event.target)) return;
  if (key.length === 1 && !usePreferences.getState().singleKeys) return;
  const id = COMMAND_IDS.find((each) => COMMANDS[each].keys?.includes(key));
  const handler = id && handlerOf(id);
  if (!handler) return;
  event.preventDefault();
  handler();
}

export function isTextField(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches('textarea, input:not([type="checkbox"])');
}

/** `Mod+k` is `['Ctrl', 'K']`, and `R` is `['Shift', 'R']`. */
export function keyLabels(key: string): string[] {
  return key
    .replace(/^[A-Z]$/, 'Shift+$&')
    .split('+')
    .map((part) => KEY_LABELS.get(part) ?? (part.length === 1 ? part.toUpperCase() : part));
}

/** For a tooltip: "Refresh (R)". */
export function titleWithKey(id: CommandId): string {
  const { title, keys = [] } = COMMANDS[id];
  return keys[0] ? `${title} (${keyLabels(keys[0]).join('+')})` : title;
}

function keyOf(event: KeyboardEvent): string {
  const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
  // Many layouts need AltGr, or Option on a Mac, to type a bracket.
  if (key.length === 1 && (event.getModifierState('AltGraph') || (IS_MAC && altKey && !metaKey))) return key;
  if (altKey || (IS_MAC ? ctrlKey : metaKey)) return '';
  if (ctrlKey || metaKey) return `Mod+${shiftKey ? 'Shift+' : ''}${key.toLowerCase()}`;
  if (key.length > 1) return shiftKey ? `Shift+${key}` : key;
  // Caps Lock must not turn one command into another.
  return shiftKey ? key.toUpperCase() : key.toLowerCase();
}

function belongsToFocus(key: string, target: EventTarget | null): boolean {
  if (isTextField(target)) return !key.startsWith('Mod+') || key === 'Mod+z';
  return key === 'Enter' && target instanceof Element && target.matches('a, button, summary');
}
