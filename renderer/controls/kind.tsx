import './tag.css';
import {
  Bug,
  CircleMinus,
  Hourglass,
  Pencil,
  Plus,
  ShieldAlert,
  Star,
  TextAlignStart,
  Wrench,
  Zap,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { isRisky, KIND_LABELS, KINDS, RISKY_KINDS, type KindCounts } from '../../parsers/kinds.ts';
import type { Kind } from '../../parsers/model.ts';
import { countOfKind, formatNumber } from '../../parsers/wording.ts';
import { Icon } from './icon.tsx';

/** Each kind has a shape of its own, so that colour is never the only signal. */
const ICONS: Readonly<Record<Kind, LucideIcon>> = {
  breaking: Zap,
  removed: CircleMinus,
  security: ShieldAlert,
  deprecated: Hourglass,
  'known-issue': Bug,
  major: Star,
  added: Plus,
  changed: Pencil,
  fixed: Wrench,
  note: TextAlignStart,
};

export function kindsIn(counts: KindCounts, among: readonly Kind[] = KINDS): Kind[] {
  return among.filter((kind) => counts[kind]);
}

export function totalOf(counts: KindCounts, among: readonly Kind[] = KINDS): number {
  return among.reduce((sum, kind) => sum + (counts[kind] ?? 0), 0);
}

/** `named` is for an icon that has no label beside it. */
export function KindIcon({ kind, named }: { kind: Kind; named?: boolean }): ReactNode {
  const name = named && { role: 'img', 'aria-label': KIND_LABELS[kind], title: KIND_LABELS[kind] };
  return (
    <span className="kind-icon" data-tone={kind} {...name}>
      <Icon of={ICONS[kind]} />
    </span>
  );
}

/** A declared kind is a filled tag. A guess is a dashed outline that ends in a question mark. */
export function KindTag({ kind, guessed, phrase }: { kind: Kind; guessed?: boolean; phrase?: string }): ReactNode {
  return guessed ? (
    <span className="tag guessed" data-tone={kind} title="Guessed from the wording, not declared by the author">
      {KIND_LABELS[kind]}? {phrase && <q className="ellipsis">{phrase}</q>}
    </span>
  ) : (
    <span className="tag" data-tone={kind}>
      {KIND_LABELS[kind]}
    </span>
  );
}

/** Risky kinds stand out as tags, and the others follow in plain text. */
export function KindTotals({ counts, hinted = {} }: { counts: KindCounts; hinted?: KindCounts }): ReactNode {
  const guesses = kindsIn(hinted).map((kind) => countOfKind(hinted, kind));
  const others = kindsIn(counts).filter((kind) => !isRisky(kind));
  return (
    <>
      {kindsIn(counts, RISKY_KINDS).map((kind) => (
        <span key={kind} className="tag" data-tone={kind}>
          {countOfKind(counts, kind)}
        </span>
      ))}
      {guesses.length > 0 && (
        <span
          className="tag guessed"
          data-tone={kindsIn(hinted)[0]}
          title={`Guessed from the wording: ${guesses.join(', ')}`}
        >
          {guesses.length === 1 ? guesses[0] : `${formatNumber(totalOf(hinted))} risky`}?
        </span>
      )}
      {others.length > 0 && (
        <span className="count tally">{others.map((kind) => countOfKind(counts, kind)).join(' · ')}</span>
      )}
    </>
  );
}

/** Where there is room for no words: an icon for each risky kind that a release has. */
export function RiskIcons({ counts }: { counts: KindCounts }): ReactNode {
  return (
    <span className="risk-icons">
      {kindsIn(counts, RISKY_KINDS).map((kind) => (
        <KindIcon key={kind} kind={kind} named />
      ))}
    </span>
  );
}
