import { RelnotesError } from '../../parsers/errors.ts';
import { isOtherPackage } from '../history/identity.ts';
import type { OpenSource } from './open-source.ts';

/** Throws where the notes say that they are another package's. Notes that do not say whose they are pass. */
export function checkSamePackage(expectedName: string, { origin, history: { identity } }: OpenSource): void {
  if (!isOtherPackage(identity, expectedName)) return;
  const what = origin.type === 'text' ? 'This text' : origin.address;
  throw new RelnotesError('usage', `${what} has the notes of ${identity}, not those of ${expectedName}.`);
}
