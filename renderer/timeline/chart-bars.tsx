import type { ReactNode } from 'react';
import type { VersionSummary } from '../../engine/api.ts';
import { RISKY_KINDS } from '../../parsers/kinds.ts';
import { totalOf } from '../controls/kind.tsx';
import { centreOf, isEmpty, type Bar, type ChartLayout } from './chart-layout.ts';

/** The row of version labels above the bars. */
export const LABEL_HEIGHT = 14;
export const BASELINE = LABEL_HEIGHT + 46;
const TALLEST = 36;
const SHORTEST = 3;

type Risk = 'breaking' | 'risky' | 'guessed' | 'plain';

function riskOf({ counts, hinted }: VersionSummary): Risk {
  if (counts.breaking || counts.removed) return 'breaking';
  if (totalOf(counts, RISKY_KINDS) > 0) return 'risky';
  return totalOf(hinted) > 0 ? 'guessed' : 'plain';
}

interface ChartBarsProps {
  layout: ChartLayout;
  width: number;
  /** The bars of a range. The others are dimmed. */
  chosen?: readonly Bar[];
}

/** A bar's height follows its number of entries. A risky release has a shape on top as well as a colour. */
export function ChartBars({ layout: { visible, milestones, ticks }, width, chosen }: ChartBarsProps): ReactNode {
  const largest = visible.reduce((most, { release }) => Math.max(most, totalOf(release.counts)), 1);
  const topOf = ({ release }: Bar): number =>
    BASELINE - SHORTEST - (TALLEST - SHORTEST) * Math.sqrt(totalOf(release.counts) / largest);
  const filled = visible.filter((bar) => !isEmpty(bar));
  const barWidth = Math.max(1, Math.min(4, Math.floor(width / filled.length / 2)));
  const scale = barWidth > 1 ? 1 : 0.7;
  const inRange = new Set(chosen ?? visible);

  function renderBars(bars: readonly Bar[]): ReactNode {
    return (['plain', 'guessed', 'risky', 'breaking'] as const).map((risk) => {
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
    });
  }

  return (
    <>
      <path className="chart-guides" d={milestones.map(({ x }) => `M${x} ${LABEL_HEIGHT}V${BASELINE}`).join('')} />
      <path
        className="chart-axis"
        d={[
          `M0 ${BASELINE + 0.5}H${width}`,
          ...ticks.map(({ x }) => `M${x} ${BASELINE}v4`),
          ...visible.filter(isEmpty).map(({ x }) => `M${x} ${BASELINE}v-2`),
        ].join('')}
      />
      {milestones.map((each) => (
        <text key={each.x} className="chart-milestone" x={centreOf(each, width)} y={LABEL_HEIGHT - 3}>
          {each.label}
        </text>
      ))}
      {ticks.map((each) => (
        <text key={each.x} x={centreOf(each, width)} y={BASELINE + 15}>
          {each.label}
        </text>
      ))}
      <g className="chart-dimmed">{renderBars(filled.filter((bar) => !inRange.has(bar)))}</g>
      {renderBars(filled.filter((bar) => inRange.has(bar)))}
    </>
  );
}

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
