/** Every command. The keys, the command menu, the native menu's items and the shortcut list all come from here. */

import type { MenuCommand } from '../../engine/api.ts';

interface Command {
  title: string;
  section: 'Library' | 'Go' | 'List' | 'Review' | 'Window';
  /** A `KeyboardEvent.key`, after `Mod+` (Command on a Mac, else Control), `Shift+` or `Alt+`. The first is shown. */
  keys?: readonly string[];
  /** Left out of the command menu: it only makes sense as a key. */
  keyOnly?: true;
}

const TABLE = {
  'open-address': { section: 'Library', title: 'Add a path, URL or package…', keys: ['o'] },
  'open-file': { section: 'Library', title: 'Add a file…', keys: ['Mod+o'] },
  'open-folder': { section: 'Library', title: 'Add a folder…' },
  'paste-text': { section: 'Library', title: 'Add pasted text…' },
  discover: { section: 'Library', title: 'Find installed packages…' },
  'add-samples': { section: 'Library', title: 'Add the samples' },
  'open-project': { section: 'Library', title: 'Check a project…', keys: ['p'] },
  refresh: { section: 'Library', title: 'Refresh', keys: ['r'] },
  'refresh-all': { section: 'Library', title: 'Refresh every source', keys: ['R'] },
  rename: { section: 'Library', title: 'Rename the source…' },
  remove: { section: 'Library', title: 'Remove from the library…' },
  'forget-project': { section: 'Library', title: 'Forget this project' },
  'filter-sources': { section: 'Library', title: 'Filter the sources', keys: ['s'] },

  search: { section: 'Go', title: 'Search', keys: ['/', 'Mod+f'] },
  timeline: { section: 'Go', title: 'Timeline', keys: ['1'] },
  diff: { section: 'Go', title: 'Diff', keys: ['2'] },
  guides: { section: 'Go', title: 'Guides', keys: ['3'] },
  compare: { section: 'Go', title: 'Compare documents', keys: ['4'] },
  'pick-from': { section: 'Go', title: 'Choose the starting version…', keys: ['f'] },
  'pick-to': { section: 'Go', title: 'Choose the target version…', keys: ['t'] },
  start: { section: 'Go', title: 'Start page' },
  back: { section: 'Go', title: 'Back' },
  forward: { section: 'Go', title: 'Forward' },

  next: { section: 'List', title: 'Next entry', keys: ['j', 'ArrowDown'], keyOnly: true },
  previous: { section: 'List', title: 'Previous entry', keys: ['k', 'ArrowUp'], keyOnly: true },
  first: { section: 'List', title: 'First entry', keys: ['Home'], keyOnly: true },
  last: { section: 'List', title: 'Last entry', keys: ['End'], keyOnly: true },
  'page-down': { section: 'List', title: 'Scroll down a page', keys: ['PageDown'], keyOnly: true },
  'page-up': { section: 'List', title: 'Scroll up a page', keys: ['PageUp'], keyOnly: true },
  'next-heading': { section: 'List', title: 'Next (older) heading', keys: ['['], keyOnly: true },
  'previous-heading': { section: 'List', title: 'Previous (newer) heading', keys: [']'], keyOnly: true },
  jump: { section: 'List', title: 'Go to a version or heading…', keys: ['g'] },
  open: { section: 'List', title: 'Open the selection', keys: ['Enter'], keyOnly: true },
  'source-lines': { section: 'List', title: 'Show the source lines', keys: ['v'] },
  'subject-history': { section: 'List', title: 'History of this subject', keys: ['h'] },
  'diff-from': { section: 'List', title: 'Compare from this version', keys: ['c'] },
  risky: { section: 'List', title: 'Only risky entries', keys: ['!'] },
  'clear-filters': { section: 'List', title: 'Clear the filters', keys: ['Backspace'] },
  'copy-markdown': { section: 'List', title: 'Copy as Markdown', keys: ['y'] },

  'mark-done': { section: 'Review', title: 'Mark as done', keys: ['d'] },
  'mark-action': { section: 'Review', title: 'Mark as needs action', keys: ['a'] },
  'mark-irrelevant': { section: 'Review', title: 'Mark as not relevant', keys: ['x'] },
  'mark-clear': { section: 'Review', title: 'Clear the mark', keys: ['0'] },
  note: { section: 'Review', title: 'Write a note…', keys: ['n'] },
  undo: { section: 'Review', title: 'Undo the last mark', keys: ['u', 'Mod+z'] },
  'only-left': { section: 'Review', title: 'Only what is left', keys: ['l'] },
  export: { section: 'Review', title: 'Export…', keys: ['e'] },
  import: { section: 'Review', title: 'Import a review…' },

  'command-menu': { section: 'Window', title: 'Command menu', keys: ['Mod+k'], keyOnly: true },
  shortcuts: { section: 'Window', title: 'Keyboard shortcuts', keys: ['?'] },
  sidebar: { section: 'Window', title: 'Show or hide the sidebar', keys: ['Mod+b'] },
} satisfies Record<MenuCommand, Command> & Record<string, Command>;

export type CommandId = keyof typeof TABLE;

export const COMMANDS: Readonly<Record<CommandId, Command>> = TABLE;
export const COMMAND_IDS = Object.keys(TABLE) as readonly CommandId[];
