import { describe, expect, it } from 'vitest';
import { impactOf } from '../../support/impact.ts';

const PLAY = '- hosts: all\n  tasks:\n    - ping:\n';

describe.each([`\`\`\`yaml\n${PLAY}\`\`\`\n`, `\`\`\`\n---\n${PLAY}\`\`\``, `~~~yml\n${PLAY}~~~\n`])(
  'a playbook that was pasted with its code fence: %j',
  (text) => {
    it('is listed as not checked', async () => {
      const report = await impactOf({ 'site.yml': text, 'other.yml': PLAY });
      expect(report).toMatchObject({ complete: false, unreadFiles: [{ file: 'site.yml' }] });
    });

    it.each(['ansible-core', 'acme.pond'])('is named where it hides the dependency %s', async (name) => {
      await expect(impactOf({ 'site.yml': text }, { to: { [name]: '2.19.0' } })).rejects.toThrow(
        /no dependency named .* site\.yml:\d+ was not checked\. Not valid YAML/,
      );
    });
  },
);
