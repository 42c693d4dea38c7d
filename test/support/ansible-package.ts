/** A small Ansible package of our own making, in the releases 21.0.0 and 22.0.0. */

import { dump } from 'js-yaml';
import { tempFolder, type Files } from './folders.ts';
import { pluginFile } from './impact.ts';

const SHIPPED = {
  '21.0.0': { core: '2.31.0', collections: { 'acme.pond': '1.0.0', 'acme.well': '1.0.0', 'acme.moat': '3.0.0' } },
  '22.0.0': { core: '2.32.0', collections: { 'acme.pond': '2.0.0', 'acme.well': '1.0.0' } },
};
type Release = keyof typeof SHIPPED;

const heading = (title: string, mark: string) => `${title}\n${mark.repeat(title.length)}\n\n`;

export function coreFiles(version: string, root = 'ansible'): Files {
  const isOld = version.startsWith('2.31');
  const ini = (key: string, deprecated?: object) => ({ section: 'defaults', key, ...(deprecated && { deprecated }) });
  const files: Files = {
    'release.py': `__version__ = '${version}'\n`,
    'keyword_desc.yml': 'name: A label.\nwhen: A condition.\n',
    'config/base.yml': dump({
      FORKS: { ini: [ini('forks')] },
      PATHS: { ini: [ini('search_path'), ...(isOld ? [ini('search_paths')] : [])] },
      BANNER: { ini: [ini('banner', isOld ? undefined : { why: 'it is unused', version: '2.35' })] },
    }),
    'config/ansible_builtin_runtime.yml': dump({
      plugin_routing: {
        action: isOld
          ? {}
          : {
              include: { tombstone: { warning_text: 'Use include_tasks.' } },
              yum: { redirect: 'ansible.builtin.dnf' },
            },
      },
    }),
    'modules/copy.py': pluginFile({ src: {}, dest: {} }),
    'modules/dnf.py': pluginFile({ name: {} }),
    'modules/include_tasks.py': pluginFile({ file: {} }),
    'modules/user.py': pluginFile({ name: {}, ...(isOld && { colour: {} }) }),
    'modules/command.py': pluginFile({ free_form: {}, chdir: {} }),
    'plugins/action/command.py': '',
    'plugins/connection/ssh.py': pluginFile(
      isOld ? { scp: { ini: [{ section: 'ssh_connection', key: 'use_scp' }] } } : {},
    ),
    ...(isOld && { 'modules/_include.py': pluginFile({ free_form: {} }), 'modules/yum.py': pluginFile({ name: {} }) }),
  };
  return Object.fromEntries(Object.entries(files).map(([file, text]) => [`${root}/${file}`, text]));
}

/** A `site-packages` with that release. */
export function installedFiles(release: Release): Files {
  const { core, collections } = SHIPPED[release];
  const files: Files = {
    ...coreFiles(core),
    'ansible_collections/ansible_release.py': `ansible_version = '${release}'`,
  };
  for (const [full, version] of Object.entries(collections)) {
    const [namespace, name] = full.split('.');
    const root = `ansible_collections/${namespace}/${name}`;
    const isNew = version === '2.0.0';
    files[`${root}/MANIFEST.json`] = JSON.stringify({ collection_info: { namespace, name, version } });
    files[`${root}/plugins/modules/pump.py`] = pluginFile({ rate: {}, ...(!isNew && { fast: {} }) });
    files[`${root}/plugins/modules/user.py`] = pluginFile({ colour: {} });
    if (!isNew) files[`${root}/plugins/modules/bucket.py`] = pluginFile({});
    const modules = { bucket: { redirect: 'acme.well.bucket' }, bridge: { redirect: 'acme.moat.pump' } };
    files[`${root}/meta/runtime.yml`] = dump({ plugin_routing: { modules: isNew ? modules : {} } });
  }
  return files;
}

/** The changelog and guide of a major. With `lists`, the changelog says what the release ships. */
export function majorNotes(release: Release, lists = false): Files {
  const major = release.split('.')[0];
  const { core, collections } = SHIPPED[release];
  const shipped = Object.entries(collections).map(([name, version]) => `- ${name} (still version ${version})\n`);
  const contents = `${heading('Ansible-core', '-')}Ansible ${release} contains ansible-core version ${core}.\n\n${heading('Unchanged Collections', '-')}${shipped.join('')}\n`;
  const removed =
    `${heading('Removed Features (previously deprecated)', '-')}- The acme.moat collection has been removed.\n\n` +
    `${heading('Ansible-core', '~')}- user - remove the \`\`colour\`\` option.\n\n` +
    `${heading('acme.pond', '~')}- pump - the \`\`fast\`\` option has been removed.\n\n`;
  const changes = major === '22' ? removed : `${heading('Bugfixes', '-')}- A fix.\n`;
  const guide =
    `${heading('Ansible 22 Porting Guide', '=')}Ansible 22 is based on Ansible-core 2.32.\n\n${heading('Playbook', '=')}` +
    `${heading('Loops keep their order', '-')}A loop over a set now keeps the order of its items.\n\n` +
    `${heading('Networking', '=')}No notable changes\n\n${heading('Porting Guide for v22.0.0', '=')}${heading('Removed Features', '-')}` +
    `${heading('acme.pond', '^')}- pump - the \`\`fast\`\` option has been removed.\n`;
  return {
    [`CHANGELOG-v${major}.rst`]: `${heading(`Ansible ${major} Release Notes`, '=')}This changelog describes changes since Ansible ${Number(major) - 1}.0.0.\n\n${heading(`v${release}`, '=')}${lists ? contents : ''}${changes}`,
    ...(major === '22' && { 'porting_guide_22.rst': guide }),
  };
}

export function buildData() {
  const files: Files = {
    '22/collection-meta.yaml': dump({
      removed_collections: { 'acme.moat': { removal: { reason: 'considered-unmaintained' } } },
    }),
  };
  for (const release of ['21.0.0', '22.0.0'] as const) {
    const { core, collections } = SHIPPED[release];
    const fields = Object.entries({ _ansible_version: release, _ansible_core_version: core, ...collections });
    const own = {
      ...majorNotes(release),
      [`ansible-${release}.deps`]: fields.map((each) => each.join(': ')).join('\n'),
    };
    for (const [file, text] of Object.entries(own)) files[`${release.slice(0, 2)}/${file}`] = text;
  }
  return tempFolder(files);
}

/** Both releases as they are installed, and the build data. */
export function packageSources() {
  return [tempFolder(installedFiles('21.0.0')), tempFolder(installedFiles('22.0.0')), buildData()];
}

/** One task to a line, from line 3. */
export function playbook(...tasks: string[]): Files {
  return { 'site.yml': `- hosts: all\n  tasks:\n${tasks.map((task) => `    - ${task}\n`).join('')}`, 'more.yml': '[]' };
}
