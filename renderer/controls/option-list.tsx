import './option-list.css';
import { Check } from 'lucide-react';
import { useEffect, useId, useMemo, useState, type KeyboardEvent, type ReactNode } from 'react';
import { prefetchSoon } from '../list/prefetch.ts';
import type { Route } from '../navigation/route.ts';
import { FixedRows } from './fixed-rows.tsx';
import { filterByName, startsWithWhole } from './filter-by-name.ts';

export interface Option {
  label: string;
  icon?: ReactNode;
  detail?: ReactNode;
  chosen?: boolean;
  pick: () => void;
  /** The view that picking it opens, which is prefetched while the option is the active one. */
  leadsTo?: Route;
}

export interface OptionListProps {
  label: string;
  options: readonly Option[];
  /** Several can be chosen, so the list stays open. */
  multiple?: boolean;
  /** Offers the typed text itself where no option is named so. */
  pickTyped?: (text: string) => void;
  onClose: () => void;
}

const ROW_HEIGHT = 30;

/** A box to type in, over the options that match. The arrows move through them while the caret stays in the box. */
export function OptionList({ label, options, multiple, pickTyped, onClose }: OptionListProps): ReactNode {
  const id = useId();
  const [typed, setTyped] = useState('');
  const [active, setActive] = useState(() => (multiple ? 0 : Math.max(0, options.findIndex(isChosen))));
  const shown = useMemo(() => matching(options, typed.trim(), pickTyped), [options, typed, pickTyped]);
  const hasChoice = options.some(({ chosen }) => chosen !== undefined);
  const likely = shown[active]?.leadsTo;
  useEffect(() => prefetchSoon(likely), [likely]);

  function pick(option: Option | undefined): void {
    if (option && !multiple) onClose();
    option?.pick();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Enter') pick(shown[active]);
    else if (event.key === 'ArrowDown') setActive((active + 1) % Math.max(1, shown.length));
    else if (event.key === 'ArrowUp') setActive((active || shown.length) - 1);
    else return;
    event.preventDefault();
  }

  function renderOption(index: number): ReactNode {
    const option = shown[index];
    return (
      <div
        key={index}
        id={`${id}-${index}`}
        role="option"
        className="option"
        aria-selected={hasChoice ? isChosen(option) : index === active}
        data-active={index === active}
        title={option?.label}
        onPointerMove={() => setActive(index)}
        onClick={() => pick(option)}
      >
        {hasChoice && <Check className="option-check" />}
        {option?.icon}
        <span className="ellipsis spacer">{option?.label}</span>
        <span className="count option-detail">{option?.detail}</span>
      </div>
    );
  }

  return (
    <div className="option-list">
      <input
        role="combobox"
        aria-label={label}
        aria-expanded
        aria-controls={id}
        aria-activedescendant={shown[active] && `${id}-${active}`}
        placeholder={pickTyped ? `${label}: choose or type` : label}
        spellCheck={false}
        autoFocus
        value={typed}
        onChange={(event) => {
          setTyped(event.target.value);
          setActive(0);
        }}
        onKeyDown={onKeyDown}
      />
      <FixedRows
        id={id}
        role="listbox"
        aria-label={label}
        aria-multiselectable={multiple}
        hidden={shown.length === 0}
        tabIndex={-1}
        onMouseDown={(event) => event.preventDefault()}
        count={shown.length}
        rowHeight={ROW_HEIGHT}
        current={active}
      >
        {renderOption}
      </FixedRows>
      {shown.length === 0 && <p className="muted">Nothing matches.</p>}
    </div>
  );
}

function isChosen(option: Option | undefined): boolean {
  return option?.chosen === true;
}

function matching(options: readonly Option[], text: string, pickTyped?: (text: string) => void): Option[] {
  const found = filterByName(options, text, ({ label }) => label);
  if (!pickTyped || !text || found.some(({ label }) => label === text)) return found;
  const asTyped = { label: `Use “${text}”`, pick: () => pickTyped(text) };
  // A near miss of a version is another version, so it must not be what Enter picks.
  const best = found[0]?.label ?? '';
  const fits = /^\d/.test(text) ? startsWithWhole(best, text) : best.toLowerCase().includes(text.toLowerCase());
  return fits ? [...found, asTyped] : [asTyped, ...found];
}
