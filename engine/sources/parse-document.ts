import { parseChangelog } from '../../parsers/changelog/parse.ts';
import { UNRELEASED, type Changelog } from '../../parsers/model.ts';
import type { SourceDocument } from './snapshot.ts';

const parsed = new WeakMap<SourceDocument, Changelog>();

/**
 * A document is parsed once: loading parses it to learn whether it is needed, and joining takes that result.
 * `config` is the `changelogs/config.yaml` of the same tree.
 */
export function parseDocument(document: SourceDocument, config: SourceDocument | undefined): Changelog {
  let changelog = parsed.get(document);
  if (!changelog) {
    const version = document.version ?? (document.role === 'fragment' ? UNRELEASED : undefined);
    changelog = parseChangelog(document.text, { file: document.path, version, config: config?.text });
    parsed.set(document, changelog);
  }
  return changelog;
}
