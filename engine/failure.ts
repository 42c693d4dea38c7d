import { messageOf, RelnotesError } from '../parsers/errors.ts';
import type { Failure } from './api.ts';

/** Any thrown value as something to show: never a stack trace. */
export function toFailure(error: unknown): Failure {
  if (error instanceof RelnotesError) return { code: error.code, message: error.message };
  if (error instanceof Error && error.name === 'AbortError') return { code: 'cancelled', message: 'Cancelled.' };
  return { code: 'internal', message: `Relnotes met a fault of its own: ${messageOf(error)}` };
}

/** Whether work on other sources can go on after this error. A cancellation or a full disk ends it all. */
export function isSourceFailure(error: unknown): error is RelnotesError {
  return error instanceof RelnotesError && error.code !== 'cancelled' && error.code !== 'storage';
}

/** For what a caller can do without: undefined where the work fails with a source failure. */
export async function unlessFailed<Result>(work: () => Promise<Result> | Result): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    if (isSourceFailure(error)) return undefined;
    throw error;
  }
}
