import type { Settings } from '../../settings.ts';

/** Only the user's own environment names an index. One in a project's files could send the request anywhere. */
export function configuredIndex({ env }: Settings): string | undefined {
  return env.PIP_INDEX_URL || env.UV_DEFAULT_INDEX || env.UV_INDEX_URL || undefined;
}
