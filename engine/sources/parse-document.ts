import { parseChangelog } from '../../parsers/changelog/parse.ts';
import { UNRELEASED, type Changelog } from '../../parsers/model.ts';
import { kindOfFile } from './file-names.ts';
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
    const defaultKind = document.role === 'changelog' ? kindOfFile(document.path) : undefined;
    changelog = parseChangelog(document.text, { file: document.path, defaultKind, version, config: config?.text });
    parsed.set(document, changelog);
  }
  return changelog;
}
