import { CommanderError } from 'commander';
import { EXIT } from './exit-codes.ts';
import { createProgram } from './program.ts';

createProgram()
  .parseAsync()
  .catch(async (error: unknown) => {
    if (error instanceof CommanderError) {
      // Commander has printed the help or its complaint.
      process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.error;
    } else {
      process.exitCode = EXIT.error;
      const { toFailure } = await import('../engine/failure.ts');
      (await import('./terminal/print.ts')).printNotices([toFailure(error).message]);
    }
  });
