import { expect } from 'vitest';
import { joinHistory } from '../../../../engine/history/join.ts';
import type { Settings } from '../../../../engine/settings.ts';
import { remoteOrigin } from '../../../../engine/sources/remote/address.ts';
import { loadRemote } from '../../../../engine/sources/remote/load.ts';
import type { LoadContext, Snapshot } from '../../../../engine/sources/snapshot.ts';
import { testSettings } from '../../../support/folders.ts';

export const online = (env: Settings['env'] = {}) => testSettings({ offline: false, env });

export function load(address: string, settings = online(), more: Partial<LoadContext> = {}) {
  return loadRemote(remoteOrigin(address)!, { settings, ...more });
}

/** A Markdown changelog with one entry for each version. */
export function notesOn(...versions: string[]) {
  return `# Changelog\n\n${versions.map((version) => `## ${version}\n\n- Tuned the dial for ${version}.\n`).join('\n')}`;
}

export async function versionsOf(snapshot: Snapshot | Promise<Snapshot>) {
  return (await joinHistory(await snapshot)).versions.map(({ version }) => version);
}

export const failure = (code: string, message: RegExp) => ({ code, message: expect.stringMatching(message) });
