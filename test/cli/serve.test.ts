import { once } from 'node:events';
import { request, type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startServer } from '../../cli/serve/server.ts';
import { createEngine } from '../../engine/engine.ts';
import { tempFolder, testSettings } from '../support/folders.ts';
import { relnotes, startRelnotes } from '../support/relnotes.ts';
import { callApi } from '../support/replies.ts';

const NOTES = '# Changelog\n\n## 1.1.0\n\n- Add a lid.\n\n## 1.0.0\n\n- Boil water.\n';

async function ownServer() {
  const { server, address } = await startServer(createEngine(testSettings()), tempFolder({ 'index.html': 'Page' }));
  onTestFinished(() => server.close().closeAllConnections());
  const { port, pathname: base } = new URL(address);

  /** Not `fetch`, which tidies paths and will not set Host. */
  async function send(method: string, path: string, headers: OutgoingHttpHeaders = {}) {
    const sent = request({ host: '127.0.0.1', port, method, path, headers }).end(method === 'POST' ? '{}' : undefined);
    const [response] = (await once(sent, 'response')) as [IncomingMessage];
    return response.resume();
  }
  return { server, port, base, send };
}

describe('who is answered', () => {
  test('listens on loopback, with a new secret each time', async () => {
    const [first, second] = [await ownServer(), await ownServer()];
    expect(first.server.address()).toMatchObject({ address: '127.0.0.1' });
    expect(first.base).toMatch(/^\/[0-9a-f]{32}\/$/);
    expect(first.base).not.toBe(second.base);
  });

  test('refuses a request without the secret, and does not tell it', async () => {
    const { send, base } = await ownServer();
    const secret = base.slice(1, -1);
    for (const start of ['/', `/${secret.slice(1)}/`, `/${secret}0/`, `/x${base}`, `${base}../`]) {
      for (const response of [await send('GET', start), await send('POST', `${start}api/library`)]) {
        expect(response.statusCode, `under ${start}`).toBe(403);
        expect(response.rawHeaders.join()).not.toContain(secret);
      }
    }
  });

  test('refuses another origin, even with the secret', async () => {
    const { send, base, port } = await ownServer();
    for (const origin of ['https://other.example', 'null', 'http://127.0.0.1:1', `http://localhost:${port}`]) {
      for (const method of ['POST', 'OPTIONS']) {
        const response = await send(method, `${base}api/library`, { origin });
        expect(response.statusCode, `${method} from ${origin}`).toBe(403);
        expect(response.headers).not.toHaveProperty('access-control-allow-origin');
      }
    }
  });

  test('refuses another name that has been pointed at loopback', async () => {
    const { send, base, port } = await ownServer();
    for (const host of [`other.example:${port}`, `localhost.other.example:${port}`]) {
      expect((await send('POST', `${base}api/library`, { host, origin: `http://${host}` })).statusCode).toBe(403);
      expect((await send('GET', `http://127.0.0.1:${port}${base}`, { host })).statusCode).toBe(403);
    }
  });

  test('answers through a tunnel that ends on another port', async () => {
    const { send, base } = await ownServer();
    const headers = { host: 'localhost:9000', origin: 'http://localhost:9000' };
    expect((await send('POST', `${base}api/library`, headers)).statusCode).toBe(200);
  });

  test('mends an address that has lost its last slash', async () => {
    const { send, base } = await ownServer();
    expect((await send('GET', base.slice(0, -1))).headers.location).toBe(base);
  });
});

describe('the command', () => {
  test('adds its sources, and prints an address that opens on the first', async () => {
    const cwd = tempFolder({ 'toaster/CHANGELOG.md': NOTES, 'kettle/CHANGELOG.md': NOTES });
    const server = await startRelnotes(['serve', 'toaster', 'kettle', '--offline'], {
      settings: testSettings({ cwd }),
    });
    const address = await server.address();
    const { sources, offline } = await callApi(address, 'library', {});
    expect(sources.map((source) => source.name)).toEqual(['kettle', 'toaster']);
    expect(server.output.stdout).toBe(`${new URL('.', address)}#/source/${sources[1]!.id}\n`);
    expect(offline).toBe(true);
  });

  test('reads standard input', async () => {
    const address = await (await startRelnotes(['serve', '-'], { input: NOTES })).address();
    expect((await callApi(address, 'library', {})).sources).toMatchObject([{ newest: '1.1.0' }]);
  });

  test('serves nothing when a source is missing', async () => {
    const { status, stdout, stderr } = await relnotes(['serve', './missing.md', '--offline']);
    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    expect(stderr).toMatch(/^relnotes: .*missing\.md.*\n$/);
  });

  test('says that a port is in use', async () => {
    const { port } = await ownServer();
    const { status, stderr } = await relnotes(['serve', '--port', port]);
    expect(status).toBe(2);
    expect(stderr).toContain(`Port ${port} is in use`);
  });
});
