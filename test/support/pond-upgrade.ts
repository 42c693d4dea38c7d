/** A small project, and two installed versions of the collection that it uses. */

import { installCollections, pluginFile, POND_REQUIREMENT } from './impact.ts';

export const SECRET = 'hunter2';

export const POND_PROJECT = {
  ...POND_REQUIREMENT,
  'play.yml': `- hosts: all
  tasks:
    - acme.pond.pump: { rate: ${SECRET} }
    - acme.pond.pump:
        speed: ${SECRET}
`,
  'tasks/more.yml': `- acme.pond.pump: { colour: ${SECRET} }\n`,
};

/** `rate` goes with a note, and `speed` with none. `colour` is deprecated, and `depth` is not in use. */
export function pondVersions() {
  const pump = (options: object) => ({ 'plugins/modules/pump.py': pluginFile(options) });
  const old = installCollections('1.0.0', {
    'acme.pond': { files: pump({ flow: { aliases: ['rate'] }, speed: {}, colour: {}, depth: {} }) },
  });
  const changes = {
    removed_features: [
      'pump - the ``rate`` alias is removed. Use ``flow``.',
      'pump - the ``depth`` option is removed.',
    ],
    deprecated_features: ['pump - the ``colour`` option is deprecated.'],
  };
  const next = installCollections('2.0.0', { 'acme.pond': { changes, files: pump({ flow: {}, colour: {} }) } });
  return [old('acme.pond'), next('acme.pond')] as [string, string];
}
