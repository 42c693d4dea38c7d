import { loopOf } from '../../../../../parsers/project/ansible/language/content.ts';
import type { Expression } from '../../../../../parsers/project/ansible/language/expression.ts';
import { FILTERS } from '../built-ins.ts';
import { graded, hitAt, hitIn, type LanguageCheck } from '../check.ts';
import { textOf } from '../evaluate.ts';
import { certainty, certaintyOfAll, type Value } from '../value.ts';

export const listBuiltAsText: LanguageCheck = {
  id: 'list-built-as-text',
  version: '2.19.0',
  effect: 'fails',
  topic: 'Native Jinja mode required',
  notes: /^Native Jinja mode required$/i,
  text: 'Text in the shape of a list or dictionary is no longer read as one. It stays a string.',
  because: 'uses such text as a list or dictionary',
  advice: 'Build the value with filters, or add `| from_yaml` where it is read.',
  witness: {
    broken: `- {debug: {}, loop: "[{% for n in [1, 2] %}{{ n }},{% endfor %}]"}`,
    fixed: `- {debug: {}, loop: '{{ [1, 2] }}'}`,
    says: "must resolve to a 'list'",
  },
  find({ steps, codes, valuesOf, valuesOfYaml }) {
    const isBuilt = ({ origin }: Value): boolean => origin === 'built';
    const loops = steps.flatMap(({ step, source }) => {
      const loop = loopOf(step);
      if (!loop || !['loop', 'with_items', 'with_dict'].includes(loop.key)) return [];
      const values = valuesOfYaml(loop.value, source).filter(({ type }) => type !== 'none');
      const hit = hitAt(source, loop.value, loop.key);
      // `with_items` takes a string for one item.
      return graded(loop.key === 'with_items' ? { ...hit, effect: 'changes' } : hit, certaintyOfAll(values, isBuilt));
    });
    const reads = codes.flatMap((code) =>
      [
        ...code.nodes.flatMap(containersIn),
        ...code.tags.flatMap(({ keyword, expression }) => (keyword === 'for' && expression) || []),
      ]
        .filter((node) => node.type === 'name' && certainty(valuesOf(node, code), isBuilt) !== undefined)
        .flatMap((node) => graded(hitIn(code, node, 'template'), false)),
    );
    return [...loops, ...reads];
  },
};

/** The operands that it takes for a list or dictionary. */
function containersIn(node: Expression): Expression[] {
  if (node.type === 'member') return textOf(node.operands[1]) === 'split' ? [] : [node.operands[0]];
  if (node.type !== 'filter' || node.name === 'split') return [];
  const gives = FILTERS.get(node.name);
  return gives === 'list' || gives === 'dict' || ['join', 'first', 'last', 'length'].includes(node.name)
    ? [node.operands[0]]
    : [];
}
