/** Subjects that lead an entry: `ufw - …`, `a, b lookup plugins - …`, `**scope:** …`, `fix(scope): …`. */

import { asFamily, onlyType, type Subjects, TYPE_WORDS, typeNamed } from './subject-types.ts';

/** An issue number or a commit may come first. */
const PREFIX = /^(?:#?\d+(?: -|:) |[a-f\d]{7,10}: )?([\w*][\w*.,&/()+ -]*?)(?: [-–—] |(!?:) )/;
const LONGEST_PREFIX = 2000;
const COMMIT_SCOPE = /^[a-z]+\(([\w*.,/ -]+)\)$/;
const BETWEEN_PARTS = / *(?:,| &| \/| and| or)(?: and| or)? +|,/;
const TRAILING_TYPE = new RegExp(`^(?:(.*?) )??\\(?(${TYPE_WORDS})\\)?$`, 'i');
const LEADING_TYPE = new RegExp(`^(?:plugins/)?(${TYPE_WORDS})[ /]([\\w*./-]+)$`, 'i');
const QUANTIFIER = /^(?:all|various|several|multiple|most|many|some|other|the|new|#?\d+)(?: |$)/i;
const NAME = /^[a-z_*][\w*./-]*$/i;
/** More than a word, and so a name even where prose follows it. */
const IDENTIFIER = /^[a-z][a-z\d.]*[_-][\w*.-]+$/;
/** Words that label an entry, and are no subject. */
const LABEL =
  /^(?:add(?:ed)?|breaking|bug(?:fix)?(?:es)?|build|changed?|chore|ci|collection|deprecat(?:ed?|ion)|docs?|documentation|enhancement|feat(?:ure)?|fix(?:e[sd])?|general|important|improvement|issue|misc|notes?|perf|refactor|release|removed?|revert|security|style|tests?|updated?|warning)$/i;

interface Part {
  name?: string;
  typeWords?: string;
}

/** The words before the dash or colon that may name the subjects. */
export function prefixOf(text: string, source: string): string | undefined {
  const match = PREFIX.exec(text);
  if (!match) return undefined;
  const { 1: written = '', 2: colon } = match;
  if (written.length > LONGEST_PREFIX) return undefined;
  // Any sentence may open with a word and a colon. Scopes are in lower case, or in bold.
  if (colon && /^[A-Z][^_]*$/.test(written) && !/^[^\w`]*\*\*/.test(source)) return undefined;
  return written;
}

export function prefixSubjects(written: string): Subjects | undefined {
  const prefix = COMMIT_SCOPE.exec(written)?.[1] ?? written.trimEnd();
  if (NAME.test(prefix) && !/\/|^(?:modules?|plugins|roles|all|\w+_utils)$/i.test(prefix)) {
    return LABEL.test(prefix) ? undefined : { names: [prefix] };
  }
  return listedSubjects(prefix);
}

function listedSubjects(prefix: string): Subjects | undefined {
  const names = new Set<string>();
  const types: (string | undefined)[] = [];
  // In "a, b lookup plugins, c module", a type is said once for the names before it.
  let pending: string[] = [];
  for (const words of prefix.split(BETWEEN_PARTS)) {
    const part = partOf(words.replace(QUANTIFIER, ''));
    if (!part) return undefined;
    if (part.name) pending.push(part.name);
    if (!part.typeWords) continue;
    for (const name of asFamily(pending, part.typeWords)) names.add(name);
    types.push(typeNamed(part.typeWords));
    pending = [];
  }
  for (const name of pending) names.add(name);
  return { names: [...names], type: pending.length > 0 ? undefined : onlyType(types) };
}

/** Gives nothing for prose. */
function partOf(words: string): Part | undefined {
  if (words === '' || /^(?:\S+ )?collection$/.test(words)) return {};
  const [, before, trailing] = TRAILING_TYPE.exec(words) ?? [];
  if (trailing && !before) return { typeWords: trailing };
  if (before && NAME.test(before) && !LABEL.test(before)) {
    // "amazon.aws modules" and "REST modules" name no module.
    const isGroup = /(?:module|plugin)s$/.test(words) && /^(?:\w+\.\w+|[A-Z]+)$/.test(before);
    return {
      name: isGroup ? undefined : before.replace(/^[A-Z][a-z]+$/, (word) => word.toLowerCase()),
      typeWords: trailing,
    };
  }
  const [, leading, after] = LEADING_TYPE.exec(words) ?? [];
  if (after) return { name: after.replace(/\.py$/, ''), typeWords: leading };
  if (NAME.test(words)) return { name: words };
  const [first = ''] = words.split(/[ (]/, 1);
  return IDENTIFIER.test(first) ? { name: first, typeWords: trailing } : undefined;
}
