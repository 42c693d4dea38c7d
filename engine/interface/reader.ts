/** How an ecosystem offers the interface of a package's files, where there is no project. */

import type { PackageInterface, SubjectLookup, SubjectRef } from '../../parsers/interface/model.ts';
import type { Library } from '../library/library.ts';
import type { VersionFiles } from '../library/open-source.ts';
import type { Task } from '../task.ts';

export interface PackageFiles {
  name: string;
  version: string;
  tree: VersionFiles;
  /** Which end of a range it is. */
  end: 'before' | 'after';
}

export interface Redirect {
  to: string;
  /** It stays within the package. */
  isLocal: boolean;
  /** It leads to a package that is not installed with this one. */
  breaking: boolean;
  /** What is there. Undefined where that is another package, whose files are not at hand. */
  follow(): Promise<SubjectLookup | undefined>;
}

export interface RoutedInterface extends PackageInterface {
  /** For a name among `subjects` that only leads to another. */
  redirectOf?(ref: SubjectRef): Redirect | undefined;
}

/** Undefined where the files are not of its ecosystem, or describe nothing. */
export type PackageReader = (files: PackageFiles, library: Library, task: Task) => Promise<RoutedInterface | undefined>;
