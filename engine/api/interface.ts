/** The changes between two versions' interfaces, which are listed as entries are. */

import type { ChangeAction, Certainty } from '../../parsers/interface/model.ts';

/** What a row says beside its words. */
export interface ListedChange {
  action: ChangeAction;
  /** With dots between the steps. Null where the subject itself changed. */
  option: string | null;
  side: 'input' | 'output';
  old?: string;
  new?: string;
  breaking: boolean;
  certainty: Certainty;
  /** The fragment that several subjects have it from. They share one row. */
  fragment?: string;
  /** The first few, those declared breaking or removed first. */
  announcedBy: Announcement[];
  /** It breaks, and no entry tells of it. */
  unannounced: boolean;
  /** It breaks, and came in a minor or patch release. */
  inMinor: boolean;
}

export interface Announcement {
  id: string;
  version: string;
  text: string;
  /** The file of the guide that it stands in, where it is not in the timeline. */
  guide?: string;
}

/** Its counts are of the filter's subject. */
export interface InterfaceSummary {
  /** Both versions have an interface, and it could be opened. */
  compared: boolean;
  complete: boolean;
  changeCount: number;
  breakingCount: number;
  unannouncedCount: number;
  inMinorCount: number;
}
