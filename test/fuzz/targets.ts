/** What the fuzzer can be aimed at. To add a parser, add a row to `TARGETS`. */

import { markupOf } from '../../parsers/changelog/markup.ts';
import { parseChangelog } from '../../parsers/changelog/parse.ts';
import { toRichText } from '../../parsers/rich-text/rich-text.ts';
import { PROJECT_TARGETS } from './project-targets.ts';
import type { Vocabulary } from './inputs.ts';

export interface Target extends Vocabulary {
  run(input: string): void;
  /** A `RelnotesError` is a proper answer to bad input. */
  mayRefuse?: boolean;
}

/** Tokens are written with `¦` between them. */
const tokens = (...groups: string[]) => groups.flatMap((group) => group.split('¦'));

const WORDING =
  '1.2.3¦v2.0.0b1¦1.¦.¦-¦(¦)¦:¦,¦2024-03-02¦March 2, 2024¦01/02/2024¦Unreleased¦Version ¦BREAKING¦Bug fixes:¦' +
  '[BUGFIX]¦feat!:¦deprecated ¦removed in ¦requires ¦>= ¦default ¦kettle_pot - ¦https://example.org/¦#12¦- ¦* ¦1. ¦  - ';

const MARKDOWN: Vocabulary = {
  samples: [
    '# Changelog\n\n## [1.1.0] - 2024-03-02\n\n### Added\n\n- Boil `water` **fast** ([#4](https://example.org/issues/4))\n' +
      '  - and _keep_ it warm\n\n  ```sh\n  kettle on\n  ```\n\n<!-- later -->\nBUG FIXES:\n* a\\_b <code>c</code> &amp; [d][]\n\n' +
      '1.0.0 / 2023-01-01\n===\n\n| Type | Description |\n| -- | -- |\n| fix | Spout |\n\n> Note\n\n[1.1.0]: https://example.org\n',
    '---\ntitle: x\n---\n# Kettle 3.0 Upgrade Guide\n\nRead this.\n\n## Resource: `kettle_pot`\n\n### `lid` is removed\n\nUse `cap`.\n',
  ],
  tokens: tokens(WORDING, '#¦## ¦`¦``¦```¦~~~¦~~¦[¦]¦](¦![¦]: ¦*¦**¦_¦\\¦<¦>¦> ¦<a ¦<!--¦-->¦&¦|¦| -- ¦===¦---¦<h2>'),
};

const RST: Vocabulary = {
  samples: [
    '======\nKettle\n======\n\n.. contents::\n\nv1.1.0\n======\n\n| Release Date: 2024-03-02\n\nBugfixes\n--------\n\nacme.pot\n~~~~~~~~\n\n' +
      '- pot - Boil ``water`` *fast* (`#4 <https://example.org/4>`_, :issue:`5`)::\n\n    kettle on\n\n.. note:: Hot_.\n\n' +
      '+---+---+\n| a | b |\n+---+---+\n\n.. _hot: https://example.org\n',
    'Kettle 3 Porting Guide\n======================\n\nLids\n----\n\nUse caps.\n\n.. code-block:: yaml\n\n   cap: true\n',
  ],
  tokens: tokens(WORDING, '`¦``¦`_¦_¦*¦**¦\\¦:ref:¦ <¦>¦::¦.. ¦.. _¦.. note::¦====¦----¦~~~~¦= =¦+--¦| ¦|'),
};

const TEXT: Vocabulary = {
  samples: [
    'Menu\n\nv1.1.0\n\nNew Plugins\n\nLookup\n\n  • pot - Boils\n    water.\n\n1.0.0 2023-01-01\nFix\n• Spout\nFooter',
  ],
  tokens: tokens(WORDING, '•¦Changes in ¦Add\n¦Footer¦kettle (1.0-1) stable; urgency=low'),
};

const YAML: Vocabulary = {
  samples: [
    "ancestor: 1.0.0\nreleases:\n  1.1.0:\n    release_date: '2024-03-02'\n    changes:\n      release_summary: |\n        Hot.\n" +
      '      bugfixes:\n      - pot - Boil ``water``\n        fast.\n      - "lid: fits"\n    modules:\n    - name: pot\n      description: C(Boils)\n',
    'minor_changes:\n  - &a pot - Boils.\n  - *a\nadd plugin.lookup:\n  - {name: lid, description: Fits}\n',
  ],
  tokens: tokens(WORDING, '"¦\'¦: ¦[¦]¦{¦}¦&a ¦*a¦|¦>¦? ¦!x ¦---¦<<: ¦C(¦releases:¦bugfixes:¦\\'),
};

function readChangelog(input: string) {
  for (const options of [{}, { version: '1.0.0' }]) {
    const { versions, format } = parseChangelog(input, options);
    const entries = versions.flatMap(({ sections }) => sections.flatMap((section) => section.entries));
    for (const entry of entries.slice(0, 20)) markupOf(entry, format);
    if (new Set(entries.map(({ id }) => id)).size < entries.length) throw new Error('Two entries have one id.');
  }
}

export const TARGETS: ReadonlyMap<string, Target> = new Map(
  Object.entries<Target>({
    markdown: { ...MARKDOWN, run: readChangelog },
    rst: { ...RST, run: readChangelog },
    text: { ...TEXT, run: readChangelog },
    yaml: { ...YAML, run: readChangelog },
    ...PROJECT_TARGETS,
    'rich-markdown': { ...MARKDOWN, run: (text) => toRichText({ format: 'markdown', text }) },
    'rich-rst': { ...RST, run: (text) => toRichText({ format: 'rst', text }) },
  }),
);
