/** Which package a source is about, and which guide a document is, going only by what they say of themselves. */

import { galaxyPackage } from '../../parsers/galaxy-address.ts';
import { groupBy } from '../../parsers/grouping.ts';
import type { Changelog } from '../../parsers/model.ts';
import { debianPackage } from '../sources/new-snapshot.ts';
import { isPublicRegistry, registryPackage } from '../sources/remote/terraform/package-address.ts';
import type { Origin, Snapshot, SourceDocument } from '../sources/snapshot.ts';

const OPENING_LENGTH = 20_000;
const MIN_OWN_LINKS = 5;
const TITLE = /^(?:# )?([\w. \\-]+?)(?: "[^"\n]*")?(?: Ansible)?(?: Collection)? Release Notes\r?$/im;
const ANTSIBULL = /^(?:\.\. contents::|\*\*Topics\*\*|(?:#+ )?(?:Release Summary|Minor Changes|Bugfixes)\r?$)/m;
const PULL_REQUEST = /\bgithub\.com\/([\w-]+\/[\w.-]+)\/(?:pull|issues)\/\d/g;
const PROVIDER_REPOSITORY = /^(?!terraform-providers\/)([\w-]+)\/terraform-provider-([\w-]+)$/;
const MODULE_REPOSITORY = /^([\w-]+)\/terraform-(aws|google|azurerm|kubernetes|oci|alicloud|ibm)-([\w-]+)$/;
const GUIDE_TITLE = /^(.+?) v?\d[\w.]* (?:porting|upgrade|migration) guide$/;
const GENERIC_WORDS =
  /\b(?:the|version|release|major|from|to|api|sdk|cli|core|terraform|provider|module|v?\d[\w.]*)\b/g;

/**
 * `community.general`, `hashicorp/google`, `ansible` or a Debian package's name, in lower case. A registry's address
 * counts first, then a manifest, then the changelogs. Undefined where none says, or the changelogs disagree.
 */
export function packageIdentity({ upstream, documents }: Snapshot, origin?: Origin): string | undefined {
  const registered = registryName(origin?.address) ?? registryName(upstream);
  if (registered) return registered;
  const changelogs = documents.filter(({ role }) => role === 'changelog');
  const own = changelogs.filter(({ ref }) => ref === undefined);
  const names = new Set((own.length > 0 ? own : changelogs).flatMap((each) => nameIn(each) ?? []));
  return names.size === 1 ? [...names][0] : undefined;
}

/**
 * Whether notes with this identity cannot be those of the dependency `name`. Providers are compared by their type,
 * because mirrors and forks publish one provider under several namespaces. A module, which is also called by its git
 * address, need only have its name in `name`.
 */
export function isOtherPackage(identity: string | undefined, name: string): boolean {
  const comparable = (each: string): string =>
    each
      .toLowerCase()
      .replace(/^[^/]+\.[^/]+\//, '')
      .replace(/^[^/]+\/([^/]+)$/, 'provider/$1');
  const [, module] = /^[^/.]+\/([^/]+)\/[^/]+$/.exec(identity ?? '') ?? [];
  if (module) return !name.toLowerCase().includes(module);
  return identity !== undefined && comparable(identity) !== comparable(name);
}

/** `ansible 13.0.0 guide` for "Ansible 13 Porting Guide". Undefined for a title that names no product. */
export function guideIdentity({ title = '', guideFor }: Changelog): string | undefined {
  const product = GUIDE_TITLE.exec(title.toLowerCase())?.[1]?.replace(/ version$/, '');
  const isNamed = product !== undefined && /[a-z]/.test(product.replace(GENERIC_WORDS, ''));
  return isNamed && guideFor ? `${product} ${guideFor} guide` : undefined;
}

function registryName(address: string = ''): string | undefined {
  const published = registryPackage(address);
  if (published) return isPublicRegistry(published.host) ? published.name : `${published.host}/${published.name}`;
  return galaxyPackage(address).name.toLowerCase() || undefined;
}

function nameIn(document: SourceDocument): string | undefined {
  const { text } = document;
  const opening = text.slice(0, OPENING_LENGTH);
  return debianPackage([document]) ?? antsibullName(opening, text) ?? terraformName(opening);
}

/** A title is free text: "Community SAP" heads community.sap_libs, and "Docker Community" community.docker. */
function antsibullName(opening: string, text: string): string | undefined {
  const title = TITLE.exec(opening.slice(0, 300))?.[1]?.replaceAll('\\', '').toLowerCase();
  if (title === undefined) return undefined;
  const product = /^(ansible(?:-core)?) \d[\d.]*$/.exec(title)?.[1];
  if (product) return product;
  const [, namespace, separator, name] = /^([a-z]\w*)([. ])([a-z]\w*)$/.exec(title) ?? [];
  if (!namespace || !ANTSIBULL.test(opening)) return undefined;
  const mentions = text.match(new RegExp(String.raw`(?<![\w.@])${namespace}\\?\.${name}[\w\\]*`, 'g')) ?? [];
  const named = new Set(mentions.map((mention) => mention.replaceAll('\\', '')));
  const collection = `${namespace}.${name}`;
  const isConfirmed = named.delete(collection) || separator === '.' || namespace === 'community';
  return isConfirmed && named.size === 0 ? collection : undefined;
}

/** A provider's or a module's entries link to its own pull requests. Any changelog may link to a few of another's. */
function terraformName(opening: string): string | undefined {
  const links = [...opening.matchAll(PULL_REQUEST)].map(([, repository = '']) => repository.toLowerCase());
  const usual = [...groupBy(links, (link) => [link]).values()].find(({ length }) => length >= links.length * 0.8);
  const [, namespace, system, name] = MODULE_REPOSITORY.exec(usual?.[0] ?? '') ?? [];
  if (name && (usual?.length ?? 0) >= MIN_OWN_LINKS) return `${namespace}/${name}/${system}`;
  const hasProviderHeadings = /^(?:FEATURES|ENHANCEMENTS|IMPROVEMENTS|BUG FIXES|NOTES|BREAKING CHANGES):/m.test(
    opening,
  );
  return hasProviderHeadings
    ? PROVIDER_REPOSITORY.exec(usual?.[0] ?? '')
        ?.slice(1)
        .join('/')
    : undefined;
}
