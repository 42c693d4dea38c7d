import path from 'node:path';
import { expect, test } from 'vitest';
import { diffHistory } from '../../engine/history/diff.ts';
import type { History } from '../../engine/history/history.ts';
import { corpusPath } from '../support/corpus.ts';
import { tempFolder } from '../support/folders.ts';
import { git } from '../support/git.ts';
import { openLocal } from '../support/local-sources.ts';

function minimumsForAll(history: History, from: string, to: string) {
  const general = diffHistory(history, from, to).requirements.filter(({ subjects }) => !subjects);
  return Object.fromEntries(general.map(({ name, minimum }) => [name, minimum]));
}

test("community.general's targets need an older Python than its controller", async () => {
  const folder = tempFolder();
  git(folder, ['clone', corpusPath('community.general.bundle'), 'clone']);
  const { history } = await openLocal(path.join(folder, 'clone'));
  expect(minimumsForAll(history, '8.6.11', '12.4.0')).toEqual({
    'ansible-core': '2.17',
    'python on targets': '3.7',
    'python on the controller': '3.10',
  });
  expect(minimumsForAll(history, '12.0.0', '12.4.0')).toEqual({});
});

test('the Ansible package needs the ansible-core that it ships, not that of one collection', async () => {
  const { history } = await openLocal(corpusPath('ansible-package'));
  expect(minimumsForAll(history, '12.0.0', '13.0.0')).toEqual({
    'ansible-core': '2.20.0',
    'python on targets': '3.9',
    'python on the controller': '3.12',
  });
  expect(minimumsForAll(history, '10.7.0', '11.0.0')).toEqual({
    'ansible-core': '2.18.0',
    'python on targets': '3.8',
    'python on the controller': '3.11',
  });
});

test("amazon.aws's minimums hold for the whole collection", async () => {
  const { history } = await openLocal(corpusPath('collections/ansible_collections/amazon/aws'));
  const expected = { 'ansible-core': '2.17', boto3: '1.34.0', botocore: '1.34.0', python: '3.8' };
  expect(minimumsForAll(history, '9.5.2', '10.2.0')).toEqual(expected);
  expect(diffHistory(history, '9.5.2', '10.2.0').requirements).toHaveLength(4);
  expect(minimumsForAll(history, '8.0.0', '9.0.0')).toEqual({ boto3: '1.28.0', botocore: '1.31.0' });
});
