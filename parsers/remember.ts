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
