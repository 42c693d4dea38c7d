import { ListFilter, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ImpactReport } from '../../engine/api.ts';
import { EFFECT_LABELS } from '../../parsers/finding-filter.ts';
import { findingsOf } from '../../parsers/impact-wording.ts';
import { formatNumber, keysOf, LEVEL_LABELS } from '../../parsers/wording.ts';
import { CommandButton } from '../commands/command-button.tsx';
import { useCommands } from '../commands/handlers.ts';
import { Segments } from '../controls/button.tsx';
import type { Option } from '../controls/option-list.tsx';
import { chosenWords, Picker } from '../controls/picker.tsx';
import { FixesButton, UndoFixesButton } from '../fixes/fixes-button.tsx';
import { toggled } from '../list/filter-bar.tsx';
import type { ImpactRoute } from '../navigation/route.ts';
import { navigate, typeOn } from '../navigation/visit.ts';

const GROUPINGS = [
  { value: undefined, label: 'By level' },
  { value: true, label: 'By file' },
] as const;

export function clearFilters(route: ImpactRoute): void {
  navigate({ ...route, levels: undefined, effects: undefined, text: undefined, review: undefined });
}

export function FindingFilters({ route, report }: { route: ImpactRoute; report: ImpactReport }): ReactNode {
  const { levels, effects, text, review, dependency } = route;
  const findings = report.dependencies.find(({ name }) => name === dependency)?.findings ?? findingsOf(report);
  const isFiltered = Boolean(levels ?? effects ?? text ?? review);
  useCommands({ 'clear-filters': isFiltered && (() => clearFilters(route)) });
  return (
    <div className="bar filter-bar" role="group" aria-label="Filters">
      <FacetPicker
        label="Level"
        labels={LEVEL_LABELS}
        values={findings.map(({ level }) => level)}
        chosen={levels}
        onChange={(chosen) => navigate({ ...route, levels: chosen })}
      />
      <FacetPicker
        label="Effect"
        labels={EFFECT_LABELS}
        values={findings.map(({ effect }) => effect)}
        chosen={effects}
        onChange={(chosen) => navigate({ ...route, effects: chosen })}
      />
      <label className="icon-field">
        <ListFilter />
        <input
          aria-label="Filter the findings"
          placeholder="Text or file"
          spellCheck={false}
          value={text ?? ''}
          // Typing on is one step of the history.
          onChange={({ target }) => (text === undefined ? navigate : typeOn)({ ...route, text: target.value })}
          onKeyDown={({ key, currentTarget }) => (key === 'Escape' || key === 'Enter') && currentTarget.blur()}
        />
      </label>
      {isFiltered && <CommandButton command="clear-filters" icon={X} />}
      <div className="bar-end">
        <UndoFixesButton project={route.request.project} />
        <FixesButton request={route.request} fixes={findings.flatMap(({ fixes = [] }) => fixes)} />
        <Segments
          label="Arrange"
          value={route.byFile}
          choices={GROUPINGS}
          onChange={(byFile) => navigate({ ...route, byFile })}
        />
      </div>
    </div>
  );
}

interface FacetPickerProps<Value extends string> {
  label: string;
  labels: Readonly<Record<Value, string>>;
  /** One for each finding. */
  values: readonly (Value | undefined)[];
  chosen: readonly Value[] | undefined;
  onChange: (chosen: Value[]) => void;
}

function FacetPicker<Value extends string>({
  label,
  labels,
  values,
  chosen = [],
  onChange,
}: FacetPickerProps<Value>): ReactNode {
  const options = (): Option[] =>
    keysOf(labels).map((value) => ({
      label: labels[value],
      detail: formatNumber(values.filter((each) => each === value).length),
      chosen: chosen.includes(value),
      pick: () => onChange(toggled(chosen, value)),
    }));
  const value = chosenWords(chosen.map((each) => labels[each]));
  return <Picker label={label} look="quiet" multiple value={value} active={chosen.length > 0} options={options} />;
}
