import { diffArrays } from 'diff';
import type { WordChange } from '../api.ts';

/** The work grows with the square of this, and a diff with more edits is no easier to read than the two texts. */
const MAX_EDITS = 600;
/** A version or a dotted name changes as a whole. */
const TOKEN = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{M}\w]+(?:[.'’]\w+)*|\s+|./gu;

/** The `same` and `removed` parts spell the old text, and the `same` and `added` parts the new one. */
export function wordDiff(oldText: string, newText: string): WordChange[] {
  const parts = diffArrays<string>(oldText.match(TOKEN) ?? [], newText.match(TOKEN) ?? [], {
    maxEditLength: MAX_EDITS,
  });
  if (!parts) return replacement(oldText, newText);

  const changes: WordChange[] = [];
  let removed = '';
  let added = '';
  for (const [index, part] of parts.entries()) {
    const value = part.value.join('');
    // A space between two changed words belongs to the change: "[a b] {c d}" reads better than "[a]{c} [b]{d}".
    const bridges = value.trim() === '' && index > 0 && index < parts.length - 1;
    if (part.added || part.removed || bridges) {
      if (!part.added) removed += value;
      if (!part.removed) added += value;
    } else {
      changes.push(...replacement(removed, added), { type: 'same', text: value });
      removed = added = '';
    }
  }
  return changes.concat(replacement(removed, added));
}

function replacement(removed: string, added: string): WordChange[] {
  const both: WordChange[] = [
    { type: 'removed', text: removed },
    { type: 'added', text: added },
  ];
  return both.filter(({ text }) => text !== '');
}
