/** The settings in `ansible.cfg`, and the playbook keywords, that core has dropped or deprecated. */

import {
  mappingOf,
  readDocumentedFile,
  textOf,
  yamlMapping,
  type Mapping,
} from '../../../../parsers/interface/ansible/documentation.ts';
import { capitalized, sentences } from '../../../../parsers/wording.ts';
import { shownBy, type Change, type Collected, type Subject, type Upgrade } from '../../../impact/change.ts';
import { orUnchecked } from '../../../impact/files.ts';
import { lastStep } from '../../../impact/match/find-options.ts';
import { once, parsing, readListed } from '../../../interface/package.ts';
import { endsOf, type Release } from '../collection/releases.ts';

interface Setting {
  /** As notes call it: `COLLECTIONS_PATHS`. */
  option: string;
  /** Each as `section.key`. */
  names: string[];
  deprecations: Map<string, Mapping>;
}

const CONFIGURABLE = 'connection callback become cache inventory lookup shell strategy vars doc_fragments'.split(' ');

export async function settingEvidence(upgrade: Upgrade): Promise<Collected> {
  const subjects = upgrade.subjects.filter(({ type }) => type === 'setting');
  const { before, after, unchecked } = await endsOf(upgrade);
  if (!after || subjects.length === 0) return { changes: [] };
  const [old, next] = [before && settingFinder(before), settingFinder(after)];

  async function changesTo(subject: Subject): Promise<Change[]> {
    const { name = '' } = subject;
    const version = after?.version ?? '';
    const now = await next(name);
    const deprecation = now?.deprecations.get(name);
    const was = now ? undefined : await old?.(name);
    const setting = was ?? (deprecation && now);
    if (!setting) return [];
    // The option may live on under another name.
    const others = setting.names.filter((each) => each !== name);
    const kept = await Promise.all(others.map(async (each) => (await next(each))?.deprecations.has(each) === false));
    const successor = others[kept.indexOf(true)];
    const why = textOf((deprecation ?? was?.deprecations.get(name))?.why)?.trim();
    const advice = successor ? `Use ${written(successor)}.` : capitalized(sentences(why));
    const until = textOf(deprecation?.version);
    const text = was
      ? `ansible-core ${version} ignores ${written(name)} in ansible.cfg. ${advice}`
      : `${written(name)} is deprecated in ansible-core ${version}${until ? `, and is to be removed in ${until}` : ''}. ${advice}`;
    const words = [setting.option, lastStep(name)].filter((word) => word.includes('_'));
    const notes = upgrade.diff.entries.filter(({ entry }) => words.some((word) => entry.text.includes(word)));
    return [
      {
        subject,
        // Ansible refuses no setting, so one that is gone changes what a run does.
        action: was ? 'other' : 'deprecated',
        kind: was ? 'removed' : 'deprecated',
        keys: notes.map(({ entry }) => entry.id),
        replacements: successor ? [{ name: written(successor) }] : [],
        ...shownBy('routing', version, text.trim()),
      },
    ];
  }
  const read = async (): Promise<Change[]> => (await Promise.all(subjects.map(changesTo))).flat();
  return { changes: (await orUnchecked(read, "Core's settings could not be read.", unchecked)) ?? [], unchecked };
}

export async function keywordEvidence(upgrade: Upgrade): Promise<Collected> {
  const subjects = upgrade.subjects.filter(({ type }) => type === 'keyword');
  const { after, unchecked } = await endsOf(upgrade);
  if (!after || subjects.length === 0) return { changes: [] };
  const { layout, version } = after;
  const known = await orUnchecked(
    () => readListed(layout.tree, 'keyword_desc.yml'),
    "Core's keywords could not be read.",
    unchecked,
  );
  const changes = subjects
    .filter(({ name }) => known !== undefined && !known.includes(`\n${name}:`) && !known.startsWith(`${name}:`))
    .map((subject): Change => {
      const text = `${subject.name} is not a keyword in ansible-core ${version}.`;
      return {
        subject,
        action: 'removed',
        kind: 'removed',
        ...shownBy('plugin-list', version, text),
      };
    });
  return { changes, unchecked };
}

/** A plugin's file is parsed only where it has the key of a setting that `config/base.yml` lacks. */
function settingFinder({ layout: { tree, plugins } }: Release): (name: string) => Promise<Setting | undefined> {
  const base = once(async (file) => {
    const text = await readListed(tree, file);
    return settingsIn(parsing(file, () => yamlMapping(text)));
  });
  const texts = once(async () => {
    const files = (await Promise.all(CONFIGURABLE.map(async (type) => [...(await plugins(type)).values()]))).flat(2);
    return Promise.all(files.map(async (file) => ({ file, text: await readListed(tree, file) })));
  });
  const inPlugin = once(async (file) => {
    const text = (await texts()).find((each) => each.file === file)?.text ?? '';
    return parsing(file, () => {
      const read = readDocumentedFile(file, text, file.includes('doc_fragments'));
      return settingsIn(mappingOf(read.section('DOCUMENTATION')?.options) ?? {});
    });
  });
  return async (name) => {
    const found = (await base('config/base.yml')).filter(({ names }) => names.includes(name));
    const key = new RegExp(`key: *["']?${lastStep(name)}\\b`);
    for (const { file, text } of found.some((each) => !each.deprecations.has(name)) ? [] : await texts()) {
      if (key.test(text)) found.push(...(await inPlugin(file)).filter(({ names }) => names.includes(name)));
    }
    return found.find(({ deprecations }) => deprecations.has(name)) ?? found[0];
  };
}

function settingsIn(options: Mapping): Setting[] {
  return Object.entries(options).map(([option, value]) => {
    const { ini, deprecated } = mappingOf(value) ?? {};
    const entries = (Array.isArray(ini) ? ini : []).map(mappingOf).filter((each) => each !== undefined);
    const nameOf = ({ section, key }: Mapping): string => `${textOf(section)}.${textOf(key)}`;
    const deprecations = entries.flatMap((each): [string, Mapping][] => {
      const deprecation = mappingOf(each.deprecated ?? deprecated);
      return deprecation ? [[nameOf(each), deprecation]] : [];
    });
    return { option, names: entries.map(nameOf), deprecations: new Map(deprecations) };
  });
}

function written(name: string): string {
  return name.replace(/^(.*)\./, '[$1] ');
}
