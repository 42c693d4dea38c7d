import { loopOf } from '../../../../../parsers/project/ansible/language/content.ts';
import type { Expression } from '../../../../../parsers/project/ansible/language/expression.ts';
import { FILTERS, METHODS } from '../built-ins.ts';
import { withCertainty, hitAt, hitIn, type LanguageCheck } from '../check.ts';
import { textOf } from '../evaluate.ts';
import { writtenLike } from '../project.ts';
import { certaintyOfAll, type Value } from '../value.ts';

const startsWithBracket = writtenLike(/^(?:\s|\{%[^%]{0,200}%\})*(?:\[|\{(?![{%#]))/);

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
  find({ steps, codesWith, variablesWith, valuesOf, valuesOfYaml }) {
    const loops = steps.flatMap(({ step, source }) => {
      const loop = loopOf(step);
      if (!loop || !['loop', 'with_items', 'with_dict'].includes(loop.key)) return [];
      const hit = hitAt(source, loop.value, loop.key);
      // `with_items` takes a string for one item.
      return withCertainty(
        loop.key === 'with_items' ? { ...hit, effect: 'changes' } : hit,
        isText(valuesOfYaml(loop.value, source)),
      );
    });
    const reads = codesWith(variablesWith(startsWithBracket)).flatMap((code) => {
      const iterated = code.tags.flatMap(({ keyword, expression }) => (keyword === 'for' && expression) || []);
      return [...code.nodes.flatMap(containersIn), ...iterated]
        .filter(({ type }) => type === 'name')
        .flatMap((node) =>
          withCertainty({ ...hitIn(code, node, 'template'), effect: 'changes' }, isText(valuesOf(node, code))),
        );
    });
    return [...loops, ...reads];
  },
};

function isText(values: Value[]): boolean | undefined {
  return certaintyOfAll(
    values.filter(({ type }) => type !== 'none'),
    ({ origin }) => origin === 'built',
  );
}

/** The operands that it takes for a list or dictionary. */
function containersIn(node: Expression): Expression[] {
  if (node.type === 'member') {
    const [owner, key] = node.operands;
    const name = textOf(key) ?? '';
    const isOfString = key.type === 'slice' || (METHODS.has(name) && !['items', 'keys', 'values'].includes(name));
    return isOfString ? [] : [owner];
  }
  if (node.type !== 'filter' || /^(?:split|regex_)/.test(node.name)) return [];
  const gives = FILTERS.get(node.name);
  return gives === 'list' || gives === 'dict' || node.name === 'join' ? [node.operands[0]] : [];
}
