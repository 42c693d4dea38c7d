import type { CallName, Input, Output } from '../../engine/api.ts';

/** Calls the API of a running `relnotes serve` as its page does. A failure of the call is thrown as a plain Error. */
export function apiClient(address: string) {
  const headers = { origin: new URL(address).origin, 'content-type': 'application/json' };
  return async <Name extends CallName>(name: Name, input: Input<Name>): Promise<Output<Name>> => {
    const reply = await fetch(new URL(`api/${name}`, address), {
      method: 'POST',
      headers,
      body: JSON.stringify(input),
    });
    const last = JSON.parse((await reply.text()).trimEnd().split('\n').at(-1)!);
    if (!('result' in last)) throw new Error(`${name} failed: ${JSON.stringify(last)}`);
    return last.result;
  };
}
