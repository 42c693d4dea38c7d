/** What every reader of a package's interface does alike. */

import { RelnotesError } from '../../parsers/errors.ts';
import type { PackageInterface, SubjectLookup } from '../../parsers/interface/model.ts';
import { isSourceFailure } from '../failure.ts';
import type { Tree } from '../sources/tree.ts';

export type { PackageInterface };

/** Keeps each answer, also one that is still on its way. */
export function once<Answer>(read: (key: string) => Promise<Answer>): (key?: string) => Promise<Answer> {
  const answers = new Map<string, Promise<Answer>>();
  return (key = '') => {
    const answer = answers.get(key) ?? read(key);
    answers.set(key, answer);
    return answer;
  };
}

/** Lists each folder once. */
export function withListings(tree: Tree): Tree {
  return { list: once((folder) => tree.list(folder)), read: (file) => tree.read(file) };
}

/** Reads each subject once. A failure makes that subject unreadable, and nothing else. */
export function lazyInterface(reader: PackageInterface): PackageInterface {
  const lookUp = once(async (key): Promise<SubjectLookup> => {
    const [type = '', name = ''] = JSON.parse(key) as string[];
    try {
      return await reader.subject({ type, name });
    } catch (error) {
      if (!isSourceFailure(error)) throw error;
      return { status: 'unreadable', reason: error.message };
    }
  });
  return {
    certainty: reader.certainty,
    isDocumented: once(() => reader.isDocumented()),
    subjects: once(() => reader.subjects()),
    subject: ({ type, name }) => lookUp(JSON.stringify([type, name])),
  };
}

/** Reads a file that was listed. */
export async function readListed(tree: Tree, file: string): Promise<string> {
  const text = await tree.read(file);
  if (text === undefined) throw new RelnotesError('unreadable', `${file} is listed, but could not be read.`);
  return text;
}

/** Names the file in a parser's failure. */
export function parsing<Result>(file: string, parse: () => Result): Result {
  try {
    return parse();
  } catch (error) {
    if (!isSourceFailure(error)) throw error;
    throw new RelnotesError(error.code, `${file} could not be read. ${error.message}`, { cause: error });
  }
}
