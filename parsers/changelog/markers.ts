/** Kinds that an entry declares by itself: `[BUGFIX] …`, `**Breaking:** …`, `feat!: …`, `… (**breaking**)`. */

import { KEYWORDS, keywordsIn, type Keywords } from '../facts/keywords.ts';
import { isRisky } from '../kinds.ts';
import type { Kind } from '../model.ts';
import { endOfMatch } from '../patterns.ts';
import { emojiWord, labelOf, pureLabelOf } from './labels.ts';

/** References and decoration that may come before a marker: `#123: `, `abc1234 `, `⚠️ `. */
const LEAD =
  /(?:(?:\[?(?:PR ?)?#\d+\]?|[A-Z]{2,10}-\d+\b|\d{2,6}(?=:? )|\[?(?=[a-f]*\d)[\da-f]{7,40}\]?|:[a-z_]+:|Thanks @[\w-]+!)[:, -]*|[^\w[(<]+){1,6}/y;
/** A tag may also hold a ticket or a release channel: `[Bug #12]`, `[BUGFIX beta]`. */
const TAG = /^[[(<]([^[\]()<>]{2,40}?)(?: (?:beta|lts|canary))?[\])>]:? ?/;
const PREFIX = /^([A-Za-z][A-Za-z -]{1,40}?)(?:\([^()]{0,60}\))?(!)?(?::(?!:)| [-–—] )/;
/** A conventional commit whose colon was left out: `fix(parser) …`. */
const SCOPED = /^(fix|feat)\([^()]{1,60}\) /;
const CAPITALS = /^[A-Z]{3,}(?:[ -][A-Z]{2,}){0,3}(?= [^A-Z]| [A-Z][^A-Z]|[!.] )/;
/** `bug #12`, or Sphinx's role for the same. */
const TICKET = /^:?(bug|feature|security)(?::`| #\d)/;
/** `Added lexers:`, with a list under it. */
const LIST_TITLE = /^([A-Z][\w-]+ \w+):\n\s*[-*+] /;
const EMPHASIS_MARKS = /[*_]{1,3}/y;
const EMPHASISED = /[^*_]{2,40}(?=[*_])/y;

/** Breaking is also declared further into an entry. */
const BREAKING_TAG =
  /[[(](?:potentially |possibly |minor )?(?:breaking(?:[ -]changes?)?|backwards?[ -]incompatible)[!.]?[\])]|\(breaking changes?[,;:]|\bthis is an? (?:potentially |minor |small )?(?:breaking|backwards?[ -]incompatible) change|\bthis (?:major |minor )?(?:release|version|update) (?:contains|includes|introduces|has|brings) (?:(?:an?|one|two|some|several|a few|potential(?:ly)?|possibl[ey]|minor|major|small) ){0,3}(?:breaking|backwards?[ -]incompatible) change|\bthis (?:change )?is (?:backwards?[ -]incompatible|not backwards?[ -]compatible)|^breaking(?: change)?[!.]|: breaking(?: change)?:/i;
/** In the middle of a sentence, the word is only talked about. */
const BREAKING_WORD =
  /(?<!NON[ -]|NOT? |NOT A |[a-z] )\b(?:BREAKING|BACKWARDS?[ -]INCOMPATIBLE)\b|(?<![Nn]on[ -]|NON[ -])\b(?:Breaking|BREAKING)(?: [Cc]hange| CHANGE)?:/;
/** Italics may only stress the word, so they must open the entry or a part of it, or carry a warning sign. */
const BREAKING_EMPHASIS =
  /\*\*breaking(?: changes?)?[:!]?\*\*|[:.)] [*_]breaking(?: changes?)?[:!]?[*_]|[*_]breaking ?(?::warning:|⚠)/i;
/** Most entries start with a lower-case word. Under a label, only these are markers. */
const NO_MARKER_UNDER_LABEL = /^(?:`|(?!break|[a-f]*\d)[a-z]+(?![a-z]|(?:\([^()]{0,60}\))?!:))/;

/** The kind of an entry that stands in a section of kind `sectionKind`. `labelled` is false for a mere default. */
export function declaredKind(
  text: string,
  source: string,
  sectionKind: Kind,
  labelled: boolean,
  keywords: Keywords = keywordsIn(text),
): Kind {
  if (sectionKind === 'breaking' && labelled) return sectionKind;
  if (keywords & KEYWORDS.breaking && declaresBreaking(text, source)) return 'breaking';
  if (labelled && NO_MARKER_UNDER_LABEL.test(source)) return sectionKind;
  const marker = leadingMarker(text, source);
  if (!marker) return sectionKind;
  if (!labelled || marker.kind === 'breaking') return marker.kind;
  if (sectionKind === 'fixed' && text.startsWith('Security: ')) return 'security';
  // Under a label, `security - …` or `docs: …` more likely names the part that changed.
  if (!marker.emphatic || isRisky(sectionKind)) return sectionKind;
  return isRisky(marker.kind) || (sectionKind === 'changed' && marker.kind !== 'note') ? marker.kind : sectionKind;
}

function declaresBreaking(text: string, source: string): boolean {
  return BREAKING_TAG.test(text) || BREAKING_WORD.test(text) || BREAKING_EMPHASIS.test(source);
}

interface Marker {
  kind: Kind;
  /** In brackets, bold or capitals, so that it cannot be the name of a module. */
  emphatic: boolean;
}

function leadingMarker(text: string, source: string): Marker | undefined {
  const lead = text.slice(0, endOfMatch(LEAD, text));
  let rest = text.slice(lead.length);
  // The first tag may name a component: `[parser] [BUGFIX] …`.
  for (let tag = TAG.exec(rest), seen = 0; tag && seen < 3; tag = TAG.exec(rest), seen++) {
    const marker = markerOf(tag[1], true);
    if (marker) return marker;
    rest = rest.slice(tag[0].length);
  }
  if (rest.includes('!') && PREFIX.exec(rest)?.[2]) return { kind: 'breaking', emphatic: true };
  const bold = emphasisedIn(source);
  // `**deps:** …` in lower case is the scope of a conventional commit.
  const inBold = bold && markerOf(bold, !/^[a-z-]+:$/.test(bold));
  if (inBold) return inBold;
  const word = (PREFIX.exec(rest) ?? SCOPED.exec(rest))?.[1];
  return (
    markerOf(word, word === word?.toUpperCase()) ??
    markerOf(TICKET.exec(source)?.[1], false) ??
    markerOf(CAPITALS.exec(rest)?.[0], true) ??
    listTitleMarker(source) ??
    (lead ? markerOf(emojiWord(lead), false) : undefined)
  );
}

function listTitleMarker(source: string): Marker | undefined {
  const title = LIST_TITLE.exec(source)?.[1];
  const kind = title && labelOf(title)?.kind;
  return kind ? { kind, emphatic: false } : undefined;
}

/** The words in bold or italics that open a source. */
function emphasisedIn(source: string): string {
  const start = endOfMatch(EMPHASIS_MARKS, source);
  return start > 0 ? source.slice(start, endOfMatch(EMPHASISED, source, start)) : '';
}

function markerOf(words: string | undefined, emphatic: boolean): Marker | undefined {
  const kind = words ? pureLabelOf(words)?.kind : undefined;
  return kind && { kind, emphatic };
}
