/** All that the impact pipeline needs to know of an ecosystem. docs/architecture.md has a recipe for a new one. */

import type { Constraint, ConstraintRules } from '../../parsers/constraints/constraint.ts';
import type { Dependency, ScanResult, Site, Use } from '../../parsers/project/model.ts';
import type { Draft, FixRequest } from '../fixes/remedy.ts';
import type { PackageReader } from '../interface/reader.ts';
import type { ProjectFiles } from '../project/project-files.ts';
import type { EvidenceProvider, SubjectName } from './change.ts';
import type { Plan, Planner } from './plan.ts';

export interface Ecosystem<Scan extends ScanResult = ScanResult> {
  scan(files: ProjectFiles): Promise<Scan>;
  /** By `Dependency.type`. */
  types: Readonly<Record<string, DependencyType>>;
  /** For an ecosystem that looks for installed copies, or whose dependencies bear on each other. Returns those to report. */
  plan?(scan: Scan, planner: Planner): Promise<Plan[]>;
  /** A dependency that the user may name although the scan did not find it. */
  implied?(name: string, scan: Scan): Dependency | undefined;
  /** Whether a file may say which version a dependency has. Without this, any may. */
  isVersionFile?(file: string): boolean;
  /** What a raised minimum is compared with. */
  declaredVersions?(scan: Scan): DeclaredVersion[];
  /** The interface of one version's files, for a diff. */
  interfaceOf?: PackageReader;
  /** Turns a remedy into edits, for each of its places. */
  fix?(request: FixRequest): Draft[];
}

export interface DependencyType {
  versioning: Versioning;
  /** Other names that a user may type for it, or that its repository may have. In lower case. */
  otherNames?(name: string): string[];
  /** Whether an address that the project gives cannot steer a request, so that the user's tokens may be sent. */
  isTrusted?(address: string): boolean;
  /** Its interface shows all that went before the range, so older notes need not be fetched. */
  skipsOlderNotes?: boolean;
  /** Whether another dependency's version follows from this one's, so that it is selected with it. */
  setsVersionOf?(other: Dependency): boolean;
  subjectOf(use: Use): SubjectName;
  evidence: EvidenceProvider[];
}

export interface Versioning extends ConstraintRules {
  /** Why the exact version is not known, to follow "as": "there is no lock file". */
  notLocked: string;
}

/** The versions of a tool or package that the project allows. */
export interface DeclaredVersion extends Site {
  /** What release notes may call it. */
  names: string[];
  text: string;
  constraint: Constraint;
}
