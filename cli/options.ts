/** The options that several commands share. */

import { InvalidArgumentError, Option } from 'commander';
import type { ExportFormat, Filter, GroupBy, ImpactRequest } from '../engine/api.ts';
import { EFFECT_LABELS } from '../parsers/finding-filter.ts';
import { KINDS, RISKY_KINDS } from '../parsers/kinds.ts';
import { REVIEW_STATES } from '../parsers/marks.ts';
import type { Kind } from '../parsers/model.ts';
import { GROUPING_LABELS, keysOf, LEVEL_LABELS } from '../parsers/wording.ts';

export interface CommonOptions {
  json?: boolean;
  offline?: boolean;
}

export interface ReportOptions<Format = ExportFormat> extends CommonOptions {
  markdown?: boolean;
  export?: Format;
  ids?: boolean;
}

export interface ListOptions extends ReportOptions, Pick<Filter, 'hints' | 'subject' | 'project' | 'review'> {
  kind?: Kind[];
  group?: string[];
  groupBy?: GroupBy;
}

export interface ImpactOptions extends Pick<ImpactRequest, 'from' | 'to' | 'notes' | 'base' | 'only'> {
  schema?: string[];
}

const REVIEW_FORMATS = ['checklist', 'json', 'html'];
const KIND_WORDS = `${KINDS.join(', ')}, or risky for the first five`;

export function jsonOption(): Option {
  return new Option('--json', 'print JSON');
}

export function reportOptions(formats: readonly string[] = REVIEW_FORMATS): Option[] {
  return [
    jsonOption().conflicts(['markdown', 'export']),
    new Option('--markdown', 'print a report to paste into a pull request').conflicts('export'),
    new Option('--export <format>', 'print a review, with its marks and notes').choices(formats),
    new Option('--ids', 'show the ids that `mark` and `accept` take'),
  ].map((option) => option.helpGroup('Output:'));
}

export function filterOptions(): Option[] {
  return [
    new Option('--kind <kinds>', KIND_WORDS).argParser(kindList([])),
    new Option('--hints', 'count kinds that are only guessed from wording too'),
    new Option('--subject <name>', 'only this module, plugin or resource').argParser(once),
    new Option('--group <name>', 'only this collection or sub-heading; repeats').argParser(repeated),
    new Option('--project <folder>', 'only the collections that this project uses').argParser(once),
    reviewOption('only entries in this state'),
  ].map((option) => option.helpGroup('Filters:'));
}

function reviewOption(description: string): Option {
  return new Option('--review <state>', description).choices(REVIEW_STATES);
}

export function groupByOption(): Option {
  return new Option('--group-by <what>', 'the headings; `deadline` lists only announced removals')
    .choices(keysOf(GROUPING_LABELS))
    .helpGroup('Output:');
}

export function impactOptions(): Option[] {
  return [
    new Option('--from <name=version>', 'the current version of a dependency; repeats').argParser(namedValues),
    new Option('--to <name=version>', 'its target version (default: the newest); repeats').argParser(namedValues),
    new Option('--notes <name=source>', 'where its notes and versions are; repeats').argParser(namedLists),
    new Option('--schema <file>', "the target's `terraform providers schema -json`; repeats").argParser(repeated),
    new Option('--base <ref>', 'check only the versions that changed since this git ref').argParser(once),
    new Option('--only <name>', 'check only this dependency; repeats').argParser(repeated),
  ];
}

export function impactReportOptions(): Option[] {
  const filters = [
    new Option('--level <levels>', 'list only these: affected, check, general').argParser(
      wordList(keysOf(LEVEL_LABELS)),
    ),
    new Option('--effect <effects>', 'list only these: fails, changes, warns, unknown').argParser(
      wordList(keysOf(EFFECT_LABELS)),
    ),
    new Option('--text <words>', 'list only findings with these words').argParser(once),
    reviewOption('only findings in this state; the one filter that narrows --fail-on too'),
  ].map((option) => option.helpGroup('Filters:'));
  const output = [
    ...reportOptions([...REVIEW_FORMATS, 'sarif']),
    new Option('--ruled-out', 'list the notes that were ruled out, with the reasons').helpGroup('Output:'),
  ];
  return [...filters, ...output];
}

export function impactRequestOf(project: string, options: ImpactOptions): ImpactRequest {
  const { from, to, notes, schema, base, only } = options;
  return { project, from, to, notes, schemas: schema, base, only };
}

export function findingOptions(): Option[] {
  const project = new Option(
    '--project <folder>',
    "ID is a finding in this project, and SOURCE is its dependency's name",
  );
  return [project, ...impactOptions(), jsonOption()];
}

export function filterOf({ kind, hints, subject, group, project, review }: ListOptions): Filter {
  return { kinds: kind, hints, subject, groups: group, project, review };
}

export function exportFormatOf<Format extends string>(options: ReportOptions<Format>): Format | 'markdown' | undefined {
  return options.markdown ? 'markdown' : options.export;
}

/** Reads kinds, `risky` and the words in `also`. */
function kindList(also: string[]): (text: string, earlier?: string[]) => string[] {
  const words = wordList([...KINDS, 'risky', ...also]);
  return (text, earlier) => words(text, earlier).flatMap((word) => (word === 'risky' ? RISKY_KINDS : word));
}

export const failOnList = kindList(['unannounced']);

/** Reads `a,b`, and adds to what an earlier use of the option gave. */
export function wordList<Word extends string>(allowed: readonly Word[]): (text: string, earlier?: Word[]) => Word[] {
  return (text, earlier = []) => [
    ...earlier,
    ...text.split(',').map((typed) => {
      const word = allowed.find((each) => each === typed.trim().toLowerCase());
      if (!word) throw new InvalidArgumentError(`Choose from ${allowed.join(', ')}.`);
      return word;
    }),
  ];
}

export function wholeNumber(most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from 0 to ${most}.`);
  };
}

function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, notEmpty(value)];
}

/** The last would win in silence. */
function once(value: string, earlier: string | undefined): string {
  if (earlier !== undefined) throw new InvalidArgumentError('It can be given only once.');
  return notEmpty(value);
}

/** An unset variable in a pipeline must not narrow a list. */
function notEmpty(value: string): string {
  if (value.trim() === '') throw new InvalidArgumentError('It cannot be empty.');
  return value;
}

function namedValues(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [name, value] = nameAndValue(text);
  if (Object.hasOwn(earlier, name) && earlier[name] !== value)
    throw new InvalidArgumentError(`${name} has a version already.`);
  return { ...earlier, [name]: value };
}

function namedLists(text: string, earlier: Record<string, string[]> = {}): Record<string, string[]> {
  const [name, value] = nameAndValue(text);
  return { ...earlier, [name]: [...(new Map(Object.entries(earlier)).get(name) ?? []), value] };
}

function nameAndValue(text: string): [string, string] {
  const [, name, value] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!name || !value) throw new InvalidArgumentError('Write the name of the dependency, then = and the value.');
  return [name, value];
}
