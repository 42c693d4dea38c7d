/**
 * The contract between the engine and the renderer.
 *
 * A call is `POST api/<name>` with its input as JSON. The reply is one `Reply` per line: any number of progress
 * reports or events, then a result or an error. Closing the reply cancels the call.
 */

import type { ErrorCode } from '../parsers/errors.ts';
import type { ExportApi } from './api/exports.ts';
import type { FixApi } from './api/fixes.ts';
import type { ImpactApi } from './api/impact.ts';
import type { LibraryApi } from './api/library.ts';
import type { ListApi } from './api/lists.ts';
import type { PreferenceApi } from './api/preferences.ts';
import type { ReviewApi } from './api/reviews.ts';
import type { WaiverApi } from './api/waivers.ts';

export type * from './api/exports.ts';
export type * from './api/fixes.ts';
export type * from './api/impact.ts';
export type * from './api/library.ts';
export type * from './api/lists.ts';
export type * from './api/preferences.ts';
export type * from './api/reviews.ts';
export type * from './api/waivers.ts';

export interface Api extends LibraryApi, ListApi, ImpactApi, FixApi, ReviewApi, WaiverApi, ExportApi, PreferenceApi {
  /** Never ends: sends an `EngineEvent` at each change, by this process or another. */
  watch(input: { project?: string }): Promise<null>;
}

export type CallName = keyof Api;
export type Input<Name extends CallName> = Parameters<Api[Name]>[0];
export type Output<Name extends CallName> = Awaited<ReturnType<Api[Name]>>;

export type Reply<Result> = { progress: Progress } | { event: EngineEvent } | { result: Result } | { error: Failure };

export interface Progress {
  message: string;
  done?: number;
  total?: number;
}

export interface Failure {
  code: ErrorCode;
  message: string;
}

/** `ready` comes first, once changes are being watched. */
export type EngineEvent = { type: 'ready' | 'library' | 'marks' | 'project' };

/** What the desktop's preload gives a page, as `window.desktop`. Absent under `relnotes serve`. */
export interface DesktopBridge {
  choosePaths(kind: 'file' | 'folder'): Promise<string[]>;
  /** Empty for a file that is not on disk. */
  pathOf(file: File): string;
  /** Shows a file in the system's file manager. */
  reveal(path: string): Promise<void>;
  /** Starts delivery, so that nothing is lost before the page listens. Returns a function that stops it. */
  onMessage(listener: (message: DesktopMessage) => void): () => void;
}

export type DesktopMessage = { type: 'open'; addresses: string[] } | { type: 'command'; command: MenuCommand };

/** The renderer's commands that the native menu offers too. */
export type MenuCommand =
  | 'open-file'
  | 'open-folder'
  | 'open-address'
  | 'open-project'
  | 'refresh'
  | 'search'
  | 'command-menu'
  | 'shortcuts'
  | 'back'
  | 'forward';
