export type ErrorCode =
  | 'usage'
  | 'not-found'
  | 'unreadable'
  | 'no-versions'
  | 'unknown-version'
  | 'too-large'
  | 'offline'
  | 'network'
  | 'rate-limited'
  | 'denied'
  | 'storage'
  | 'cancelled'
  | 'internal';

/** A failure that the user can act on. The message is whole sentences that name the cause, and is shown as it is. */
export class RelnotesError extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.name = 'RelnotesError';
    this.code = code;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
