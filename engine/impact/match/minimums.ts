/** Makes one finding of the steps of each raised minimum, and compares the highest with what the project declares. */

import { meetsMinimum } from '../../../parsers/constraints/constraint.ts';
import { groupBy } from '../../../parsers/grouping.ts';
import { compareVersions } from '../../../parsers/version-order.ts';
import { sentences } from '../../../parsers/wording.ts';
import type { Change } from '../change.ts';
import type { DeclaredVersion } from '../ecosystem.ts';
import type { Match } from './match.ts';

const VERDICTS = [
  ['none', 'which rules that out'],
  ['some', 'which also allows older versions'],
  ['all', 'which meets that'],
] as const;

export function matchMinimums(changes: Change[], declared: DeclaredVersion[]): Match[] {
  const minimumOf = (change: Change): string => change.minimum?.minimum ?? '0';
  return [...groupBy(changes, ({ minimum }) => (minimum ? [minimum.name] : []))].flatMap(([name, steps]) => {
    const highest = steps.reduce((a, b) => (compareVersions(minimumOf(b), minimumOf(a)) > 0 ? b : a));
    const minimum = minimumOf(highest);
    const own = declared.filter(({ names }) => names.includes(name));
    const byFit = groupBy(own, ({ constraint }) => [meetsMinimum(constraint, minimum)]);
    const [fit, verdict] = VERDICTS.find(([each]) => byFit.has(each)) ?? [];
    const sites = (fit && byFit.get(fit)) ?? [];
    const declares = sites[0] ? `${sites[0].text}, ${verdict}` : 'no version of it';
    const why = `Every user needs ${name} ${minimum} or later. The project declares ${declares}.`;
    const text = highest.text.includes(minimum.replace(/\.0$/, ''))
      ? highest.text
      : sentences(highest.text, `It needs ${name} ${minimum} or later`);
    const match = { level: 'general' as const, keys: [`requires ${name}`], why, sites };
    return steps.map((change) =>
      change === highest ? { ...match, change: { ...change, text } } : { ...match, change, supporting: true },
    );
  });
}
