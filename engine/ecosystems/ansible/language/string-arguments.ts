import { argumentOf } from '../../../../parsers/project/ansible/language/content.ts';
import { withCertainty, hitAt, type Hit } from './check.ts';
import type { Project } from './project.ts';
import { certaintyOfAll } from './value.ts';

/** The tasks that give an option of `include_vars` a string. The option counts only together with `dir`. */
export function stringsGivenToIncludeVars({ steps, valuesOfYaml }: Project, option: string): Hit[] {
  return steps.flatMap(({ step, source }) => {
    const node = step.module === 'include_vars' && argumentOf(step, 'dir') && argumentOf(step, option);
    if (!node) return [];
    return withCertainty(
      hitAt(source, node, option),
      certaintyOfAll(valuesOfYaml(node, source), ({ type }) => type === 'string'),
    );
  });
}
