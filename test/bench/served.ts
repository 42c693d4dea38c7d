import { apiClient } from '../support/api-client.ts';
import { startNode } from '../support/processes.ts';
import type { Bench } from './measure.ts';

export const PRINT_PEAK_MEMORY = `data:text/javascript,process.on('SIGTERM', () => {
  console.log(process.resourceUsage().maxRSS);
  process.exit();
})`;

export function peakMegabytes(stdout: string) {
  return Number(stdout.trim().split('\n').at(-1)) / 1024;
}

export type Call = ReturnType<typeof apiClient>;

/** Runs work against a new engine, as the app calls it. Gives the engine's peak memory too. */
export async function withEngine<Result>(bench: Bench, home: string, work: (call: Call) => Promise<Result>) {
  const args = ['--import', PRINT_PEAK_MEMORY, bench.bin, 'serve', '--offline'];
  const server = startNode(args, { env: { ...process.env, RELNOTES_HOME: home } });
  try {
    const result = await work(apiClient(await server.address()));
    const { stdout } = await server.stop();
    return { result, megabytes: peakMegabytes(stdout) };
  } finally {
    await server.stop();
  }
}
