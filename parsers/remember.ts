const MOST_ANSWERS = 10_000;

/** Keeps a function's answers for short texts. The same labels and versions come back thousands of times. */
export function remembering<Answer>(read: (text: string) => Answer): (text: string) => Answer {
  const answers = new Map<string, { answer: Answer }>();
  return (text) => {
    const known = answers.get(text);
    if (known) return known.answer;
    if (answers.size >= MOST_ANSWERS) answers.clear();
    const answer = read(text);
    // A copy: a slice of a file, kept as a key, would keep the whole file in memory.
    answers.set([...text].join(''), { answer });
    return answer;
  };
}
