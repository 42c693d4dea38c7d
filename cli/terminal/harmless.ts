/** Control characters could move the cursor or retitle the window, and direction overrides could reorder a line. */

const CONTROLS = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;
/** `JSON.stringify` has escaped the others. */
const CONTROLS_IN_JSON = /[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** One line of text, with each control character shown as its code. */
export function harmless(text: string): string {
  return text.replace(CONTROLS, (control) => ('\t\r\n'.includes(control) ? ' ' : escaped(control)));
}

/** JSON that parses to the same value. */
export function harmlessJson(json: string): string {
  return json.replace(CONTROLS_IN_JSON, escaped);
}

function escaped(control: string): string {
  return `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
