/** `.terraform/modules/modules.json`, in which `terraform init` lists the modules that it has installed. */

import { RelnotesError } from '../../errors.ts';
import { parseYaml, yamlAt, yamlItems, yamlText } from '../../yaml-tree.ts';

export interface DownloadedModule {
  /** The names of the calls, joined by dots. The download's folder has this name too. */
  key: string;
  source?: string;
  version?: string;
  folder: string;
}

/** Throws a `RelnotesError` for text that is no such list. */
export function readModuleManifest(text: string): DownloadedModule[] {
  const modules = yamlAt(parseYaml(text)[0], 'Modules');
  if (!modules) throw new RelnotesError('unreadable', 'It lists no modules.');
  return yamlItems(modules).map((module) => ({
    key: yamlText(module, 'Key') ?? '',
    source: yamlText(module, 'Source'),
    version: yamlText(module, 'Version'),
    folder: yamlText(module, 'Dir') ?? '',
  }));
}
