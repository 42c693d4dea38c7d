import { once } from 'node:events';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createEngine, type Engine } from '../../engine/engine.ts';
import { createHandler } from '../../engine/handler/handler.ts';
import type { Task } from '../../engine/task.ts';
import { LIMITS, MEGABYTE } from '../../parsers/limits.ts';
import { tempFolder, testSettings } from '../support/folders.ts';
import { replies } from '../support/replies.ts';

function host(engine = createEngine(testSettings())) {
  const folder = tempFolder({
    'renderer/index.html': '<title>Page</title>',
    'renderer/assets/main-a1.js': 'export {};',
    'renderer/.hidden.js': 'private',
    'private.js': 'private',
    'renderer-twin/private.js': 'private',
  });
  const handler = createHandler(engine, path.join(folder, 'renderer'));
  const get = (address: string, init?: RequestInit) => handler(new Request(`app://relnotes/${address}`, init));
  const post = (name: string, body: BodyInit, signal?: AbortSignal) =>
    get(`api/${name}`, { method: 'POST', body, signal, duplex: 'half' } as RequestInit);
  return { folder, get, post };
}

/** An engine whose every call does `work`, for timings that no real call gives on demand. */
function engineThat(work: (task: Task) => Promise<unknown>) {
  return { has: () => true, call: (_name: string, _input: unknown, task: Task) => work(task) } as unknown as Engine;
}

describe('files', () => {
  test('serves the page and its scripts with their media types', async () => {
    const { get } = host();
    expect(await (await get('')).text()).toBe('<title>Page</title>');
    expect((await get('assets/main-a1.js')).headers.get('content-type')).toMatch(/^text\/javascript/);
  });

  test('allows nothing inline or remote, and sends no referrer', async () => {
    const { headers } = await host().get('');
    expect(headers.get('content-security-policy')).toContain("default-src 'none'");
    expect(headers.get('content-security-policy')).not.toMatch(/unsafe|\*|http/);
    expect(headers.get('referrer-policy')).toBe('no-referrer');
  });

  test('serves nothing from outside the folder, however the path is spelt', async () => {
    const { get, folder } = host();
    const piece = fc.constantFrom('..', '%2e%2e', '.', '/', '\\', '%2f', '%5c', '%00', '%', 'assets', folder);
    const name = fc.constantFrom('private.js', 'renderer-twin/private.js', '.hidden.js');
    await fc.assert(
      fc.asyncProperty(fc.array(piece, { maxLength: 6 }), name, async (pieces, file) => {
        expect((await get(pieces.join('') + file)).status).toBe(404);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  test('runs no call for a GET, which any page can send', async () => {
    expect((await host().get('api/library')).status).toBe(405);
  });
});

describe('calls', () => {
  test('ends with the result', async () => {
    const response = await host().post('add', JSON.stringify({ text: '## 1.0.0\n\n- First ✓\n', name: 'naïve' }));
    expect((await replies(response)).at(-1)).toMatchObject({ result: { sources: [{ name: 'naïve' }] } });
  });

  test.each([
    ['constructor', '{}', 'usage'],
    ['library', '{', 'usage'],
    ['add', '{"addresses": [5]}', 'usage'],
    ['add', '{"addresses": ["./missing.md"]}', 'not-found'],
  ])('answers %s %s with an error', async (name, body, code) => {
    expect((await replies(await host().post(name, body))).at(-1)).toMatchObject({ error: { code } });
  });

  test('stops reading a body that never ends', async () => {
    const chunk = new Uint8Array(MEGABYTE);
    let sent = 0;
    const body = new ReadableStream({
      pull(stream) {
        sent += chunk.length;
        stream.enqueue(chunk);
      },
    });
    expect(await replies(await host().post('add', body))).toMatchObject([{ error: { code: 'too-large' } }]);
    expect(sent).toBeLessThan(LIMITS.requestBytes + 5 * MEGABYTE);
  });

  test('sends the latest of a burst of progress, and none after the result', async () => {
    const engine = engineThat(async ({ report }) => {
      for (let done = 1; done <= 1000; done++) report!({ message: 'Reading', done });
      await setTimeout(150);
      report!({ message: 'Reading', done: 1001 });
      return null;
    });
    const all = await replies(await host(engine).post('add', '{}'));
    expect(all[0]).toMatchObject({ progress: { done: 1000 } });
    expect(all.at(-1)).toEqual({ result: null });
  });

  test('ends with an error where the result cannot be written', async () => {
    const engine = engineThat(async () => 1n);
    expect(await replies(await host(engine).post('add', '{}'))).toMatchObject([
      { error: { message: expect.stringContaining('BigInt') } },
    ]);
  });

  test('streams events while the call runs', async () => {
    const reader = (await host().post('watch', '{}')).body!.getReader();
    expect(new TextDecoder().decode((await reader.read()).value)).toBe('{"event":{"type":"ready"}}\n');
    await reader.cancel();
  });

  test.each(['closing the reply', 'aborting the request'])('cancels on %s', async (way) => {
    let seen: AbortSignal | undefined;
    const engine = engineThat(({ signal }) => once((seen = signal!), 'abort'));
    const request = new AbortController();
    const response = await host(engine).post('add', '{}', request.signal);
    await expect.poll(() => seen?.aborted).toBe(false);
    if (way === 'closing the reply') await response.body!.cancel();
    else request.abort();
    expect(seen!.aborted).toBe(true);
  });
});
