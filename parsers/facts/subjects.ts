/** Whether a subject, which may be a glob such as `rax*`, names this module, plugin or resource. */
export function subjectMatches(subject: string, name: string): boolean {
  const [first = '', ...rest] = subject.split('*');
  const last = rest.pop();
  if (last === undefined) return subject === name;
  if (!name.startsWith(first)) return false;
  let position = first.length;
  for (const part of rest) {
    const found = name.indexOf(part, position);
    if (found === -1) return false;
    position = found + part.length;
  }
  return name.length - last.length >= position && name.endsWith(last);
}

export function leadingSubjects(text: string): string[] {
  return /^([\w.*]+(?:, [\w.*]+){0,50})(?: - |: )/.exec(text)?.[1]?.split(', ') ?? [];
}
