import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';

export type ProcessOptions = Pick<SpawnOptions, 'cwd' | 'env'> & { input?: string | Uint8Array };

export interface Finished {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** Starts Node without blocking, so that servers in this process keep answering. */
export function startNode(args: string[], { input, ...options }: ProcessOptions = {}) {
  const child = spawn(process.execPath, args, options);
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text: string) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text: string) => (output.stderr += text));
  // A program may end without reading its input.
  child.stdin.on('error', () => {}).end(input);
  const finished = once(child, 'close').then(([status]): Finished => ({ status, ...output }));

  return {
    child,
    output,
    finished,

    stop() {
      child.kill();
      return finished;
    },

    /** The address in the first line of standard output. Fails with what was printed, if the program ends first. */
    async address() {
      while (!output.stdout.includes('\n')) {
        const next = await Promise.race([once(child.stdout, 'data'), finished]);
        if (!Array.isArray(next)) break;
      }
      const address = /^.*?(http:\/\/\S+)/.exec(output.stdout)?.[1];
      if (!address) throw new Error(`No address was printed.\n${output.stdout}${output.stderr}`);
      return address;
    },
  };
}
