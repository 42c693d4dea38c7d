import { hitIn, type LanguageCheck } from '../check.ts';
import { textOf } from '../evaluate.ts';

/** A key of this form in a dictionary can still be read, so only Python's own names count. */
const PYTHON_ATTRIBUTES = ['__class__', '__len__', '__contains__', '__dict__', '__getitem__', '__setitem__', '__str__'];

export const privateAttribute: LanguageCheck = {
  id: 'private-attribute',
  version: '2.19.0',
  effect: 'fails',
  topic: 'Breaking Changes',
  notes: /^templating - Access to \W*_\W* prefixed attributes/,
  text: 'A template can no longer read Python attributes whose names start with an underscore.',
  because: 'reads such attributes',
  advice: 'Use a filter or a test: `type_debug` for `__class__`, `length` for `__len__`.',
  witness: {
    broken: `- debug: {msg: '{{ [1].__class__.__name__ }}'}`,
    fixed: `- debug: {msg: '{{ [1] | type_debug }}'}`,
    says: '__class__',
  },
  find: ({ codesWith }) =>
    codesWith(PYTHON_ATTRIBUTES).flatMap((code) =>
      code.nodes.flatMap((node) => {
        const name = node.type === 'member' ? textOf(node.operands[1]) : undefined;
        return name && PYTHON_ATTRIBUTES.includes(name) ? [hitIn(code, node, name)] : [];
      }),
    ),
};
