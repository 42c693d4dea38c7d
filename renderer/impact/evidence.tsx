import { useState, type ReactNode } from 'react';
import type { Evidence } from '../../engine/api.ts';
import { evidenceWords, shortened } from '../../parsers/impact-wording.ts';
import { showSourceLines } from '../lines/source-lines.tsx';
import { RichText } from '../rich-text/rich-text.tsx';

const LONG_PASSAGE = 500;

/** `source` is the dependency's. Evidence from another package names its own. */
export function showEvidence(source: string | undefined, evidence: Evidence): (() => void) | undefined {
  const { source: from = source, file, line, endLine } = evidence;
  if (from === undefined || file === undefined || line === undefined) return undefined;
  return () => showSourceLines({ source: from, file, line, endLine: endLine ?? line });
}

export function EvidenceLabel({
  evidence,
  source,
  tabIndex,
}: {
  evidence: Evidence;
  source?: string;
  tabIndex?: number;
}): ReactNode {
  const show = showEvidence(source, evidence);
  return show ? (
    <button type="button" title="Show the source lines" tabIndex={tabIndex} onClick={show}>
      {evidenceWords(evidence)}
    </button>
  ) : (
    <span>{evidenceWords(evidence)}</span>
  );
}

/** A guide's topic can be pages long, and must not push the project's own lines out of sight. */
export function Passage({
  text,
  markup,
  tabIndex,
}: Pick<Evidence, 'text' | 'markup'> & { tabIndex?: number }): ReactNode {
  const [isOpened, setOpened] = useState(false);
  if (isOpened || text.length < LONG_PASSAGE) {
    return markup ? (
      <RichText markup={markup} fallback={text} />
    ) : (
      <p>
        <WithCode text={text} />
      </p>
    );
  }
  return (
    <p>
      {shortened(text, LONG_PASSAGE / 2)}{' '}
      <button type="button" className="link" tabIndex={tabIndex} onClick={() => setOpened(true)}>
        Read on
      </button>
    </p>
  );
}

/** Our own sentences have names in backticks. */
export function WithCode({ text }: { text: string }): ReactNode {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part));
}
