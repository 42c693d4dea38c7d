import { loopOf, onlyExpressionOf } from '../../../../../parsers/project/ansible/language/content.ts';
import { yamlAt, yamlItems } from '../../../../../parsers/yaml-tree.ts';
import { withCertainty, hitIn, type LanguageCheck } from '../check.ts';
import { textOf } from '../evaluate.ts';
import { certainty } from '../value.ts';

export const omitInLoop: LanguageCheck = {
  id: 'omit-in-loop',
  version: '2.19.0',
  effect: 'fails',
  topic: 'Loops no longer leak omit placeholders',
  notes: /no longer leak|missing default\(omit\)/i,
  text: "A key of a loop's item that is `omit` is now dropped from the item, so reading it fails.",
  because: 'reads such keys with no default',
  advice: 'Add `| default(omit)` where the key is read.',
  witness: {
    broken: `- {debug: {msg: '{{ item.note }}'}, loop: [{note: '{{ omit }}'}]}`,
    fixed: `- {debug: {msg: '{{ item.note | default(omit) }}'}, loop: [{note: '{{ omit }}'}]}`,
    says: "has no attribute 'note'",
  },
  find: ({ codes, valuesOfYaml }) =>
    codes.flatMap((code) => {
      const { step, source } = code;
      const loop = step && loopOf(step);
      const read = loop?.value.type === 'list' ? onlyExpressionOf(code) : undefined;
      if (!step || !loop || read?.type !== 'member') return [];
      const [owner, key] = read.operands;
      if (owner.type !== 'name' || owner.name !== loop.variable) return [];
      const written = yamlItems(loop.value).flatMap((item) => yamlAt(item, textOf(key) ?? '') ?? []);
      const isSure = certainty(
        written.flatMap((node) => valuesOfYaml(node, source)),
        ({ type }) => type === 'omit',
      );
      // A conditional may skip that item.
      return withCertainty(hitIn(code, read, 'omit'), isSure && !yamlAt(step.node, 'when'));
    }),
};
