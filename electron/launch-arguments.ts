import { existsSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

/** What one start of the app asks for. A second instance hands it to the first. */
export interface Launch {
  /** Sources for the page to add. */
  addresses: string[];
  /** The id of a source that `relnotes` has added already. */
  show?: string;
  offline: boolean;
}

export function launchArguments(): Launch {
  // Not strict: Chromium's switches are among them.
  const { values, positionals } = parseArgs({ args: process.argv.slice(1), strict: false });
  return {
    // Under `electron FOLDER`, the first is the app itself.
    addresses: positionals.slice(process.defaultApp ? 1 : 0).map(absolute),
    show: typeof values.show === 'string' ? values.show : undefined,
    offline: values.offline === true,
  };
}

/** The first instance has another working folder. Linux desktops pass files as URLs. */
function absolute(address: string): string {
  if (address.startsWith('file:///')) return fileURLToPath(address);
  return existsSync(address) ? path.resolve(address) : address;
}
