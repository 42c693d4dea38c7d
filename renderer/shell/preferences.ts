/** What the user has set. Every change to the store is saved in the data folder. */

import { create } from 'zustand';
import { call } from '../client/call.ts';
import { attempt } from '../controls/toast.ts';

type Preferences = {
  sidebar: boolean;
  /** Off for people whose speech input or screen reader would set such shortcuts off by accident. */
  singleKeys: boolean;
  /** Where a project's lines open. */
  editor?: string;
  /** By source: the project that its guides are filtered by. */
  [guideProject: `guideProject:${string}`]: string | undefined;
  /** By source: the time of the last earlier copy whose notice was dismissed. */
  [seenEarlierCopy: `seenEarlierCopy:${string}`]: string | undefined;
  /** By the two folders: an offer of marks that the user has turned down. */
  [declinedMarks: `declinedMarks:${string}`]: boolean | undefined;
};

/** Where the first release kept them, in the page's own storage. */
const FORMAT_1_KEY = 'relnotes-preferences';

export const usePreferences = create<Preferences>(() => ({ sidebar: true, singleKeys: true }));

let saving: Promise<unknown> = Promise.resolve();

export function setPreference<Name extends keyof Preferences>(name: Name, value: Preferences[Name]): void {
  usePreferences.setState((preferences) => ({ ...preferences, [name]: value }));
}

/** Never rejects: the calls that follow show why the engine cannot be reached. */
export async function loadPreferences(): Promise<void> {
  const stored = await call('preferences', {}).catch(() => ({}));
  usePreferences.setState((defaults) => ({ ...defaults, ...stored }));
  usePreferences.subscribe(saveChanges);

  const old = JSON.parse(localStorage.getItem(FORMAT_1_KEY) ?? '{}') as { state?: Partial<Preferences> };
  usePreferences.setState((defaults) => ({ ...defaults, ...old.state, ...stored }));
  localStorage.removeItem(FORMAT_1_KEY);
}

function saveChanges(now: Preferences, before: Preferences): void {
  for (const [name, value = null] of Object.entries(now)) {
    if (value === (before[name as keyof Preferences] ?? null)) continue;
    attempt(() => {
      const saved = saving.then(() => call('setPreference', { name, value }));
      saving = saved.catch(() => {});
      return saved;
    });
  }
}
