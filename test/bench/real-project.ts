/** Projects of real roles: those that the collections of Ansible 8.1.0 ship. */

import { cpSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { realAnsible } from '../support/real-tools.ts';

/** The peer would run a role's plugins and obey its settings, so only these are copied. */
const ROLE_FILE = /^[\w-]+\/(?:tasks|handlers|defaults|vars|meta|templates)\/.*\.(?:ya?ml|j2)$/;

/** About 100 files. */
export const FEW_ROLES = ['community.zabbix', 'community.proxysql'];
/** About 600 files, with uses of some twenty collections. */
export const MANY_ROLES = [
  ...FEW_ROLES,
  ...'community.mongodb community.sops dellemc.openmanage grafana.grafana netapp.ontap ovirt.ovirt'.split(' '),
  ...'sensu.sensu_go theforeman.foreman'.split(' '),
];

/** Repeats the roles under new names until there are at least `files` files. Gives the files' paths. */
export function writeRealProject(folder: string, collections: string[], files = 1) {
  const written: string[] = [];
  const roles = new Set<string>();
  for (let round = 0; written.length < files; round++) {
    for (const collection of collections) {
      if (round > 0 && written.length >= files) break;
      const source = path.join(realAnsible(8).collection(collection), 'roles');
      for (const listed of readdirSync(source, { recursive: true, encoding: 'utf8' }).sort()) {
        const [name = '', ...inside] = listed.split(path.sep);
        if (!ROLE_FILE.test([name, ...inside].join('/'))) continue;
        const role = round === 0 ? name : `${name}_${round}`;
        roles.add(role);
        written.push(path.join(folder, 'roles', role, ...inside));
        cpSync(path.join(source, listed), written.at(-1)!);
      }
    }
  }
  const list = [...roles].map((role) => `    - ${role}\n`).join('');
  writeFileSync(path.join(folder, 'site.yml'), `- hosts: localhost\n  connection: local\n  roles:\n${list}`);
  return written;
}
