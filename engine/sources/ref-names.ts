/** Which branches and tags of a repository are releases. */

import { compareVersions } from '../../parsers/version-order.ts';

const LINE_WORD = 'stable|releases?|rel|maint(?:enance)?|support|series|lts|branch|version';

/** `stable-11`, `release/4.x`, `v2`, `1.x`, `7-0-stable`, but not `fix-1234` or `1234`. */
const RELEASE_BRANCH = new RegExp(
  String.raw`^(?:(?:${LINE_WORD})[-_/.]?v?|v|(?=\d+[._-]))(\d+(?:[._-](?:\d+|x))*)(?:[-_/.](?:${LINE_WORD}))?$`,
  'i',
);

/** Two numbers at least: `v1` is a tag that moves. */
const VERSION_TAG = /^(?:(.*?)[-_/@])??[vr]?(\d+\.\d+(?:\.\d+)*(?:[-.]?[a-z][\w.-]*|-\d[\w.-]*)?(?:\+[\w.-]+)?)$/i;

/** `2023.1-eol` marks where a branch was closed. */
const END_OF_LIFE = /-eo[lm]$/i;

/** The release line that a branch is for, such as `4` or `2.10`. */
export function branchLine(branch: string): string | undefined {
  return RELEASE_BRANCH.exec(branch)?.[1]?.match(/\d+/g)?.join('.');
}

/** Release branches, newest line first. */
export function releaseBranches<Branch extends { name: string }>(branches: Branch[]): Branch[] {
  return branches
    .filter(({ name }) => branchLine(name) !== undefined)
    .sort((a, b) => compareVersions(branchLine(b.name) ?? '', branchLine(a.name) ?? ''));
}

/** The version that a tag of the source `name` stands for. `other-package@1.2.3` is not one of its releases. */
export function tagVersion(tag: string, name: string): string | undefined {
  const { prefix = '', version } = splitTag(tag) ?? {};
  return ['', 'release', 'releases', 'rel', 'version', 'v', name.toLowerCase()].includes(prefix) ? version : undefined;
}

/** `api` and `2.0.0` for `api-v2.0.0`. The prefix is in lower case. */
export function splitTag(tag: string): { prefix: string; version: string } | undefined {
  // `rel_1_2_3`, from the time when a tag could not have dots.
  const dotted = tag.includes('.')
    ? tag
    : tag.replace(/(?<![a-z\d])v?\d{1,3}(?:_\d+)+/i, (number) => number.replaceAll('_', '.'));
  const [, prefix = '', version] = VERSION_TAG.exec(dotted) ?? [];
  return version === undefined || END_OF_LIFE.test(version) ? undefined : { prefix: prefix.toLowerCase(), version };
}
