/** What a report may repeat from a project. Text of any other form may be a secret that stands in the wrong place. */

const CONSTRAINT_PART =
  /^\s*(?:\*|[<>=!~^]{0,3}\s*v?\d+(?:\.(?:\d+|[*x]))*(?:[-+.]?(?:a|b|rc|dev)\d+|[-+][\w.+-]+)?)\s*$/;

export function isConstraint(text: string): boolean {
  return text.length < 200 && text.split(',').every((part) => CONSTRAINT_PART.test(part));
}

/** The name of a package, role, tag or branch. */
export function isPlainName(text: string): boolean {
  return /^[\w.][\w./+@-]{0,199}$/.test(text);
}

/** A password that was not escaped may hold `/`, `?`, `#` or `,`, so this comes before any splitting. */
export function withoutCredentials(address: string): string {
  const match = /^(.*?:\/\/)([^/@]*:(?!\d+\/)[^@]*@|[^?]*?@)(?:[^/?@]*@)*/.exec(address.slice(0, 2000));
  return match ? (match[1] ?? '') + address.slice(match[0].length) : address;
}
