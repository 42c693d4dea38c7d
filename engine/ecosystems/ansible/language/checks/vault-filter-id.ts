import { hitIn, type LanguageCheck } from '../check.ts';

export const vaultFilterId: LanguageCheck = {
  id: 'vault-filter-id',
  version: '2.20.0',
  effect: 'fails',
  topic: 'Removed Features',
  notes: /\bvaultid\b/,
  text: 'The filters `vault` and `unvault` no longer take `vaultid`.',
  because: 'passes vaultid',
  advice: 'Write `vault_id`.',
  witness: {
    broken: `- debug: {msg: "{{ 'a' | vault('b', vaultid='c') | length }}"}`,
    fixed: `- debug: {msg: "{{ 'a' | vault('b') | length }}"}`,
    says: "unexpected keyword argument 'vaultid'",
  },
  find: ({ find }) =>
    find('filter', 'vault', 'unvault').flatMap(({ node, code }) =>
      node.operands
        .filter((each) => each.type === 'keyword' && each.name === 'vaultid')
        .map((each) => hitIn(code, each, 'vaultid')),
    ),
};
