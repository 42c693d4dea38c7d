/** One change of Ansible's language, and how to find it in a project. docs/extending.md has the recipe. */

import type { Code, Conditional } from '../../../../parsers/project/ansible/language/content.ts';
import type { Source } from '../../../../parsers/project/ansible/source.ts';
import type { Site, Span } from '../../../../parsers/project/model.ts';
import type { Effect } from '../../../api.ts';
import type { TextEdit } from '../../../fixes/remedy.ts';
import type { Project } from './project.ts';

export interface LanguageCheck {
  /** Finding ids depend on it. */
  id: string;
  /** The first ansible-core with the change. */
  version: string;
  /** Where that is not every version from `version` on. */
  appliesTo?(target: string): boolean;
  effect: Exclude<Effect, 'unknown'>;
  /** For a deprecation: the version from which it fails. */
  removedIn?: string;
  /** The heading in the porting guide. */
  topic: string;
  /** Matches the titles or texts of the guide topics and entries that tell of it. */
  notes: RegExp;
  /** It looks at all that those notes are about, so they need not be read for each task of the module that they name. */
  replacesNotes?: true;
  text: string;
  /** To follow "The project". */
  because: string;
  /** What to do where there is no ready edit. */
  advice: string;
  witness: Witness;
  find(project: Project): Hit[];
}

/** A pair of task lists, which the corpus tests run with real Ansible before and after the change. */
export interface Witness {
  /** It runs before. After, it fails or warns. */
  broken: string;
  /** It runs in both, without a warning. */
  fixed: string;
  /** What Ansible prints for `broken`, after. */
  says: string;
  /** The pair is the text of this file, and not tasks. */
  file?: 'inventory.ini';
}

export interface Hit extends Site {
  /** A keyword or a name of core's. Never text from the project. */
  name: string;
  /** Where it is not the check's own. */
  effect?: Effect;
  fix?: { summary: string; edits: TextEdit[] };
}

export function hitAt({ file }: Source, { line }: { line: number }, name: string): Hit {
  return { file, line, name };
}

export function hitIn(code: Code, { start, end }: Span, name: string): Hit {
  return hitAt(code.source, code.locate(start, end), name);
}

export function hitOn({ source, node, keyword }: Conditional): Hit {
  return hitAt(source, node, keyword);
}

/** No hit where `isSure` is undefined, and one of unknown effect where it is false. */
export function withCertainty(hit: Hit, isSure: boolean | undefined): Hit[] {
  return isSure === undefined ? [] : [isSure ? hit : { ...hit, effect: 'unknown' }];
}

/** `allow_broken_conditionals` turns the failure into a warning. */
export function asBrokenConditional(hit: Hit, project: Project): Hit {
  const setting = project.settingFor(hit.file, 'allow_broken_conditionals')?.value ?? '';
  return /^(?:true|yes|on|[1yt])$/i.test(setting) ? { ...hit, effect: 'warns' } : hit;
}
