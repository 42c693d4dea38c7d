import type { CallName, Input, Output, Reply } from '../../engine/api.ts';

export async function replies(response: Response) {
  const lines = (await response.text()).trimEnd().split('\n');
  return lines.map((line) => JSON.parse(line) as Reply<unknown>);
}

/** Makes a call as the page at `address` would, and throws its error. */
export async function callApi<Name extends CallName>(address: string, name: Name, input: Input<Name>, send = fetch) {
  const response = await send(new URL(`api/${name}`, address), { method: 'POST', body: JSON.stringify(input) });
  const last = (await replies(response)).at(-1)!;
  if (!('result' in last)) throw new Error(JSON.stringify(last));
  return last.result as Output<Name>;
}
