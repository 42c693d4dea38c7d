import { Zap } from 'lucide-react';
import type { ReactNode } from 'react';
import type { VersionSummary } from '../../engine/api.ts';
import { plural } from '../../parsers/wording.ts';
import type { Option } from '../controls/option-list.tsx';
import { Picker } from '../controls/picker.tsx';
import { versionKey } from '../navigation/places.ts';
import type { RouteOf } from '../navigation/route.ts';
import { navigate } from '../navigation/visit.ts';

interface UnexpectedPickerProps {
  route: RouteOf<'timeline' | 'guide'>;
  versions: readonly VersionSummary[];
}

/** The minor and patch releases that have breaking entries. Picking one shows those entries. */
export function UnexpectedPicker({ route, versions }: UnexpectedPickerProps): ReactNode {
  const releases = versions.filter(({ unexpectedBreaking }) => unexpectedBreaking);
  if (releases.length === 0) return null;
  const options = (): Option[] =>
    releases.flatMap(({ version, unexpectedBreaking = [] }) =>
      unexpectedBreaking.map(({ group, count }) => ({
        label: `${version} ${group ?? ''}`.trim(),
        detail: `${count} breaking`,
        pick: () =>
          navigate({
            ...route,
            filter: { kinds: ['breaking'], groups: group ? [group] : [] },
            at: versionKey(version),
          }),
      })),
    );
  const value = plural(releases.length, 'unexpected break');
  return (
    <Picker label="Breaking in a minor or patch release" look="quiet" icon={Zap} value={value} options={options} />
  );
}
