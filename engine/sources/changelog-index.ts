/** The bookkeeping in an Ansible collection's `changelogs/` folder, as opposed to its notes. */

import { parseYaml, yamlAt, YamlError, yamlItems, yamlPairs, yamlText } from '../../parsers/yaml-tree.ts';
import type { YamlNode } from '../../parsers/yaml-tree.ts';
import type { Release } from './snapshot.ts';

export interface ChangelogIndex {
  ancestor?: string;
  releases: Release[];
  /** The file names of fragments that a release has taken in. */
  released: ReadonlySet<string>;
}

export interface ChangelogConfig {
  fragmentsFolder: string;
  /** Whether it renames or adds sections, so that the notes cannot be read without it. */
  hasSections: boolean;
  /** Whether it has the changelog written in several formats. */
  hasRenderings: boolean;
}

/** Undefined for text that is not a `changelog.yaml`. */
export function parseChangelogIndex(text: string): ChangelogIndex | undefined {
  const root = rootOf(text);
  if (!yamlAt(root, 'releases')) return undefined;
  const releases = yamlPairs(yamlAt(root, 'releases')).filter(({ key }) => /^v?\d/.test(key));
  const fragments = releases.flatMap(({ value }) => yamlItems(yamlAt(value, 'fragments')));
  return {
    ancestor: yamlText(root, 'ancestor'),
    releases: releases.map(({ key, value }) => ({
      version: key.replace(/^v/, ''),
      date: /^\d{4}-\d\d-\d\d/.exec(yamlText(value, 'release_date') ?? '')?.[0] ?? null,
    })),
    released: new Set(fragments.flatMap((fragment) => yamlText(fragment) ?? [])),
  };
}

export function parseChangelogConfig(text: string): ChangelogConfig {
  const root = rootOf(text);
  const folder = yamlText(root, 'notesdir') ?? yamlText(root, 'notes_dir') ?? '';
  const namesSections = ({ key }: { key: string }): boolean => /section|^prelude/.test(key);
  return {
    fragmentsFolder: /^\w[\w.-]*$/.test(folder) ? folder : 'fragments',
    hasSections: yamlPairs(root).some(namesSections),
    hasRenderings: ['output_formats', 'output'].some((key) => yamlItems(yamlAt(root, key)).length > 1),
  };
}

/** Broken YAML is for the changelog parser to warn about, with its line. */
function rootOf(text: string): YamlNode | undefined {
  try {
    return parseYaml(text)[0];
  } catch (error) {
    if (error instanceof YamlError) return undefined;
    throw error;
  }
}
