/** Each preference has a file of its own, so that two windows never undo each other's. */

import path from 'node:path';
import * as v from 'valibot';
import type { PreferenceApi } from '../api.ts';
import { readStored, removeStored, storedFiles, storedName, writeStored } from '../library/stored-file.ts';
import { nothing, text, type Calls } from './call.ts';

const FOLDER = 'preferences';
const value = v.union([text, v.boolean()]);
const stored = v.object({ name: text, value });

export const PREFERENCE_CALLS: Calls<keyof PreferenceApi> = {
  preferences: {
    input: nothing,
    async run(_input, { settings: { home } }) {
      const all = storedFiles(path.join(home, FOLDER)).flatMap((file) => readStored(home, file, stored) ?? []);
      return Object.fromEntries(all.map(({ name, value }) => [name, value]));
    },
  },
  setPreference: {
    input: v.object({ name: text, value: v.nullable(value) }),
    async run(preference, { settings: { home } }) {
      const file = path.join(home, FOLDER, `${storedName(preference.name)}.json`);
      await (preference.value === null ? removeStored(file) : writeStored(file, preference));
      return null;
    },
  },
};
