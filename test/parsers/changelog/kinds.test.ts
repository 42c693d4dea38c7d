import { describe, expect, test } from 'vitest';
import { entriesIn, read } from './reading.ts';

const kindsIn = (body: string) => entriesIn(`## 1.0.0\n\n${body}\n`).map(({ kind }) => kind);

describe('section labels', () => {
  test.each([
    ['### Breaking Changes / Porting Guide', 'breaking'],
    ['### ⚠ BREAKING CHANGES', 'breaking'],
    ['BREAKING CHANGES:', 'breaking'],
    ['BREAKING CHANGE', 'breaking'],
    ['OTHER BREAKING CHANGES:', 'breaking'],
    ['BREAKING FIELD REMOVALS:', 'breaking'],
    ['BACKWARDS INCOMPATIBILITIES / NOTES:', 'breaking'],
    ['Breaking changes:', 'breaking'],
    ['**Breaking Change:**', 'breaking'],
    ['Breaking changes!', 'breaking'],
    ['### Changed (breaking)', 'breaking'],
    ['### Not backwards compatible', 'breaking'],
    ['### Incompatabilities', 'breaking'],
    ['This release has the following breaking changes:', 'breaking'],
    ['This release fixes the following issues:', 'fixed'],
    ['New features in 1.0:', 'added'],
    ['The following options are now deprecated:', 'deprecated'],
    ['### Security\n{: #security-1-0}', 'security'],
    ['### Depreciations', 'deprecated'],
    ['### Scheduled for removal', 'deprecated'],
    ['## Dependencies\n### Bug Fixes', 'fixed'],
    ['### Non-breaking changes', 'changed'],
    ['### Removed Features (previously deprecated)', 'removed'],
    ['### Deprecations (removal in the next major release)', 'deprecated'],
    ['### Security Fixes', 'security'],
    ['KNOWN ISSUES:', 'known-issue'],
    ['### Major Changes', 'major'],
    ['### Minor Changes', 'changed'],
    ['BUG FIXES', 'fixed'],
    ['**Fixed bugs:**', 'fixed'],
    ['#### :bug: Bug Fix', 'fixed'],
    ['### 🐛', 'fixed'],
    ['### ✨ New Features', 'added'],
    ['Add', 'added'],
    ['Change', 'changed'],
    ['Fix', 'fixed'],
    ['### Documentation Changes', 'note'],
    ['### Networking', 'changed'],
    ['## Dependencies\n### Added', 'changed'],
    ['## Changes by Kind\n### Feature', 'added'],
    ['### Breaking Changes\n#### Added', 'breaking'],
  ])('%j holds %s entries', (label, kind) => {
    expect(kindsIn(`${label}\n\n- Boil.`)).toEqual([kind]);
  });

  test('a label needs no blank line around it', () => {
    expect(kindsIn('FEATURES:\n* Boil.\nBUG FIXES:\n* Pour.')).toEqual(['added', 'fixed']);
    expect(kindsIn('BREAKING CHANGES:\nRead the manual.\n\n* Boil.')).toEqual(['breaking', 'breaking']);
  });

  test('a label with no heading marks ends at another title, or where prose and marked entries follow', () => {
    expect(kindsIn('New lids:\n* a\n\nCore parts:\n* b')).toEqual(['added', 'changed']);
    expect(kindsIn('🎉 Features:\n* a\n\n🧹 Tidying:\n* b')).toEqual(['added', 'changed']);
    expect(kindsIn('Breaking:\n* a\n\nAffected parts:\n* b')).toEqual(['breaking', 'note', 'breaking']);
    expect(kindsIn('Breaking:\n* a\n\nThat is all.\n\n* [BUGFIX] b')).toEqual(['breaking', 'note', 'fixed']);
  });

  test.each(['  BUG FIXES:\n\n* b', '* BUG FIXES:\n* b', 'BUG FIXES.\n* b', '* Bugs fixed:\n - b'])(
    'the slip in %j does not hide the label',
    (fixes) => {
      expect(kindsIn(`FEATURES:\n* a\n\n${fixes}`)).toEqual(['added', 'fixed']);
    },
  );

  test('a sentence that announces a kind rules over its own list, and yields to a label', () => {
    const announced = 'There are some breaking changes:\n* a';
    expect(kindsIn(`${announced}\n\nThe rest is harmless.\n* b`)).toEqual(['breaking', 'note', 'changed']);
    expect(kindsIn('We did not make these breaking changes:\n* a')).toEqual(['note', 'changed']);
    expect(kindsIn('### Deprecated\nExpect the following removals:\n* a')).toEqual(['deprecated', 'deprecated']);
  });

  test('a list item can be a label, for the items under it', () => {
    expect(read('## 1.0\n* 2 features:\n  * Boil\n  * Pour\n* bugfixes\n  * Drip\n* Tidy up')).toEqual([
      '1.0',
      'added: Boil',
      'added: Pour',
      'fixed: Drip',
      'changed: Tidy up',
    ]);
  });

  test('a sub-heading is the group, above or below the label', () => {
    const text = '## 1.0\n### Bugfixes\n#### acme.security\n- a\n### Spout\n#### Removed\n- b';
    expect(read(text)).toEqual(['1.0', 'fixed <acme.security>: a', 'removed <Spout>: b']);
  });

  test('Major Changes are breaking in a changesets file', () => {
    expect(kindsIn('### Major Changes\n- a\n### Patch Changes\n- b')).toEqual(['breaking', 'changed']);
    expect(kindsIn('### Major Changes\n- 1a2b3c4: Boil')).toEqual(['breaking']);
  });

  test('prose is a note, unless it is what its section says', () => {
    expect(kindsIn('A quiet release.\n\n### Added\n\nThese are new:\n\n- a')).toEqual(['note', 'note', 'added']);
    expect(kindsIn('### Breaking Changes\n\nThe lid is gone.\n\n### Removed\n\nNone.')).toEqual(['breaking', 'note']);
    expect(kindsIn('Breaking changes:\n* a\n\nThanks to all who helped.')).toEqual(['breaking', 'note']);
  });

  test('reads a table of changes row by row', () => {
    const text =
      '## 1.0\n| Commit | Type | Description |\n| -- | -- | -- |\n| abc | fix | Stop drips |\n| def | feat | Boil |';
    expect(read(text)).toEqual(['1.0', 'fixed: fix: Stop drips (abc)', 'added: feat: Boil (def)']);
  });
});

describe('entry markers', () => {
  test.each([
    ['[BUGFIX] Stop drips.', 'fixed'],
    ['[CHANGE] Boil sooner.', 'changed'],
    ['[spout] [FEATURE] Pour.', 'added'],
    ['#12: Fix: stop drips.', 'fixed'],
    ['**Breaking:** Lose the lid.', 'breaking'],
    ['Lose the lid (**breaking**)', 'breaking'],
    ['feat!: lose the lid', 'breaking'],
    ['feat(lid)!: lose it', 'breaking'],
    ['feat(lid): add one', 'added'],
    ['NOTE: This is a breaking change for owners of lids.', 'breaking'],
    ['**BACKWARD INCOMPATIBLE** Lose the lid.', 'breaking'],
    ['bug #12 [Spout] Stop drips', 'fixed'],
    ['fix(spout) stop drips', 'fixed'],
    ['DEPRECATED The lid.', 'deprecated'],
    ['💥 Lose the lid.', 'breaking'],
    ['BC Break: Lose the lid.', 'breaking'],
    ['*Breaking* Lose the lid.', 'breaking'],
    ['Spout: *breaking :warning:* Lose the lid.', 'breaking'],
    ['Lose the lid (breaking change, see #12)', 'breaking'],
    ['Lose the lid. This change is not backwards compatible.', 'breaking'],
    ['KET-12 fix: stop drips', 'fixed'],
    ['[BUGFIX beta] Stop drips.', 'fixed'],
    ['**New Action:** `kettle_boil`', 'added'],
    ['Keep the lid from *breaking* off.', 'changed'],
    ['Fix the lid.', 'changed'],
    ['This is not a breaking change.', 'changed'],
    ['NON-BREAKING: A new lid.', 'changed'],
    ['We mark a change as `BREAKING CHANGE` when in doubt.', 'changed'],
  ])('%s is %s', (entry, kind) => {
    expect(kindsIn(`- ${entry}`)).toEqual([kind]);
  });

  test.each([
    ['Bugfixes', '**Security Fix** - Hide the password.', 'security'],
    ['Fixed', 'Security: hide the password.', 'security'],
    ['Features', 'feat!: lose the lid', 'breaking'],
    ['Features', '**deprecated:** add a message', 'added'],
    ['Minor Changes', 'security - add the `mode` option.', 'changed'],
    ['Breaking Changes', '[BUGFIX] Refuse cold water.', 'breaking'],
  ])('under %s, %s is %s', (label, entry, kind) => {
    expect(kindsIn(`### ${label}\n- ${entry}`)).toEqual([kind]);
  });
});
