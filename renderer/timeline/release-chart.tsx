import './release-chart.css';
import { ZoomIn, ZoomOut } from 'lucide-react';
import {
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
} from 'react';
import type { DiffSummary, VersionSummary } from '../../engine/api.ts';
import { RISKY_KINDS } from '../../parsers/kinds.ts';
import { countOfKind, countOfEntries } from '../../parsers/wording.ts';
import { Button, IconButton } from '../controls/button.tsx';
import { kindsIn, totalOf } from '../controls/kind.tsx';
import { useSize } from '../controls/use-size.ts';
import { BASELINE, ChartBars, ChartKey, LABEL_HEIGHT } from './chart-bars.tsx';
import { barsBetween, barsOfDiff, layOut, nearestBar, rangeOf, type Bar } from './chart-layout.ts';
import { isZoomed, pan, reveal, WHOLE, zoomAround, zoomTo } from './chart-zoom.ts';

interface ReleaseChartProps {
  /** Newest first. */
  versions: readonly VersionSummary[];
  /** A range to show as chosen. */
  range?: DiffSummary;
  onPick: (version: string) => void;
  /** `from` is the older version. */
  onRange: (from: string, to: string) => void;
}

/** Indexes of bars: the one pointed at, and where the drag started. */
interface Cursor {
  at: number;
  start?: number;
  /** The drag zooms, and does not compare. */
  zooms?: boolean;
}

const SIDE_MARGIN = 6;
const BAR_AREA = { y: LABEL_HEIGHT, height: BASELINE - LABEL_HEIGHT };
/** With fewer releases, each is easy to hit, and the zoom buttons are left out. */
const CROWDED = 20;
const WHEEL_PIXELS_TO_DOUBLE = 200;
const KEY_STEPS: ReadonlyMap<string, number> = new Map([
  ['ArrowLeft', -1],
  ['ArrowRight', 1],
  ['Home', -Infinity],
  ['End', Infinity],
]);

/** Releases along time. A click or Enter picks one; a drag, or Shift with the arrows, picks a range. */
export function ReleaseChart({ versions, range, onPick, onRange }: ReleaseChartProps): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const width = useSize(box, 'offsetWidth');
  const [zoom, setZoom] = useState(WHOLE);
  const layout = useMemo(() => layOut(versions, SIDE_MARGIN, width - SIDE_MARGIN, zoom), [versions, width, zoom]);
  const { bars, visible, milestones } = layout;
  const [cursor, setCursor] = useState<Cursor>();
  const [byKeyboard, setByKeyboard] = useState(false);
  const pointedAt = cursor && bars[cursor.at];
  const isDragging = cursor?.start !== undefined && cursor.start !== cursor.at;
  const dragged = isDragging ? barsBetween(bars, cursor.at, cursor.start ?? 0) : undefined;
  const [from, to] = [dragged?.[0]?.release.version, dragged?.at(-1)?.release.version];
  const chosen = dragged ?? (range && bars.length > 0 ? barsOfDiff(bars, range) : undefined);
  const band = chosen && rangeOf(chosen.map(({ x }) => x));
  const caption = dragged
    ? `${cursor?.zooms ? 'Zoom in on' : 'Compare'} ${from} to ${to}`
    : pointedAt && describe(pointedAt.release);
  const newestInView = Math.max(
    0,
    bars.findLastIndex((bar) => bar === visible.at(-1)),
  );

  function indexAt({ clientX, clientY, currentTarget }: PointerEvent): number {
    const { left, top } = currentTarget.getBoundingClientRect();
    const candidates = clientY - top < LABEL_HEIGHT ? milestones.map(({ bar }) => bar) : visible;
    const bar = nearestBar(candidates.length > 0 ? candidates : bars, clientX - left);
    return bar ? bars.indexOf(bar) : 0;
  }

  function zoomBy(factor: number, position?: number): void {
    // Most questions are about the newest releases, so those stay in view.
    const fixed = position ?? (zoom.end > 0.999 ? 1 : (zoom.start + zoom.end) / 2);
    setZoom((current) => zoomAround(current, factor, fixed, bars.length));
  }

  /** To the chosen range, if that is much closer. */
  function zoomIn(): void {
    const fitted = chosen && zoomTo(rangeOf(chosen.map(({ position }) => position)), bars.length);
    const isCloser = fitted && fitted.end - fitted.start < 0.9 * (zoom.end - zoom.start);
    if (fitted && (dragged || isCloser)) setZoom(fitted);
    else zoomBy(0.5, pointedAt?.position);
  }

  function choose(): void {
    if (dragged && cursor?.zooms) zoomIn();
    else if (from && to) onRange(from, to);
    else if (pointedAt) onPick(pointedAt.release.version);
    setCursor(cursor && { at: cursor.at });
  }

  function onPointerDown(event: PointerEvent): void {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    setCursor({ at: indexAt(event), start: indexAt(event), zooms: event.shiftKey });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.altKey || event.metaKey || event.ctrlKey) return;
    const at = cursor?.at ?? newestInView;
    const next = indexAfterKey(bars, at, event.key);
    if (next !== undefined) {
      setCursor({ at: next, start: event.shiftKey ? (cursor?.start ?? at) : undefined });
      setZoom(reveal(zoom, bars[next]?.position ?? 0));
    } else if (event.key === 'Enter') choose();
    else if (event.key === '+' || event.key === '=') zoomIn();
    else if (event.key === '-') zoomBy(2, pointedAt?.position);
    else if (event.key === 'Escape' && dragged) setCursor({ at });
    else if (event.key === 'Escape') setZoom(WHOLE);
    else return;
    event.preventDefault();
  }

  const onWheel = useEffectEvent((event: WheelEvent) => {
    event.preventDefault();
    const { deltaX, deltaY, shiftKey, clientX } = event;
    const share =
      (clientX - (box.current?.getBoundingClientRect().left ?? 0) - SIDE_MARGIN) / (width - 2 * SIDE_MARGIN);
    if (shiftKey || Math.abs(deltaX) > Math.abs(deltaY)) setZoom((current) => pan(current, (deltaX || deltaY) / width));
    else zoomBy(2 ** (deltaY / WHEEL_PIXELS_TO_DOUBLE), zoom.start + share * (zoom.end - zoom.start));
  });
  // React's own wheel listener is passive, so a pinch would zoom the whole page.
  useEffect(() => {
    const listening = new AbortController();
    box.current?.addEventListener('wheel', (event) => onWheel(event), { passive: false, signal: listening.signal });
    return () => listening.abort();
  }, []);

  const isCrowded = bars.length >= CROWDED;
  return (
    <div className="release-chart">
      <div className="chart-caption count">
        <span className="ellipsis spacer">
          {caption && <strong>{caption}</strong>}
          {byKeyboard && ' · arrows move, Shift extends, + and − zoom, Enter opens'}
          {!caption && !byKeyboard && `Drag across releases to compare them${isCrowded ? ', or scroll to zoom' : ''}`}
        </span>
        {!caption && <ChartKey />}
        {(isCrowded || isZoomed(zoom)) && (
          <span className="chart-zoom">
            {isZoomed(zoom) && (
              <Button look="quiet" onClick={() => setZoom(WHOLE)}>
                Show all releases
              </Button>
            )}
            <IconButton icon={ZoomOut} label="Zoom out" disabled={!isZoomed(zoom)} onClick={() => zoomBy(2)} />
            <IconButton icon={ZoomIn} label="Zoom in" onClick={zoomIn} />
          </span>
        )}
      </div>
      <div
        ref={box}
        role="slider"
        tabIndex={0}
        aria-label="Releases. Shift with the arrows chooses a range, plus and minus zoom, and Enter opens"
        aria-valuemax={bars.length - 1}
        aria-valuenow={cursor?.at ?? newestInView}
        aria-valuetext={caption}
        onPointerDown={onPointerDown}
        onPointerMove={(event) => setCursor({ ...(event.buttons ? cursor : {}), at: indexAt(event) })}
        onPointerUp={() => cursor?.start !== undefined && choose()}
        onPointerLeave={() => setCursor(undefined)}
        onKeyDown={onKeyDown}
        onFocus={({ target }) => {
          setByKeyboard(target.matches(':focus-visible'));
          setCursor((current) => current ?? { at: newestInView });
        }}
        onBlur={() => {
          setByKeyboard(false);
          setCursor(undefined);
        }}
      >
        <svg width="100%" height={BASELINE + 20} aria-hidden>
          {band && <rect className="chart-span" x={band[0]} width={band[1] - band[0]} {...BAR_AREA} />}
          {pointedAt && <rect className="chart-cursor" x={pointedAt.x - 5} width={10} rx={2} {...BAR_AREA} />}
          {width > 0 && <ChartBars layout={layout} width={width} chosen={chosen} />}
        </svg>
      </div>
    </div>
  );
}

/** PageUp and PageDown go from major to major. */
function indexAfterKey(bars: readonly Bar[], at: number, key: string): number | undefined {
  const last = bars.length - 1;
  if (key === 'PageUp') return bars.findIndex(({ isMajor }, index) => (isMajor && index > at) || index === last);
  if (key === 'PageDown') return bars.findLastIndex(({ isMajor }, index) => (isMajor && index < at) || index === 0);
  const step = KEY_STEPS.get(key);
  return step && Math.max(0, Math.min(last, at + step));
}

function describe({ version, date, counts, hinted }: VersionSummary): string {
  const risks = kindsIn(counts, RISKY_KINDS).map((kind) => countOfKind(counts, kind));
  const guesses = kindsIn(hinted).map((kind) => `${countOfKind(hinted, kind)}?`);
  return [version, date, countOfEntries(totalOf(counts)), ...risks, ...guesses].filter(Boolean).join(' · ');
}
