/** The minimum that a sentence implies by dropping older versions. */

import { compareVersions, releaseNumbers } from '../version-order.ts';
import { NAME, nameOf, NUMBER, PLATFORMS, type StatedRequirement } from './software.ts';

const DROP = String.raw`\b(?:drop(?:s|ped|ping)?|remove[sd]?|removing)`;
/** The first group holds what is dropped. */
const DROPPED = [
  // Drop support for Python 3.8
  String.raw`(?:${DROP}(?: \w+){0,2}? (?:support|compatibility) (?:for|of|with)|no longer (?:supports?|works with|compatible with)) (.{1,200})`,
  // Drop Python 3.8 support
  String.raw`${DROP} (.{1,80}?) support\b`,
  // Python 3.8 support has been dropped
  String.raw`(?:^|[-:] )([^:]{1,40}?) support (?:has been|was|is now) (?:dropped|removed)`,
  // Drop Python 3.8
  String.raw`\bdrop(?:s|ped)? ((?:python|node|ruby|go|ansible)\b.{1,60})`,
  // Support for Python 3.8 was deprecated in 9.0.0 and is removed in this release
  String.raw`\bsupport for ((?:(?!support for).){1,100}?)(?= (?:was|has been) deprecated .{0,60}?\band (?:is |was |has been )?(?:now )?(?:dropped|removed))`,
  // Support for Python 3.8 has been dropped
  String.raw`\bsupport for (.{1,200}?) (?:has been|have been|was|is|is now) (?:dropped|removed)`,
  // Python 3.8 is no longer supported
  String.raw`(?:^|[-:] )([^:]{1,200}?) (?:is|are) no longer (?:a )?supported`,
].map((source) => new RegExp(source));
const DROPPED_VERSIONS = new RegExp(
  // python < 3.9, or ansible-core 2.14, 2.15 and 2.16
  String.raw`(?<![\w./@-]|(?:sdk|library|client) for )${NAME}(?: versions?)? ?(?<below><=?|before|below|prior to|(?:older|earlier|lower|less) than)? ?v?(?<versions>${NUMBER}(?:\.x)?(?:(?:,? and |,? or |, ?|/| ?- ?| to )v?${NUMBER}(?:\.x)?){0,20})(?![\w-]|\.\d| ?<| versions? | (?:before|(?:older|lower|less) than) )`,
  'g',
);

const CLAUSE_END = / (?:since|as|because|due|which|in|on|from|but|and (?:add|requir)\w*) |[(;]/;

export function impliedIn(sentence: string): StatedRequirement[] {
  const [words, dropped] = DROPPED.find((pattern) => pattern.test(sentence))?.exec(sentence) ?? [];
  if (!words || !dropped) return [];
  const [clause = ''] = dropped.split(CLAUSE_END, 1);
  const overrun = words.endsWith(dropped) ? dropped.length - clause.length : 0;
  const phrase = words.slice(0, words.length - overrun).replace(/^[-:] |[ .,]$/g, '');

  return Array.from(clause.matchAll(DROPPED_VERSIONS)).flatMap(({ groups = {} }) => {
    const { name: written = '', below, versions = '' } = groups;
    const listed = versions.match(/\d[\d.]*\d|\d/g) ?? [];
    const newest = listed.toSorted(compareVersions).at(-1) ?? '';
    const name = nameOf(written, newest);
    if (!name) return [];
    if (below && below !== '<=') return [{ name, minimum: newest, phrase }];
    return PLATFORMS.test(name) ? [{ name, minimum: versionAfter(name, newest), phrase }] : [];
  });
}

function versionAfter(name: string, version: string): string {
  const [major = 0, minor] = releaseNumbers(version);
  const endsMajor =
    minor === undefined || (name === 'python' && major === 2 && minor === 7) || (name === 'node' && major > 0);
  return endsMajor ? String(major + 1) : `${major}.${minor + 1}`;
}
