/** The interface of a provider or a module, whichever the files are. */

import type { PackageInterface } from '../../../../parsers/interface/model.ts';
import type { PackageFiles } from '../../../interface/reader.ts';
import { readManifest } from '../../../sources/manifest.ts';
import { moduleInterface, providerDocsInterface } from './from-files.ts';

export async function packageInterface({ name, tree }: PackageFiles): Promise<PackageInterface | undefined> {
  const listed = new Set((await tree.list('')).map((entry) => entry.name));
  if (listed.has('go.mod')) {
    const provider = (await readManifest(tree, (file) => listed.has(file)))?.name ?? name;
    const pages = await providerDocsInterface(tree, provider.replace(/.*terraform-provider-/, ''));
    if (pages) return pages;
  }
  const module = await moduleInterface(tree);
  // Any repository may keep the Terraform that deploys it in some folder.
  const isOffered = (await module?.subjects())?.some((each) => /^(?:$|modules\/)/.test(each.name));
  return isOffered ? module : undefined;
}
