import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer, type ServerResponse } from 'node:http';
import { connect, type AddressInfo } from 'node:net';
import path from 'node:path';
import { pipeline } from 'node:stream';
import { gzipSync } from 'node:zlib';
import * as v from 'valibot';
import { describe, expect, onTestFinished, test } from 'vitest';
import type { Progress } from '../../../engine/api.ts';
import { createClient, type Service } from '../../../engine/http/client.ts';
import { LIMITS, MEGABYTE } from '../../../parsers/limits.ts';
import { loopbackCertificate } from '../../support/certificate.ts';
import { testSettings } from '../../support/folders.ts';
import { droppedConnection, redirect, signInPage, startServer, type Answer } from '../../support/web-server.ts';

const notes = { body: '## 1.0.0\n' };

function clientOf({ url, authorization, checksCertificates }: Service, env = {}) {
  const settings = testSettings({ offline: false, env });
  return { ...createClient({ url, authorization, checksCertificates }, { settings }), settings };
}

const failure = (code: string, message: RegExp) => ({ code, message: expect.stringMatching(message) });

function writeForever(chunk: string, everyMs: number, headers = {}) {
  return (response: ServerResponse) => {
    response.writeHead(200, headers);
    const timer = setInterval(() => response.write(chunk), everyMs);
    response.on('close', () => clearInterval(timer));
  };
}

describe('tokens', () => {
  test('stay on through a redirect within their origin', async () => {
    const server = await startServer(({ path }) => (path === '/old' ? redirect('/new', 301) : notes));
    expect(await clientOf({ url: server.url, authorization: 'Bearer a' }).text(`${server.url}/old`)).toBe(notes.body);
    expect(server.requests.map(({ headers }) => headers.authorization)).toEqual(['Bearer a', 'Bearer a']);
  });

  test('follow no redirect to another origin, nor the way back', async () => {
    const home = await startServer(({ path }): Answer => (path === '/start' ? redirect(other.url) : notes));
    const other = await startServer(() => redirect(`${home.url}/back`));
    await clientOf({ url: home.url, authorization: 'Bearer a' }).get(`${home.url}/start`);
    expect(other.authorizations()).toEqual([]);
    expect(home.requests.map(({ headers }) => headers.authorization)).toEqual(['Bearer a', undefined]);
  });

  test('are not repeated in a message, even when malformed or echoed', async () => {
    const server = await startServer(({ headers }) => ({ status: 401, body: `Bad ${headers.authorization}` }));
    for (const authorization of ['Bearer hush', 'Bearer hush\nhush']) {
      const request = clientOf({ url: server.url, authorization }).get(`${server.url}/?token=hush`);
      await expect(request).rejects.toMatchObject({ message: expect.not.stringContaining('hush') });
    }
  });

  test('in a form are not posted on to another address', async () => {
    const other = await startServer(() => notes);
    const server = await startServer(() => redirect(other.url, 307));
    await expect(clientOf({ url: server.url }).get(server.url, { form: { token: 'a' } })).rejects.toThrow(/307/);
    expect(other.requests).toEqual([]);
  });
});

describe('a list', () => {
  const Numbers = v.pipe(
    v.array(v.number()),
    v.transform((items) => ({ items })),
  );
  async function all(client: ReturnType<typeof clientOf>, url: string) {
    const items = [];
    for await (const item of client.list(url, Numbers)) items.push(item);
    return items;
  }

  test('is followed through both kinds of header, also from the cache, and to another origin with no token', async () => {
    const other = await startServer(() => ({ body: [3] }));
    const server = await startServer(({ url }): Answer =>
      url.searchParams.has('page')
        ? { body: [2], headers: { link: `</first>; rel="prev", <${other.url}>; rel="next"` } }
        : { body: [1], headers: { 'x-next-page': '2' } },
    );
    const client = clientOf({ url: server.url, authorization: 'Bearer a' });
    expect([await all(client, server.url), await all(client, server.url)].flat()).toEqual([1, 2, 3, 1, 2, 3]);
    expect(other.authorizations()).toEqual([]);
  });

  test('that goes in a circle is refused', async () => {
    const server = await startServer(() => ({ body: [1], headers: { link: '</>; rel="next"' } }));
    await expect(all(clientOf({ url: server.url }), server.url)).rejects.toThrow(/never ends/);
  });

  test('of the wrong shape is refused', async () => {
    const server = await startServer(() => ({ body: [1, 'two'] }));
    await expect(all(clientOf({ url: server.url }), server.url)).rejects.toThrow(/expected JSON \(at 1\)/);
  });
});

describe('the cache', () => {
  test('serves a 304, notices a change, and holds no address', async () => {
    let body = 'first';
    const server = await startServer(() => ({ body }));
    const client = clientOf({ url: server.url });
    const url = `${server.url}/?token=hush`;
    expect([await client.text(url), await client.text(url)]).toEqual(['first', 'first']);
    body = 'second';
    expect(await client.text(url)).toBe('second');
    expect(server.requests.map(({ status }) => status)).toEqual([200, 304, 200]);
    const folder = path.join(client.settings.home, 'cache');
    expect(readdirSync(folder).map((file) => readFileSync(path.join(folder, file), 'utf8'))).toEqual([
      expect.not.stringContaining('hush'),
    ]);
  });

  test('is done without where it cannot be written', async () => {
    const server = await startServer(() => notes);
    const client = clientOf({ url: server.url });
    writeFileSync(client.settings.home, 'a file in the way');
    expect(await client.text(server.url)).toBe(notes.body);
  });
});

describe('a fault', () => {
  const inHalfAnHour = () => String(Math.floor(Date.now() / 1000) + 30 * 60 - 1);

  test.each([
    ['a dropped connection', droppedConnection],
    ['502', { status: 502 }],
    ['a short rate limit', { status: 429, headers: { 'retry-after': '1' } }],
  ])('that passes is retried: %s', async (_, fault) => {
    const server = await startServer(() => notes);
    server.fail('/', fault, 2);
    expect(await clientOf({ url: server.url }).text(server.url)).toBe(notes.body);
  });

  test.each([
    [droppedConnection, 7, failure('network', /connection was dropped/)],
    [{ status: 503 }, 7, failure('network', /503 Service Unavailable/)],
    [{ status: 524 }, 7, failure('network', /524/)],
    [{ status: 501 }, 1, failure('network', /501/)],
    [{ status: 404 }, 1, failure('not-found', /was not found/)],
    [{ status: 304 }, 1, failure('network', /304/)],
    [{ status: 403 }, 1, failure('denied', /refused/)],
    [signInPage, 1, failure('denied', /web page, perhaps to sign in/)],
    [{ status: 429 }, 7, failure('rate-limited', /in 1 minute/)],
    [{ status: 429, headers: { 'retry-after': '45' } }, 1, failure('rate-limited', /in 45 seconds/)],
    [{ status: 403, body: 'You have exceeded a secondary rate limit' }, 1, failure('rate-limited', /in 1 minute/)],
    [redirect('/'), 11, failure('network', /redirects too many times/)],
    [redirect('file:///notes.md'), 1, failure('network', /not valid/)],
    [{ body: Buffer.from([0x89, 0x50, 0, 0]) }, 1, failure('unreadable', /binary/)],
  ])('that lasts is named: %j', async (fault, requests, expected) => {
    const server = await startServer(() => fault);
    await expect(clientOf({ url: server.url }).text(server.url)).rejects.toMatchObject(expected);
    expect(server.requests).toHaveLength(requests);
  });

  test.each([
    [403, 'x-ratelimit'],
    [429, 'ratelimit'],
  ])('of a spent quota says when it is renewed: %i', async (status, prefix) => {
    const headers = { [`${prefix}-remaining`]: '0', [`${prefix}-reset`]: inHalfAnHour() };
    const server = await startServer(() => ({ status, headers }));
    await expect(clientOf({ url: server.url }).get(server.url)).rejects.toMatchObject(
      failure('rate-limited', /Try again in 30 minutes, at \d\d:\d\d/),
    );
  });

  test.each([
    ['says nothing', () => {}, /silent for 0.2 seconds/, 3],
    ['stops in the middle', (response: ServerResponse) => void response.write('## 1'), /silent for/, 3],
    ['drips', writeForever('x', 20, { 'content-length': '9000000' }), /too slow/, 1],
    ['never ends', writeForever('x'.repeat(MEGABYTE), 1), /over the limit/, 1],
  ])('of a server that %s ends in a message', async (_, behaviour, message, requests) => {
    const server = await startServer(({ path }) => (path === '/' ? behaviour : notes));
    const client = clientOf({ url: server.url }, { RELNOTES_HTTP_TIMEOUT: '0.2' });
    await expect(client.get(server.url)).rejects.toThrow(message);
    expect(server.requests).toHaveLength(requests);
    expect(await client.text(`${server.url}/another`)).toBe(notes.body);
  });

  test('of silence is retried, also behind a proxy, and a server that stays silent is asked no more', async () => {
    const server = await startServer(({ path }) => (path === '/late' ? notes : () => {}));
    const client = clientOf({ url: server.url }, { RELNOTES_HTTP_TIMEOUT: '0.2', HTTP_PROXY: server.url });
    server.fail('/late', () => {}, 1);
    expect(await client.text(`${server.url}/late`)).toBe(notes.body);
    await Promise.allSettled([client.get(`${server.url}/a`), client.get(`${server.url}/b`)]);
    await expect(client.get(`${server.url}/late`)).rejects.toThrow(/silent/);
  });

  test('of size is refused, whether declared or hidden by compression', async () => {
    const bomb = { headers: { 'content-encoding': 'gzip' }, body: gzipSync(Buffer.alloc(LIMITS.fileBytes + 1, 'x')) };
    for (const answer of [writeForever('x', 5, { 'content-length': String(60 * MEGABYTE) }), bomb]) {
      const server = await startServer(() => answer);
      await expect(clientOf({ url: server.url }).get(server.url)).rejects.toMatchObject(failure('too-large', /50 MB/));
    }
  });
});

test('a slow download that keeps coming may outlast the timeout, and reports its progress', async () => {
  const total = 30 * 16_384;
  const server = await startServer(() => (response) => {
    let left = 30;
    const timer = setInterval(() => response[--left > 0 ? 'write' : 'end']('x'.repeat(16_384)), 50);
    response.on('finish', () => clearInterval(timer));
  });
  const reports: Progress[] = [];
  const settings = testSettings({ offline: false, timing: { timeout: 0.5 } });
  const client = createClient({ url: server.url }, { settings, report: (progress) => reports.push(progress) });
  expect(await client.text(`${server.url}/NEWS`)).toHaveLength(total);
  expect(reports[0]).toMatchObject({ message: 'Downloading NEWS' });
});

test('a wait for a rate limit is shown, and can be cancelled', async () => {
  const controller = new AbortController();
  const server = await startServer(() => ({ status: 429, headers: { 'retry-after': '100' } }));
  const report = ({ message }: Progress) => controller.abort(message);
  const context = { settings: testSettings({ offline: false, timing: {} }), signal: controller.signal, report };
  await expect(createClient({ url: server.url }, context).get(server.url)).rejects.toMatchObject({
    name: 'AbortError',
    cause: `${server.host} is limiting requests. Trying again in 100 seconds`,
  });
});

test('a cancelled request ends as cancelled', async () => {
  const controller = new AbortController();
  const server = await startServer(() => () => controller.abort());
  const context = { settings: testSettings({ offline: false }), signal: controller.signal };
  await expect(createClient({ url: server.url }, context).get(server.url)).rejects.toMatchObject({
    name: 'AbortError',
  });
});

test('offline, no request is made', async () => {
  const server = await startServer(() => notes);
  const client = createClient({ url: server.url }, { settings: testSettings() });
  await expect(client.get(server.url)).rejects.toMatchObject({ code: 'offline' });
  expect(server.requests).toEqual([]);
});

test('Markdown that opens with a tag is no web page, whatever its type', async () => {
  const body = '<!-- generated -->\n## 1.0.0\n';
  const server = await startServer(() => ({ body, headers: { 'content-type': 'text/html' } }));
  expect(await clientOf({ url: server.url }).text(server.url)).toBe(body);
});

describe('the environment', () => {
  test('names a proxy, and the hosts that need none', async () => {
    const server = await startServer(() => ({ body: 'direct' }));
    const proxy = await startServer(({ url }) => ({ body: `proxied to ${url.host}` }));
    const text = (env: object) => clientOf({ url: server.url }, env).text(server.url);
    expect(await text({ http_proxy: `ann:pw@${proxy.host}` })).toBe(`proxied to ${server.host}`);
    expect(proxy.requests[0]?.headers['proxy-authorization']).toBe(`Basic ${btoa('ann:pw')}`);
    expect(await text({ HTTP_PROXY: proxy.url, NO_PROXY: '127.0.0.1' })).toBe('direct');
    await expect(text({ HTTP_PROXY: 'http://ann:pw@[' })).rejects.toThrow(/^HTTP_PROXY is not the address/);
  });

  test('names a proxy for https, which may ask for a login', async () => {
    const { tls, env } = await loopbackCertificate();
    const { url } = await startServer(() => notes, tls);
    const proxy = createServer().on('connect', (request, socket) => {
      if (!request.headers['proxy-authorization']) return socket.end('HTTP/1.1 407 Login\r\n\r\n');
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      return pipeline(socket, connect(Number(new URL(url).port), '127.0.0.1'), socket, () => {});
    });
    await new Promise<void>((resolve) => proxy.listen(0, '127.0.0.1', resolve));
    onTestFinished(() => void proxy.close());
    const host = `127.0.0.1:${(proxy.address() as AddressInfo).port}`;
    expect(await clientOf({ url }, { ...env, HTTPS_PROXY: `http://ann:pw@${host}` }).text(url)).toBe(notes.body);
    await expect(clientOf({ url }, { ...env, HTTPS_PROXY: host }).text(url)).rejects.toThrow(/the proxy refused/);
  });

  test('names further certificate authorities', async () => {
    const { tls, env } = await loopbackCertificate();
    const plain = await startServer(() => notes);
    const { url } = await startServer(({ path }) => (path === '/down' ? redirect(plain.url) : notes), tls);
    await expect(clientOf({ url }).get(url)).rejects.toThrow(/certificate is not trusted/);
    expect(await clientOf({ url }, env).text(url)).toBe(notes.body);
    expect(await clientOf({ url, checksCertificates: false }).text(url)).toBe(notes.body);
    await expect(clientOf({ url }, env).get(`${url}/down`)).rejects.toThrow(/not secure/);
  });
});
