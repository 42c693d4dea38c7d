import type { Kind } from '../../../parsers/model.ts';
import type { Dependency, Site, ToolRequirement, Use } from '../../../parsers/project/model.ts';
import type { Diff, History } from '../../history/history.ts';
import type { Evidence, Level } from '../../api.ts';
import type { Holdings } from './holdings.ts';
import { lastStep } from './options.ts';

/** A use, with the version that its part of the project has now. */
export interface CurrentUse extends Use {
  since: string;
}

/** All that is known about one dependency's upgrade. */
export interface Upgrade {
  dependency: Dependency;
  uses: CurrentUse[];
  requires: ToolRequirement[];
  history: History;
  diff: Diff;
  /** The current version is only what a fresh install would take, so the project may have been written for an older one. */
  assumed: boolean;
  /** What a collection holds at the two ends. */
  before?: Holdings;
  after?: Holdings;
}

/** One piece of evidence that concerns the project. Hits that share a key are one finding. */
export interface Hit {
  level: Level;
  /** The first also gives the finding its id. */
  keys: string[];
  kind: Kind;
  guessed?: true;
  /** The evidence is the state of the target, which does not say when that came about. */
  undated?: true;
  text: string;
  why: string;
  subject?: string;
  /** Tells apart the subjects of one name: `modules:slack`, `callback:slack`. */
  subjectKey?: string;
  /** The subject is not there at the target, so nothing else about it matters. */
  ends?: true;
  /** It is kept beside an `affected` finding on the same break, because its places are in doubt. */
  unsure?: true;
  /** It only adds evidence to a finding that another hit makes. */
  supporting?: true;
  replacement?: string;
  evidence: Evidence;
  sites: Site[];
}

const TYPE_WORDS: ReadonlyMap<string, string> = new Map([
  ['modules', 'module'],
  ['data', 'data source'],
  ['group', 'action group'],
  ['role', 'role'],
  ['resource', 'resource'],
  ['ephemeral', 'ephemeral resource'],
]);

export function subjectKeyOf({ type, name }: Pick<Use, 'type' | 'name'>): string {
  return `${type}:${name}`;
}

export function optionKeyOf(subjectKey: string, path: string): string {
  return `${subjectKey} ${lastStep(path)}`;
}

/** "the ufw module", "the yaml callback plugin". */
export function describeUse({ type, name }: Use): string {
  if (type === 'provider') return 'the provider block';
  if (type === 'module') return 'the module';
  return `the ${name} ${TYPE_WORDS.get(type) ?? `${type} plugin`}`;
}
