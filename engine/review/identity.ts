/** What an entry's mark belongs to: the guide or package where the documents say which it is, else their origin. */

import path from 'node:path';
import type { Origin } from '../api.ts';
import { storedName } from '../library/stored-file.ts';
import type { OutlinedSource } from '../views/item.ts';

export function identityOf({ history, origin }: OutlinedSource, file: string): string {
  const guide = history.guides.find((each) => each.file === file);
  if (guide?.identity) return `guide:${guide.identity}`;
  return history.identity ? `package:${history.identity}` : originIdentity(origin);
}

/** The origin is always among them, so that marks stay when a source starts to say which package it is. */
export function identitiesOf(source: OutlinedSource): string[] {
  const { versions, guides } = source.history;
  const files = new Set([...versions, ...guides].map(({ file }) => file));
  return [...new Set([...files].map((file) => identityOf(source, file))).add(originIdentity(source.origin))];
}

/** The names that format 1 filed this source's marks under. A guide that was opened alone had its file's name. */
export function formerNames({ history }: OutlinedSource): string[] {
  const guides = history.guides.filter(({ identity }) => identity).map(({ file }) => baseName(file));
  return [...new Set([history.name, ...guides])];
}

/** Hashed, since exports carry it. A folder and its `CHANGELOG.md` are one origin. */
export function originIdentity({ type, address }: Origin): string {
  const isOwnChangelog = type === 'file' && /^changelog\.\w+$/i.test(path.basename(address));
  return `origin:${storedName(isOwnChangelog ? path.dirname(address) : address)}`;
}

/** Whether it means the same on another machine. */
export function isDeclared(identity: string): boolean {
  return !identity.startsWith('origin:');
}

/** Of a `SourceDocument.file`, less its folders and ref. */
export function baseName(file: string): string {
  return file.replace(/^.*[/:]/, '');
}
