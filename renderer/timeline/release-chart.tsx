import './release-chart.css';
import { useMemo, useRef, useState, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react';
import type { VersionSummary } from '../../engine/api.ts';
import { RISKY_KINDS } from '../../parsers/kinds.ts';
import { compareVersions } from '../../parsers/version-order.ts';
import { countOfKind, countOfEntries } from '../../parsers/wording.ts';
import { kindsIn, totalOf } from '../controls/kind.tsx';
import { useSize } from '../controls/use-size.ts';
import { BASELINE, ChartBars, ChartKey } from './chart-bars.tsx';
import { layOut, nearestBar, type Bar } from './chart-layout.ts';

interface ReleaseChartProps {
  /** Newest first. */
  versions: readonly VersionSummary[];
  /** A range to show as chosen. */
  range?: { from: string; to: string };
  onPick: (version: string) => void;
  /** `from` is the older version. */
  onRange: (from: string, to: string) => void;
}

/** Indexes of bars: the one pointed at, and where the drag started. */
interface Cursor {
  at: number;
  start?: number;
}

const SIDE_MARGIN = 6;
const KEY_STEPS: ReadonlyMap<string, number> = new Map([
  ['ArrowLeft', -1],
  ['ArrowRight', 1],
  ['PageDown', -10],
  ['PageUp', 10],
  ['Home', -Infinity],
  ['End', Infinity],
]);

/** Releases along time. A click or Enter picks one; a drag, or Shift with the arrows, picks a range. */
export function ReleaseChart({ versions, range, onPick, onRange }: ReleaseChartProps): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const width = useSize(box, 'offsetWidth');
  const layout = useMemo(() => layOut(versions, SIDE_MARGIN, width - SIDE_MARGIN), [versions, width]);
  const { bars } = layout;
  const [cursor, setCursor] = useState<Cursor>();
  const [byKeyboard, setByKeyboard] = useState(false);
  const pointedAt = cursor && bars[cursor.at];
  const dragged = cursor && spanOf(bars, cursor);
  const span = dragged ?? (range && spanOf(bars, { at: indexOf(bars, range.to), start: indexOf(bars, range.from) }));
  const caption = dragged
    ? `Compare ${dragged[0].release.version} to ${dragged[1].release.version}`
    : pointedAt && describe(pointedAt.release);

  const barAt = (event: PointerEvent): number =>
    nearestBar(bars, event.clientX - event.currentTarget.getBoundingClientRect().left);

  function choose(): void {
    if (dragged) onRange(dragged[0].release.version, dragged[1].release.version);
    else if (pointedAt) onPick(pointedAt.release.version);
    setCursor(cursor && { at: cursor.at });
  }

  function onPointerDown(event: PointerEvent): void {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    setCursor({ at: barAt(event), start: barAt(event) });
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = KEY_STEPS.get(event.key);
    const at = cursor?.at ?? bars.length - 1;
    if (event.altKey || event.metaKey) return;
    if (step !== undefined) {
      const next = Math.max(0, Math.min(bars.length - 1, at + step));
      setCursor({ at: next, start: event.shiftKey ? (cursor?.start ?? at) : undefined });
    } else if (event.key === 'Enter') choose();
    else if (event.key === 'Escape') setCursor({ at });
    else return;
    event.preventDefault();
  }

  return (
    <div className="release-chart">
      <div className="chart-caption count">
        <span className="ellipsis spacer">
          {caption && <strong>{caption}</strong>}
          {byKeyboard && ' · arrows move, Shift extends, Enter opens'}
          {!caption && !byKeyboard && 'Drag across releases to compare them'}
        </span>
        {!caption && <ChartKey />}
      </div>
      <div
        ref={box}
        role="slider"
        tabIndex={0}
        aria-label="Releases. Shift with the arrows chooses a range, and Enter opens it"
        aria-valuemax={bars.length - 1}
        aria-valuenow={cursor?.at ?? bars.length - 1}
        aria-valuetext={caption}
        onPointerDown={onPointerDown}
        onPointerMove={(event) => setCursor({ at: barAt(event), start: event.buttons ? cursor?.start : undefined })}
        onPointerUp={() => cursor?.start !== undefined && choose()}
        onPointerLeave={() => setCursor(undefined)}
        onKeyDown={onKeyDown}
        onFocus={({ target }) => {
          setByKeyboard(target.matches(':focus-visible'));
          setCursor((current) => current ?? { at: bars.length - 1 });
        }}
        onBlur={() => {
          setByKeyboard(false);
          setCursor(undefined);
        }}
      >
        <svg width="100%" height={BASELINE + 20} aria-hidden>
          {span && (
            <rect
              className="chart-span"
              x={Math.min(span[0].x, span[1].x)}
              width={Math.abs(span[1].x - span[0].x)}
              height={BASELINE}
            />
          )}
          {pointedAt && <rect className="chart-cursor" x={pointedAt.x - 5} width={10} height={BASELINE} rx={2} />}
          {width > 0 && <ChartBars layout={layout} width={width} />}
        </svg>
      </div>
    </div>
  );
}

/** A version with no notes has no bar, and gets the last one before it, or else the first. */
function indexOf(bars: readonly Bar[], version: string): number {
  const exact = bars.findIndex(({ release }) => release.version === version);
  return exact >= 0
    ? exact
    : Math.max(
        0,
        bars.findLastIndex(({ release }) => compareVersions(release.version, version) <= 0),
      );
}

/** The older and the newer end. */
function spanOf(bars: readonly Bar[], { at, start = at }: Cursor): [Bar, Bar] | undefined {
  const [older, newer] = [bars[Math.min(at, start)], bars[Math.max(at, start)]];
  return older && newer && older !== newer ? [older, newer] : undefined;
}

function describe({ version, date, counts, hinted }: VersionSummary): string {
  const risks = kindsIn(counts, RISKY_KINDS).map((kind) => countOfKind(counts, kind));
  const guesses = kindsIn(hinted).map((kind) => `${countOfKind(hinted, kind)}?`);
  return [version, date, countOfEntries(totalOf(counts)), ...risks, ...guesses].filter(Boolean).join(' · ');
}
