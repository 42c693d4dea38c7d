/** Subjects that a sentence names: "The ``a`` and ``b`` modules have been removed", "Removed module ios_ntp". */

import { KEYWORDS, type Keywords } from './keywords.ts';
import { withoutReplacements } from './replacements.ts';
import { asFamily, onlyType, type Subjects, TYPE_WORDS, typeNamed } from './subject-types.ts';

const NAME = String.raw`["']?[a-z][\w*]{0,80}(?:\.[a-z][\w*]{0,80}){0,4}["']?`;
const NAMES = `${NAME}(?:(?:,? and |,? or |, )${NAME}){0,60}`;

const TYPE = new RegExp(String.raw`(?<![\w./-])${TYPE_WORDS}(?![\w/-]|\.\w)`, 'gi');
/** Sticky, to be tried at the start and at the end of the words of a type. */
const NAMES_BEFORE = new RegExp(String.raw`(?<=(?:^|[ (])(${NAMES}) )`, 'y');
const NAMES_AFTER = new RegExp(String.raw`(?::| -)? (${NAMES})(?![\w(-])`, 'y');
const QUOTED = /(?<=[`"'>])[\w*.]+(?=[`"'<])/g;
/** These say what a name is only with "plugin" after them: "the `ssh` connection" is as often prose. */
const EVERYDAY_WORD = /^(?:action|become|cache|connection|inventory|shell|strategy|terminal|test|vars)s?$/i;
/** An entry that is one name, or opens with a fully qualified one. */
const OPENING_NAME = /^(?:[a-z][a-z\d]*_\w+(?=\.?$)|[a-z]\w*\.[a-z]\w*\.[a-z]+_\w+(?= ))/;

/** Only here is a plain word surely a name: "The hipchat callback plugin has been removed". */
const RETIRED_NAME = new RegExp(
  `^The (?:deprecated )?(?!deprecated|following|old|legacy|unused)([a-z][a-z\\d]*) (${TYPE_WORDS}) (?:has|have|is|are|was|were|will) [a-z ]{0,20}(?:removed|deprecated|renamed|moved)`,
);

export function namedSubjects(text: string, source: string, keywords: Keywords): Subjects | undefined {
  const opening = OPENING_NAME.exec(text);
  if (opening) return { names: [opening[0]] };
  return keywords & KEYWORDS.pluginType ? typedSubjects(text, source) : undefined;
}

/** Names that stand beside a word such as "module". */
function typedSubjects(text: string, source: string): Subjects | undefined {
  const [, retired, retiredType] = (text.startsWith('The ') && RETIRED_NAME.exec(text)) || [];
  if (retired && retiredType) return { names: asFamily([retired], retiredType), type: typeNamed(retiredType) };

  const words = withoutReplacements(text, 0);
  let quoted: Set<string> | undefined;
  const isQuoted = (name: string): boolean => (quoted ??= new Set(source.replaceAll('\\', '').match(QUOTED))).has(name);
  const namesAt = (pattern: RegExp, index: number, typeWords: string = ''): string[] => {
    pattern.lastIndex = index;
    const listed =
      pattern
        .exec(words)?.[1]
        ?.replace(/["']/g, '')
        .split(/,? and |,? or |, /) ?? [];
    const marked = listed.filter((name) => /[_*]/.test(name) || isQuoted(name));
    // In a longer list, certain names show that the plain words beside them are names too.
    const found = listed.length > 2 && marked.length > 1 ? listed : marked;
    return (listed.length === 1 ? asFamily(found, typeWords) : found).map((name) => name.replace(/\.py$/, ''));
  };

  const names = new Set<string>();
  const types: (string | undefined)[] = [];
  TYPE.lastIndex = 0;
  for (let match = TYPE.exec(words); match; match = TYPE.exec(words)) {
    const { 0: typeWords, index } = match;
    if (EVERYDAY_WORD.test(typeWords)) continue;
    const before = namesAt(NAMES_BEFORE, index, typeWords);
    const found = before.length > 0 ? before : namesAt(NAMES_AFTER, index + typeWords.length);
    for (const name of found) names.add(name);
    if (found.length > 0) types.push(typeNamed(typeWords));
  }
  return names.size > 0 ? { names: [...names], type: onlyType(types) } : undefined;
}
