import './outline.css';
import { ListTree } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatNumber } from '../../parsers/wording.ts';
import { FixedRows } from '../controls/fixed-rows.tsx';
import { KindIcon, RiskIcons } from '../controls/kind.tsx';
import { Picker } from '../controls/picker.tsx';
import { headingAbove, type Heading } from './rows.ts';

interface OutlineProps {
  headings: readonly Heading[];
  onJump: (heading: Heading) => void;
}

/** The headings of a list, beside it. It is rendered where there is room; `JumpPicker` does the same by keyboard. */
export function Outline({ headings, firstInView, onJump }: OutlineProps & { firstInView: number }): ReactNode {
  const current = headingAbove(headings, firstInView);
  function renderHeading(position: number): ReactNode {
    const heading = headings[position];
    return (
      heading && (
        <button
          key={position}
          type="button"
          tabIndex={-1}
          aria-current={heading === current}
          title={heading.title}
          onClick={() => onJump(heading)}
        >
          {heading.kind && <KindIcon kind={heading.kind} />}
          <span className="ellipsis spacer">{heading.title}</span>
          <HeadingDetail heading={heading} />
        </button>
      )
    );
  }
  return (
    <FixedRows
      className="outline"
      role="navigation"
      aria-label="Outline"
      tabIndex={0}
      count={headings.length}
      rowHeight={28}
      current={current && headings.indexOf(current)}
    >
      {renderHeading}
    </FixedRows>
  );
}

export function JumpPicker({ headings, onJump }: OutlineProps): ReactNode {
  return (
    <Picker
      label="Go to"
      look="quiet"
      icon={ListTree}
      command="jump"
      options={() =>
        headings.map((heading) => ({
          label: heading.title,
          detail: <HeadingDetail heading={heading} />,
          pick: () => onJump(heading),
        }))
      }
    />
  );
}

function HeadingDetail({ heading: { version, count } }: { heading: Heading }): ReactNode {
  return (
    <>
      {version && <RiskIcons counts={version.counts} />}
      <span className="count">{version?.date ?? formatNumber(count)}</span>
    </>
  );
}
