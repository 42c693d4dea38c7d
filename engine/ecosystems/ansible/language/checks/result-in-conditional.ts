import { nodesOf } from '../../../../../parsers/project/ansible/language/expression.ts';
import { compareVersions } from '../../../../../parsers/version-order.ts';
import { withCertainty, hitOn, type LanguageCheck } from '../check.ts';
import { certaintyOfAll } from '../value.ts';

/** The fix for CVE-2023-5764 came in a patch of each series. From 2.19, other rules hold. */
const RANGES = [
  ['2.14.12', '2.15.0'],
  ['2.15.7', '2.16.0'],
  ['2.16.1', '2.19.0'],
] as const;

export const resultInConditional: LanguageCheck = {
  id: 'result-in-conditional',
  version: '2.16.1',
  appliesTo: (target) =>
    RANGES.some(([from, to]) => compareVersions(target, from) >= 0 && compareVersions(target, to) < 0),
  effect: 'fails',
  topic: 'Playbook',
  notes: /^(?:Conditionals|Playbook)\b.*CVE-2023-5764|^assert - Nested templating/,
  replacesNotes: true,
  text: 'A conditional with a template that reads the result of a task is marked as unsafe, and is refused.',
  because: 'has templates inside conditionals that read results',
  advice: 'Name the variable without braces and quotes.',
  witness: {
    broken: `- {command: echo hi, register: said}\n- assert: {that: "'{{ said.stdout }}' == 'hi'"}`,
    fixed: `- {command: echo hi, register: said}\n- assert: {that: said.stdout == 'hi'}`,
    says: 'Conditional is marked as unsafe',
  },
  find: ({ conditionals, valuesOf }) =>
    conditionals.flatMap((conditional) => {
      const { code } = conditional;
      const roots = code?.tags.flatMap(({ expression }) => expression ?? []) ?? [];
      const reads = (node: (typeof roots)[number]): boolean | undefined =>
        code && certaintyOfAll(valuesOf(node, code), ({ origin, type }) => origin === 'result' && type === 'string');
      const isRead = roots.flatMap(nodesOf).some((node) => reads(node) !== undefined);
      return isRead ? withCertainty(hitOn(conditional), roots.some(reads)) : [];
    }),
};
