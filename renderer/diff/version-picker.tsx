import type { ReactNode } from 'react';
import type { VersionSummary } from '../../engine/api.ts';
import type { CommandId } from '../commands/table.ts';
import { RiskIcons } from '../controls/kind.tsx';
import type { Option } from '../controls/option-list.tsx';
import { Picker } from '../controls/picker.tsx';
import type { Route } from '../navigation/route.ts';

interface VersionPickerProps {
  label: string;
  value: string | null | undefined;
  /** Newest first. */
  versions: readonly (VersionSummary | string)[];
  command?: CommandId;
  invalid?: boolean;
  onPick: (version: string) => void;
  leadsTo?: (version: string) => Route;
}

/** Any version can be typed: the one in use may be older than the stored notes. */
export function VersionPicker({ value, versions, onPick, leadsTo, ...picker }: VersionPickerProps): ReactNode {
  const options = (): Option[] =>
    versions.map((each) => {
      const version = typeof each === 'string' ? each : each.version;
      const detail = typeof each !== 'string' && (
        <>
          <RiskIcons counts={each.counts} />
          {each.date}
        </>
      );
      return {
        label: version,
        detail,
        chosen: version === value,
        pick: () => onPick(version),
        leadsTo: leadsTo?.(version),
      };
    });
  return <Picker {...picker} value={value ?? 'Choose'} options={options} pickTyped={onPick} />;
}
