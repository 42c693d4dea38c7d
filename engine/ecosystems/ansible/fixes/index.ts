/** Edits to playbooks, tasks and requirements. */

import { draftOf, oldDefaultDraft, targetsOf, type Outcome, type Target } from '../../../fixes/drafts.ts';
import type { Draft, FixRequest, RemedyOf, TextEdit } from '../../../fixes/remedy.ts';
import { lastStep, parentOf } from '../../../impact/match/find-options.ts';
import { writeDefault } from './defaults.ts';
import { addRequirement } from './requirements.ts';
import { keysBeside } from './yaml.ts';
import { CORE } from '../interface/layout.ts';
import { splitName } from '../collection/plugin-index.ts';

/** Names come from a package, and are written into the project. */
const QUALIFIED_NAME = /^[a-z_]\w*(?:\.\w+){2,}$/i;
const OPTION_NAME = /^[a-z_][\w-]*$/i;
const VERSION = /^\d+\.\d+\.\d[\w.+-]*$/;
const SHARED = 'A YAML anchor or module_defaults shares this text with another use.';

export function fixAnsible(request: FixRequest): Draft[] {
  const { remedy } = request;
  const targets = targetsOf(request);
  if (remedy.type === 'name' && QUALIFIED_NAME.test(remedy.name)) return renamePlugin(targets, remedy, request);
  if (remedy.type === 'option' && OPTION_NAME.test(remedy.name)) {
    return targets.map((target) => {
      const { option, use } = target;
      return draftOf(option ?? use, `Rename ${option?.path} to ${remedy.name}.`, renameOption(target, remedy));
    });
  }
  if (remedy.type !== 'default' || !OPTION_NAME.test(remedy.field.name)) return [];
  return targets.map((target) => oldDefaultDraft(target, remedy, writeDefault));
}

function renamePlugin(targets: Target[], remedy: RemedyOf<'name'>, request: FixRequest): Draft[] {
  const { collection } = splitName(remedy.name);
  const required = requirementEdits(collection, remedy, request);
  const summary = `Use ${remedy.name}${required?.length ? `, and require ${collection}` : ''}.`;
  const byHand = `Change the name to ${remedy.name}.`;

  return targets.map(({ use, text }): Draft => {
    const { nameSpan, written = use.name } = use;
    const advise = (advice: string): Draft => draftOf(use, summary, advice);
    if (!required) return advise(`Add ${collection} to what the project installs. ${byHand}`);
    if (use.shared) return advise(`${byHand} ${SHARED}`);
    // Such a module looks at the name that it was called by.
    if (use.name.endsWith('_facts') && remedy.name.endsWith('_info'))
      return advise(`${byHand} Register its result, as an _info module sets no facts.`);
    if (!nameSpan || text.slice(nameSpan.start, nameSpan.end) !== written) return advise(byHand);
    if (keysBeside(text, nameSpan).includes(remedy.name)) return advise(`Merge this with ${remedy.name} beside it.`);
    const { file, line } = use;
    return { file, line, summary, edits: [{ file, ...nameSpan, text: remedy.name }, ...required] };
  });
}

/** For each file that lists the old collection and not the new. Undefined where one is needed, and cannot be made. */
function requirementEdits(
  name: string,
  remedy: RemedyOf<'name'>,
  { plan, textOf }: FixRequest,
): TextEdit[] | undefined {
  const { dependency, planner } = plan;
  if (name === CORE || name === dependency.name || planner.plans.get(name)?.dependency.declaredAt.length) return [];
  const version = VERSION.test(remedy.version ?? '') ? remedy.version : undefined;
  const files = [...new Set(dependency.declaredAt.map(({ file }) => file))];
  const edits = files.flatMap((file) => {
    const edit = addRequirement(textOf(file) ?? '', dependency.name, { name, version });
    return edit ? [{ ...edit, file }] : [];
  });
  return edits.length < files.length || (remedy.lacking && files.length === 0) ? undefined : edits;
}

function renameOption({ use, option, text }: Target, { name, names }: RemedyOf<'option'>): Outcome {
  const { keySpan, path = '', shared } = option ?? {};
  const alias = lastStep(path);
  const byHand = `Rename ${alias} to ${name}.`;
  if (shared) return `${byHand} ${SHARED}`;
  const start = keySpan ? text.slice(keySpan.start, keySpan.end).indexOf(alias) : -1;
  if (!keySpan || start === -1) return byHand;

  const parent = parentOf(path);
  // The scan leaves out an option that is `{{ omit }}`, and does not tell a list's items apart.
  const inline = use.shape?.style === 'string' ? text.slice(use.shape.start, use.shape.end).match(/\w+(?==)/g) : [];
  const beside = [
    ...keysBeside(text, keySpan),
    ...(inline ?? []),
    ...use.options.flatMap((each) => (parent === '' && !each.read ? [each.path] : [])),
  ];
  const other = names.find((each) => each !== alias && beside.includes(each));
  if (other) return `${alias} and ${other} are one option, and both are set. Keep one value, as ${name}.`;
  if (use.open && parent === '') return `${byHand} First see that ${name} is not set elsewhere too.`;
  return [{ start: keySpan.start + start, end: keySpan.start + start + alias.length, text: name }];
}
