const MOST_ANSWERS = 10_000;
const LONGEST_TEXT = 300;

/** Keeps a function's answers for short texts. The same labels and versions come back thousands of times. */
export function remembering<Answer>(read: (text: string) => Answer): (text: string) => Answer {
  const answers = new Map<string, { answer: Answer }>();
  return (text) => {
    if (text.length > LONGEST_TEXT) return read(text);
    const known = answers.get(text);
    if (known) return known.answer;
    if (answers.size >= MOST_ANSWERS) answers.clear();
    // A slice of a file, kept as a key or in an answer, would keep the whole file in memory.
    const copy = [...text].join('');
    const answer = read(copy);
    answers.set(copy, { answer });
    return answer;
  };
}

/** The value that a `Map` or `WeakMap` has for a key. The first time, it is made and put there. */
export function cached<Key, Value>(
  map: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: NoInfer<Key>,
  make: () => NoInfer<Value>,
): Value {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = make()));
  return value;
}

/** Whether two lists hold the very same things. */
export function isSameList(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((each, index) => each === b[index]);
}

/**
 * Keeps a function's last answer for each first argument, for as long as that object lives. The answer serves while the
 * other arguments are the very same ones, so none of them, nor the answer, may be changed.
 */
export function rememberingLast<Given extends [object, ...unknown[]], Answer>(
  compute: (...given: Given) => Answer,
): (...given: Given) => Answer {
  const answers = new WeakMap<object, { given: Given; answer: Answer }>();
  return (...given) => {
    const known = answers.get(given[0]);
    if (known && isSameList(known.given, given)) return known.answer;
    const answer = compute(...given);
    answers.set(given[0], { given, answer });
    return answer;
  };
}

/**
 * Keeps a function's answers for the files that it was given most recently, up to `mostLength` characters in all. The
 * key is the content, so an answer is never stale. It must not be changed.
 */
export function rememberingFiles<Answer>(read: (text: string) => Answer, mostLength: number): (text: string) => Answer {
  const answers = new Map<string, { text: string; answer: Answer }>();
  let length = 0;
  return (text) => {
    const known = answers.get(text) ?? { text, answer: read(text) };
    if (!answers.delete(text)) length += text.length;
    answers.set(known.text, known);
    for (const oldest of answers.keys()) {
      if (length <= mostLength) break;
      answers.delete(oldest);
      length -= oldest.length;
    }
    return known.answer;
  };
}
