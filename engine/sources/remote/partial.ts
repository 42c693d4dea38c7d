/** The two ways in which a load goes on after a part of it has failed. */

import type { ErrorCode } from '../../../parsers/errors.ts';
import type { Warning } from '../../../parsers/model.ts';
import { isSourceFailure } from '../../failure.ts';
import { hasCode } from '../../http/failures.ts';

/** How a server that lacks an endpoint may answer: with 404, a refusal, a web page or other JSON. */
export const NOT_SERVED: ErrorCode[] = ['not-found', 'denied', 'unreadable'];

/** Undefined where the failure is itself an answer: that there is no such thing. */
export async function ifThere<Result>(
  work: Promise<Result>,
  absent: ErrorCode[] = ['not-found'],
): Promise<Result | undefined> {
  try {
    return await work;
  } catch (error) {
    if (hasCode(error, ...absent)) return undefined;
    throw error;
  }
}

/** Undefined where it fails, and then `problems` says that `what` could not be read. */
export async function orProblem<Result>(
  work: Promise<Result>,
  what: string,
  problems: Warning[],
): Promise<Result | undefined> {
  try {
    return await work;
  } catch (error) {
    if (!isSourceFailure(error)) throw error;
    problems.push({ message: `${what} could not be read. ${error.message}` });
    return undefined;
  }
}
