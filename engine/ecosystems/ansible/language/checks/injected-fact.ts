import type { Code } from '../../../../../parsers/project/ansible/language/content.ts';
import type { Expression } from '../../../../../parsers/project/ansible/language/expression.ts';
import { isPlain } from '../../../../../parsers/project/ansible/language/scalar.ts';
import { factType } from '../built-ins.ts';
import { withCertainty, hitIn, type Hit, type LanguageCheck } from '../check.ts';
import { textOf } from '../evaluate.ts';
import type { Project } from '../project.ts';
import { isSetInTemplate } from '../variables.ts';

const PREFIX = 'ansible_';

export const injectedFact: LanguageCheck = {
  id: 'injected-fact',
  version: '2.20.0',
  effect: 'warns',
  removedIn: '2.24.0',
  topic: 'INJECT_FACTS_AS_VARS',
  notes: /INJECT_FACTS_AS_VARS/,
  text: "Facts as top-level variables are deprecated, and end by default in 2.24. Read `ansible_facts['distribution']` for `ansible_distribution`.",
  because: 'reads facts as top-level variables',
  advice:
    'Read the fact from `ansible_facts`, without its `ansible_` prefix. Mind any variable of the same name that the project sets.',
  witness: {
    broken: `- setup: {gather_subset: ['!all', '!min', platform]}\n- debug: {msg: '{{ ansible_system }}'}`,
    fixed: `- setup: {gather_subset: ['!all', '!min', platform]}\n- debug: {msg: "{{ ansible_facts['system'] }}"}`,
    says: 'top-level facts will not be auto injected',
  },
  find: (project) =>
    project.codes
      .filter(({ text, source }) => mayReadFact(text) && !project.settingFor(source.file, 'inject_facts_as_vars'))
      .flatMap((code) => code.nodes.flatMap(variableRead).flatMap((read) => hitsOf(read, code, project))),
};

function mayReadFact(text: string): boolean {
  return text.match(/\b(?:ansible|getent)_\w+/g)?.some((name) => factOf(name) !== undefined) ?? false;
}

/** Its name in `ansible_facts`. */
function factOf(variable: string): string | undefined {
  if (/^getent_(?:passwd|group|shadow|hosts|services)$/.test(variable)) return variable;
  const name = variable.slice(PREFIX.length);
  return variable.startsWith(PREFIX) && factType(name) ? name : undefined;
}

/** The node that names a variable: `a`, `hostvars[h].a`, `lookup('vars', 'a')` or `map('extract', hostvars, 'a')`. */
function variableRead(node: Expression): { node: Expression; byHand?: boolean }[] {
  if (node.type === 'name') return [{ node }];
  if (node.type === 'member') {
    const [owner, key] = node.operands;
    const isOfHost = owner.type === 'member' && isName(owner.operands[0], 'hostvars');
    return isOfHost && textOf(key) ? [{ node: key }] : [];
  }
  if (node.type !== 'call' && node.type !== 'filter') return [];
  const [callee, first] = node.operands;
  const isLookup = isName(callee, 'lookup') && /^(?:ansible\.builtin\.)?vars$/.test(textOf(first) ?? '');
  const before = isLookup ? 1 : node.operands.findIndex((each, index) => index > 0 && isName(each, 'hostvars'));
  const given = before > 0 ? node.operands[before + 1] : undefined;
  const key = given?.type === 'list' ? given.operands[0] : given;
  return key && textOf(key) ? [{ node: key, byHand: true }] : [];
}

function isName(node: Expression, name: string): boolean {
  return node.type === 'name' && node.name === name;
}

function hitsOf({ node, byHand }: { node: Expression; byHand?: boolean }, code: Code, project: Project): Hit[] {
  const name = node.type === 'name' ? node.name : (textOf(node) ?? '');
  const fact = factOf(name);
  if (!fact || isSetInTemplate(name, code)) return [];
  const hit = hitIn(code, node, name);
  const definitions = project.definitionsOf(name, code);
  // Where the project sets the name too, `ansible_facts` may not have it, or may have another value.
  if (definitions.length > 0)
    return withCertainty(hit, !definitions.some(({ by, source }) => by === 'set_fact' || source === code.source));
  const { file, span } = code.locate(node.start, node.end);
  const text = span && !byHand ? replacementOf(code.text.slice(node.start, node.end), fact, code) : undefined;
  if (!span || text === undefined) return [hit];
  return [{ ...hit, fix: { summary: `Read ${name} from ansible_facts.`, edits: [{ file, ...span, text }] } }];
}

/** In a form that the quotes around it can hold. An attribute needs no quote or bracket, so it fits anywhere. */
function replacementOf(
  written: string,
  fact: string,
  { scalar, source, inFlow, text, bare, tags }: Code,
): string | undefined {
  const [quote = ''] = /^["']/.exec(written) ?? [];
  // The key in `hostvars[h]['ansible_fqdn']`.
  if (quote) return `${quote}ansible_facts${quote}][${quote}${fact}${quote}`;
  if (!scalar) return `ansible_facts['${fact}']`;
  const isInString = (bare !== undefined && tags.length > 0) || /\w=["']/.test(text);
  if (isInString || (inFlow && isPlain(scalar, source.text))) return `ansible_facts.${fact}`;
  return source.text[scalar.start] === "'" ? `ansible_facts["${fact}"]` : `ansible_facts['${fact}']`;
}
