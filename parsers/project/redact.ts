/** A line of a project goes into reports, and those into pull requests, so what may be a secret is left out. */

const HIDDEN = '…';
const MAX_LENGTH = 200;

const SECRET_NAME = /pass|pwd|secret|token|credential|auth|key|private|cert|signature|webhook|connection_string|dsn/i;
const NAME_AND_SIGN = /(?<![\w.-])([\w.-]+)["']?\s*([:=])\s*/g;
const VALUE = /"(?:[^"\\]|\\.)*"?|'[^']*'?|\{\{.*?\}\}|[^\s,]+/y;
/** A variable, an attribute or a switch gives nothing away. */
const HARMLESS =
  /^["']?(?:\{\{\s*[\w.]+\s*\}\}|\$\{[\w.*-]+\}|(?:var|local|data|module|each)\.[\w.[\]*-]+|true|false|yes|no|null|[[{|>]-?)["']?$/;

export function redact(line: string): string {
  const text = hideNamedValues(line.trim().slice(0, 4 * MAX_LENGTH))
    .replace(/(:\/\/)[^\s/]*@/g, `$1${HIDDEN}@`)
    .replace(/(\bBearer\s+|\bBasic\s+|--(?:password|token)\s+)[^\s"']+/gi, `$1${HIDDEN}`)
    .replace(/[\w+=-]{20,}/g, (word) => (looksRandom(word) ? HIDDEN : word))
    .replace(/\s(?:#|\/\/).*/, '');
  return text.length > MAX_LENGTH ? text.slice(0, MAX_LENGTH) + HIDDEN : text;
}

function hideNamedValues(line: string): string {
  let shown = '';
  let position = 0;
  for (const match of line.matchAll(NAME_AND_SIGN)) {
    const [whole, name = '', sign] = match;
    // A dotted name before a colon is a module, whose arguments follow.
    if (match.index < position || !SECRET_NAME.test(name) || (sign === ':' && name.split('.').length > 2)) continue;
    const start = match.index + whole.length;
    const ownsLine = /^(?:- )?["']?$/.test(line.slice(0, match.index));
    VALUE.lastIndex = start;
    const value = ownsLine ? line.slice(start) : (VALUE.exec(line)?.[0] ?? '');
    if (value === '' || HARMLESS.test(value)) continue;
    shown += line.slice(position, start) + HIDDEN;
    position = start + value.length;
  }
  return shown + line.slice(position);
}

/** Names are words joined by `_` or `-`. Keys and hashes have long runs that mix letters and digits. */
function looksRandom(word: string): boolean {
  return word.split(/[_-]/).some((run) => run.length >= 12 && (/\d/.test(run) || /[A-Z].*[A-Z].*[A-Z]/.test(run)));
}
