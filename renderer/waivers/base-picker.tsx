import { GitCompareArrows } from 'lucide-react';
import type { ReactNode } from 'react';
import { useEngine } from '../client/queries.ts';
import type { Option } from '../controls/option-list.tsx';
import { Picker } from '../controls/picker.tsx';

interface BasePickerProps {
  project: string;
  value: string | undefined;
  onChange: (base: string | undefined) => void;
}

const EVERYTHING = 'All dependencies';

/** Chooses the git ref to compare with. A project that is not in git has none. */
export function BasePicker({ project, value, onChange }: BasePickerProps): ReactNode {
  const { data: refs, refetch } = useEngine('baseRefs', { project });
  if (!refs && value === undefined) return null;
  const options = (): Option[] => [
    { label: EVERYTHING, chosen: value === undefined, pick: () => onChange(undefined) },
    ...(refs ?? []).map((ref) => ({
      label: ref,
      detail: ref === 'HEAD' ? 'not yet committed' : undefined,
      chosen: ref === value,
      pick: () => onChange(ref),
    })),
  ];
  return (
    <Picker
      label="Compare with a git ref"
      icon={GitCompareArrows}
      value={value && `Changed since ${value}`}
      active={value !== undefined}
      options={options}
      pickTyped={onChange}
      onToggle={(open) => open && void refetch()}
    />
  );
}
