import { describe, expect, test } from 'vitest';
import { createProgram } from '../../cli/program.ts';
import { blocksOf, expectExamples, PAGES, textOf } from '../support/manual.ts';

const IN_SAMPLE_PROJECT = 'cp -R "$(relnotes samples)" shop && cd shop';

describe.skipIf(process.platform === 'win32')('the examples print what the page shows', () => {
  test.each(PAGES.filter((page) => textOf(page).includes('```console\n')))('%s', async (page) => {
    const blocks = blocksOf(page, 'console');
    const addsSamples = blocks.some((block) => block.includes('relnotes samples'));
    expect(blocks).not.toEqual([]);
    await expectExamples(blocks, addsSamples ? '' : IN_SAMPLE_PROJECT);
  });
});

const program = createProgram();
const flagsOf = ({ options }: typeof program) => options.map(({ long }) => long);

test('the examples that cannot be run use only options that their commands have', () => {
  const calls = PAGES.flatMap((page) => blocksOf(page, 'sh'))
    .flatMap((block) => block.replaceAll('\\\n', '').split('\n'))
    .flatMap((line) => /^relnotes [^#]*/.exec(line)?.[0] ?? []);
  const unknown = calls.flatMap((call) => {
    const command = program.commands.find((each) => each.name() === call.split(' ')[1]) ?? program;
    const flags = call.match(/(?<= )--[\w-]+/g) ?? [];
    return flags
      .filter((flag) => ![...flagsOf(program), ...flagsOf(command)].includes(flag))
      .map((flag) => [call, flag]);
  });
  expect(calls).not.toEqual([]);
  expect(unknown).toEqual([]);
});

test('the reference has every command and option', () => {
  const reference = textOf('docs/command-line.md');
  const commands = program.commands.map((command) => command.name());
  const flags = [...new Set([program, ...program.commands].flatMap(flagsOf))];
  expect(commands.filter((name) => !new RegExp(`^\\| \`${name}[ \`]`, 'm').test(reference))).toEqual([]);
  expect(flags.filter((flag) => !new RegExp(`${flag}[ \`]`).test(reference))).toEqual([]);
});
