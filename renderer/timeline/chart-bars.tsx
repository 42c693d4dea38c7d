import { memo, type ReactNode } from 'react';
import type { VersionSummary } from '../../engine/api.ts';
import { RISKY_KINDS } from '../../parsers/kinds.ts';
import { totalOf } from '../controls/kind.tsx';
import type { Bar, ChartLayout } from './chart-layout.ts';

export const BASELINE = 46;
const TALLEST = 36;
const SHORTEST = 3;

type Risk = 'breaking' | 'risky' | 'guessed' | 'plain';

function riskOf({ counts, hinted }: VersionSummary): Risk {
  if (counts.breaking || counts.removed) return 'breaking';
  if (totalOf(counts, RISKY_KINDS) > 0) return 'risky';
  return totalOf(hinted) > 0 ? 'guessed' : 'plain';
}

/** A bar's height follows its number of entries. A risky release has a shape on top as well as a colour. */
export const ChartBars = memo(function ChartBars({ layout, width }: { layout: ChartLayout; width: number }): ReactNode {
  const { bars, ticks } = layout;
  const largest = bars.reduce((most, { release }) => Math.max(most, totalOf(release.counts)), 1);
  const topOf = ({ release }: Bar): number =>
    BASELINE - SHORTEST - (TALLEST - SHORTEST) * Math.sqrt(totalOf(release.counts) / largest);
  const barWidth = Math.max(1, Math.min(4, Math.floor(width / bars.length / 2)));
  const scale = barWidth > 1 ? 1 : 0.7;
  return (
    <>
      <path
        className="chart-axis"
        d={`M0 ${BASELINE + 0.5}H${width}${ticks.map(({ x }) => `M${x} ${BASELINE}v4`).join('')}`}
      />
      {ticks.map(({ x, label }) => (
        <text key={x} x={x} y={BASELINE + 15} textAnchor={x < 30 ? 'start' : x > width - 30 ? 'end' : 'middle'}>
          {label}
        </text>
      ))}
      {(['plain', 'guessed', 'risky', 'breaking'] as const).map((risk) => {
        const members = bars.filter(({ release }) => riskOf(release) === risk);
        return (
          <g key={risk} className={`chart-${risk}`}>
            <path strokeWidth={barWidth} d={members.map((bar) => `M${bar.x} ${BASELINE}V${topOf(bar)}`).join('')} />
            <path
              className="chart-cap"
              d={members.map((bar) => capPath(risk, bar.x, topOf(bar) - 5 * scale, scale)).join('')}
            />
          </g>
        );
      })}
    </>
  );
});

export function ChartKey(): ReactNode {
  const labels = [
    ['breaking', 'Breaks or removes'],
    ['risky', 'Other risk'],
    ['guessed', 'Guessed risk'],
  ] as const;
  return labels.map(([risk, label]) => (
    <span key={risk} className="chart-key">
      <svg className={`chart-${risk}`} width={8} height={8}>
        <path className="chart-cap" d={capPath(risk, 4, 4, 1)} />
      </svg>
      {label}
    </span>
  ));
}

/** A diamond or a circle, centred on a point. */
function capPath(risk: Risk, x: number, y: number, scale: number): string {
  const [half, radius] = [4 * scale, 2.25 * scale];
  if (risk === 'breaking') return `M${x} ${y - half}l${half} ${half}l${-half} ${half}l${-half} ${-half}z`;
  return risk === 'plain' ? '' : `M${x} ${y - radius}a${radius} ${radius} 0 1 0 0.01 0z`;
}
