/** Every command with its help. A command's code loads only when it runs. */

import { Argument, Command, Option } from 'commander';
import { description, version } from '../package.json';
import { keysOf, LEVEL_LABELS, MARK_LABELS, STATUS_LABELS } from '../parsers/wording.ts';
import {
  failOnList,
  filterOptions,
  findingOptions,
  groupByOption,
  impactOptions,
  impactReportOptions,
  jsonOption,
  reportOptions,
  wholeNumber,
  wordList,
} from './options.ts';

/** `run` takes the command's arguments and then its options, and may return an exit code. */
type Loader = () => Promise<{ run(...parameters: never[]): Promise<number | void> }>;

const GENERAL_HELP = `
A SOURCE is a changelog file, a folder, a git repository, a collection tarball,
a URL, a package address (galaxy:community.general, terraform:hashicorp/google),
the name of a source in the library, or - for standard input.

Examples:
  relnotes CHANGELOG.md
  relnotes diff galaxy:community.general 8.6.11 12.4.0 --kind risky
  relnotes impact . --to hashicorp/google=7.0.0 --fail-on affected

Exit codes: 0 done; 1 --fail-on met; 2 wrong call or unreadable input;
3 --fail-on not met, but something could not be checked.
RELNOTES_HOME moves the data folder.`;

const SEARCH_HELP = `
A query has words, "quoted phrases" and filters:
  kind:breaking  source:amazon.aws  subject:ec2_instance  group:cisco.ios
  version:9.1  version:>=9  version:8..10`;

export function createProgram(): Command {
  const program = new Command('relnotes')
    .description(description)
    .version(version)
    .usage('[SOURCE...] | COMMAND [options]')
    .argument('[SOURCE...]', 'open these in the app')
    .option('--offline', 'never use the network')
    .configureHelp({
      showGlobalOptions: true,
      subcommandTerm: (command) => command.name(),
      // `relnotes help diff` works, but needs no line of its own beside --help.
      visibleCommands: (command) => [...command.commands],
    })
    .helpCommand(true)
    .showHelpAfterError('--help lists what can be given.')
    .addHelpText('after', GENERAL_HELP)
    .exitOverride();
  runs(program, () => import('./commands/app.ts'));

  function command(usage: string, summary: string, load: Loader, options: Option[]): Command {
    const added = program.command(usage).description(summary);
    for (const option of options) added.addOption(option);
    return runs(added, load);
  }

  program.commandsGroup('Reading:');
  command('show <SOURCE> [VERSION]', 'print the notes', () => import('./commands/show.ts'), [
    new Option('--guide', "print the source's porting or upgrade guides instead"),
    new Option('--interface', "with --subject: download the versions' files, to show its interface changes").conflicts(
      'guide',
    ),
    ...filterOptions(),
    groupByOption(),
    ...reportOptions(),
  ]);
  command(
    'diff <SOURCE> <FROM> [TO]',
    'what changes after FROM, up to and including TO (default: the newest)',
    () => import('./commands/diff.ts'),
    [
      new Option(
        '--fail-on <kinds>',
        'exit with 1 if any entry is of these kinds; `unannounced`: at an interface break that no entry tells of',
      ).argParser(failOnList),
      new Option('--interface', 'list the changes in options, defaults and outputs instead').conflicts([
        'guides',
        'alreadyHad',
      ]),
      new Option('--unannounced', 'of those, only the breaks that no entry tells of').conflicts([
        'guides',
        'alreadyHad',
      ]),
      new Option('--fill', 'fetch the notes of gaps, and keep them in the library'),
      new Option('--fill-from <SOURCE>', 'the same, from this source'),
      new Option('--guides', 'list the guides that the range crosses instead').conflicts('alreadyHad'),
      new Option('--already-had', 'list what FROM already had instead'),
      ...filterOptions(),
      groupByOption(),
      ...reportOptions(),
    ],
  );
  command('search <QUERY> [SOURCE...]', 'search those sources, or the library', () => import('./commands/search.ts'), [
    new Option('--limit <count>', 'hits to print (default: 30, or all in JSON or a report)').argParser(
      wholeNumber(Number.MAX_SAFE_INTEGER),
    ),
    ...reportOptions(),
  ]).addHelpText('after', SEARCH_HELP);
  command('impact <PROJECT>', 'what an upgrade does to this project', () => import('./commands/impact.ts'), [
    ...impactOptions(),
    new Option(
      '--fail-on <level>',
      'exit with 1 at a finding of this level or above: affected, check, general',
    ).argParser(wordList(keysOf(LEVEL_LABELS))),
    ...impactReportOptions(),
  ]);
  command(
    'accept <PROJECT> <ID...>',
    'waive findings or unread paths, in a file to commit',
    () => import('./commands/accept.ts'),
    [
      new Option('--reason <text>', 'why it is accepted'),
      new Option('--withdraw', 'remove their waivers instead').conflicts('reason'),
      ...impactOptions(),
      jsonOption(),
    ],
  );
  command('fix <PROJECT>', 'print a patch for what can be fixed safely', () => import('./commands/fix.ts'), [
    new Option('--write', "apply it to the project's files"),
    ...impactOptions(),
    jsonOption(),
  ]);
  command(
    'compare <OLD> <NEW>',
    'two guides, or two revisions of one changelog, entry by entry',
    () => import('./commands/compare.ts'),
    [
      new Option('--status <statuses>', 'new, reworded, repeated, dropped')
        .argParser(wordList(keysOf(STATUS_LABELS)))
        .helpGroup('Filters:'),
      ...filterOptions(),
      ...reportOptions(),
    ],
  );
  command('serve [SOURCE...]', "the app's interface on loopback, for a browser", () => import('./commands/serve.ts'), [
    new Option('--port <number>', 'the port (default: any free one)').argParser(wholeNumber(65_535)),
  ]);

  program.commandsGroup('The library:');
  command('add <SOURCE...>', 'keep sources for offline use', () => import('./commands/add.ts'), [
    new Option('--name <name>', 'the name of the one source that is added'),
    new Option('--to <SOURCE>', 'join the notes to this source, to fill a gap').conflicts('name'),
    jsonOption(),
  ]);
  command('list', 'what is in the library', () => import('./commands/list.ts'), [jsonOption()]);
  command('refresh [SOURCE...]', 'read those sources again, or all', () => import('./commands/refresh.ts'), [
    jsonOption(),
  ]);
  command(
    'rename <SOURCE> [NAME]',
    'give a source a name of your own, or its default one again',
    () => import('./commands/rename.ts'),
    [jsonOption()],
  );
  command('remove <SOURCE...>', 'take sources out; review marks stay', () => import('./commands/remove.ts'), [
    new Option('--fill <address>', 'keep the source, and drop only these notes that were added to it'),
    jsonOption(),
  ]);
  command(
    'discover [PROJECT]',
    'packages installed on this machine, or vendored in a project',
    () => import('./commands/discover.ts'),
    [jsonOption()],
  );
  command('samples', "add the samples, and print their project's folder", () => import('./commands/samples.ts'), []);

  program.commandsGroup('Reviews:');
  command('mark <SOURCE> <ID>', 'mark an entry or a finding', () => import('./commands/mark.ts'), [
    new Option('--note <text>', 'a note to keep with the mark (default: the one it has)'),
    ...findingOptions(),
  ]).addArgument(new Argument('<STATUS>').choices([...keysOf(MARK_LABELS), 'none']));
  command('import <FILE>', 'take in a review that was exported as JSON', () => import('./commands/import.ts'), [
    new Option('--project <folder>', 'the project that its marks on findings belong to'),
    new Option('--source <SOURCE>', 'the source that its marks on entries belong to'),
    jsonOption(),
  ]);
  command('orphans [SOURCE]', 'marks whose entry or finding is gone', () => import('./commands/orphans.ts'), [
    new Option('--project <folder>', 'those on the findings of this project'),
    ...impactOptions(),
    jsonOption(),
  ]);
  command(
    'move-mark <SOURCE> <ID> <NEW_ID>',
    'move an orphaned mark',
    () => import('./commands/move-mark.ts'),
    findingOptions(),
  );
  command(
    'drop-mark <SOURCE> <ID>',
    'delete a mark with its note',
    () => import('./commands/drop-mark.ts'),
    findingOptions(),
  );
  command(
    'copy-marks <FROM> <TO>',
    'copy the marks of a project or a local source to its new folder or a clone',
    () => import('./commands/copy-marks.ts'),
    [jsonOption()],
  );

  return program;
}

function runs(command: Command, load: Loader): Command {
  return command.action(async () => {
    const parameters = [...command.processedArgs, command.optsWithGlobals()] as never[];
    process.exitCode = (await (await load()).run(...parameters)) ?? process.exitCode;
  });
}
