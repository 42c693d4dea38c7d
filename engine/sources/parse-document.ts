import { parseChangelog } from '../../parsers/changelog/parse.ts';
import { UNRELEASED, type Changelog } from '../../parsers/model.ts';
import { cached } from '../../parsers/remember.ts';
import { kindOfFile } from './file-names.ts';
import type { SourceDocument } from './snapshot.ts';

const parsed = new WeakMap<SourceDocument, Changelog>();

/**
 * A document is parsed once: loading parses it to learn whether it is needed, and joining takes that result.
 * `config` is the `changelogs/config.yaml` of the same tree.
 */
export function parseDocument(document: SourceDocument, config: SourceDocument | undefined): Changelog {
  return cached(parsed, document, () => {
    const version = document.version ?? (document.role === 'fragment' ? UNRELEASED : undefined);
    const defaultKind = document.role === 'changelog' ? kindOfFile(document.path) : undefined;
    return parseChangelog(document.text, { file: document.path, defaultKind, version, config: config?.text });
  });
}
