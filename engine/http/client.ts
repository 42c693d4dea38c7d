/** The one way to the network: redirects, retries, ETags and paging, with a token kept to its own origin. */

import { setTimeout } from 'node:timers/promises';
import * as v from 'valibot';
import { startsAsWebPage } from '../../parsers/decode-text.ts';
import { decodeText } from '../../parsers/decode-text.ts';
import { RelnotesError } from '../../parsers/errors.ts';
import { readCached, writeCached } from './cache.ts';
import { exchange, isGzip, type HttpContext } from './exchange.ts';
import { hasCode, PassingError, shown, statusFailure, TimeoutError, type Reply } from './failures.ts';

/** The server that a client is for. Requests to any other origin go with none of this. */
export interface Service {
  url: string;
  /** The value of the `Authorization` header. */
  authorization?: string;
  /** A sentence on how to give this service a token. */
  advice?: string;
  /** A file server answers at once. An API may have work to do first. */
  isApi?: boolean;
  checksCertificates?: boolean;
}

interface RequestOptions {
  accept?: string;
  /** Makes it a POST, which is neither cached nor redirected. */
  form?: Record<string, string>;
}

type Schema<Output> = v.GenericSchema<unknown, Output>;

/** One page of a list. `next` may be relative. Without it, the `Link` and `X-Next-Page` headers are followed. */
export interface Page<Item> {
  items: Item[];
  next?: string | null;
}

/** Each method throws a RelnotesError for anything but success. */
export interface Client {
  get(url: string | URL, options?: RequestOptions): Promise<Reply>;
  /** Refuses a web page. */
  text(url: string | URL, options?: RequestOptions): Promise<string>;
  json<Output>(url: string | URL, schema: Schema<Output>, options?: RequestOptions): Promise<Output>;
  /** Fetches each page only when the items before it have been taken. */
  list<Item>(url: string | URL, schema: Schema<Page<Item>>): AsyncGenerator<Item>;
}

const API_PATIENCE_SECONDS = 15;
const RETRY_DELAYS_MS = [200, 600];
/** A longer wait is the user's to choose. */
const MAX_WAIT_SECONDS = 2;
const MAX_REDIRECTS = 10;
const MAX_PAGES = 500;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

export function createClient(service: Service, context: HttpContext): Client {
  const { origin } = new URL(service.url);
  const { home } = context.settings;
  /** By origin: the servers that have told this client to stay away, or have run out of time. */
  const givenUp = new Map<string, RelnotesError>();

  async function follow(start: URL, headers: Record<string, string>, { form }: RequestOptions): Promise<Reply> {
    let url = start;
    // A chain that has left the origin gets no token again, even if it comes back.
    let isAtHome = true;
    for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
      isAtHome &&= url.origin === origin;
      const { authorization } = service;
      const request = {
        url,
        form,
        headers: isAtHome && authorization ? { ...headers, authorization } : headers,
        patience: service.isApi ? API_PATIENCE_SECONDS : undefined,
        checksCertificates: url.origin !== origin || service.checksCertificates !== false,
      };
      const reply = await exchange(request, context);
      const location = reply.headers.get('location');
      if (!REDIRECTS.has(reply.status) || !location || form) return reply;
      url = linkedUrl(location, url);
    }
    throw new RelnotesError('network', `${shown(start)} could not be fetched: it redirects too many times.`);
  }

  async function attempt(url: URL, options: RequestOptions): Promise<Reply> {
    const { accept = '*/*', form } = options;
    const key = `${accept} ${url.href}`;
    const cached = form ? undefined : readCached(home, key);
    const etag = cached?.headers.get('etag');
    const reply = await follow(url, etag ? { accept, 'if-none-match': etag } : { accept }, options);
    if (reply.status === 304 && cached) return { ...reply, ...cached, status: 200 };
    if (reply.status >= 300 || reply.status === 206) {
      throw statusFailure(url, reply, service.advice, service.isApi && !service.authorization);
    }
    // What matters of an archive is kept in its snapshot.
    if (reply.headers.get('etag') && !form && !isGzip(reply.body)) await writeCached(home, key, reply);
    return reply;
  }

  async function get(address: string | URL, options: RequestOptions = {}): Promise<Reply> {
    const url = new URL(address);
    const earlier = givenUp.get(url.origin);
    if (earlier) throw earlier;
    for (let retries = 0; ; retries++) {
      try {
        return await attempt(url, options);
      } catch (error) {
        const delay = retryDelay(error, retries);
        if (delay === undefined) {
          if (error instanceof TimeoutError || hasCode(error, 'rate-limited')) givenUp.set(url.origin, error);
          throw error;
        }
        context.report?.({ message: `Trying ${url.host} again` });
        await setTimeout(delay, undefined, { signal: context.signal });
      }
    }
  }

  function textOf(url: URL, reply: Reply): string {
    if (isWebPage(reply)) throw webPageFailure(url, service.advice);
    return decodeText(reply.body, shown(url));
  }

  function jsonOf<Output>(url: URL, reply: Reply, schema: Schema<Output>): Output {
    const json = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), textOf(url, reply));
    if (json.success) return json.output;
    const field = v.getDotPath(json.issues[0]);
    const where = field ? ` (at ${field.slice(0, 80)})` : '';
    throw new RelnotesError('unreadable', `${shown(url)} did not answer with the expected JSON${where}.`);
  }

  async function* list<Item>(address: string | URL, schema: Schema<Page<Item>>): AsyncGenerator<Item> {
    const seen = new Set<string>();
    let url = new URL(address);
    while (!seen.has(url.href) && seen.size < MAX_PAGES) {
      seen.add(url.href);
      const reply = await get(url, { accept: 'application/json' }).catch((error: unknown) => {
        // Only the first page can say that there is no such list.
        if (seen.size === 1 || !hasCode(error, 'not-found')) throw error;
        throw new RelnotesError('network', `The list at ${shown(url)} breaks off at page ${seen.size}.`);
      });
      const { items, next = nextPage(url, reply) } = jsonOf(url, reply, schema);
      yield* items;
      if (!next) return;
      url = linkedUrl(next, reply.url);
    }
    throw new RelnotesError('too-large', `The list at ${shown(url)} has over ${MAX_PAGES} pages, or never ends.`);
  }

  return {
    get,
    text: async (url, options) => textOf(new URL(url), await get(url, options)),
    json: async (url, schema, options) =>
      jsonOf(new URL(url), await get(url, { accept: 'application/json', ...options }), schema),
    list,
  };
}

export async function allOf<Item>(list: AsyncIterable<Item>): Promise<Item[]> {
  const items = [];
  for await (const item of list) items.push(item);
  return items;
}

/** An address that a server gave. It must be a web address, and is never a step down from https. */
export function linkedUrl(link: string, from: URL): URL {
  const url = URL.canParse(link, from) ? new URL(link, from) : undefined;
  if (url?.protocol !== 'https:' && url?.protocol !== from.protocol) {
    throw new RelnotesError('network', `${shown(from)} leads to an address that is not valid, or not secure.`);
  }
  return Object.assign(url, { username: '', password: '' });
}

export function basicAuthorization(user: string, password: string): string {
  return `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`;
}

/** The type alone does not tell: some servers call every file HTML, and Markdown may open with a tag or a comment. */
export function isWebPage({ headers, body }: Reply): boolean {
  const start = body.toString('utf8', 0, 1000).trimStart();
  if (startsAsWebPage(start)) return true;
  return /html/i.test(headers.get('content-type') ?? '') && start.startsWith('<') && !/^#+ /m.test(start);
}

/** In milliseconds. Undefined where another try is of no use. */
function retryDelay(error: unknown, retries: number): number | undefined {
  const delay = RETRY_DELAYS_MS[retries];
  if (delay === undefined || !(error instanceof PassingError) || error.waitSeconds > MAX_WAIT_SECONDS) return undefined;
  return Math.max(delay, error.waitSeconds * 1000);
}

function webPageFailure(url: URL, advice = ''): RelnotesError {
  return new RelnotesError('denied', `${shown(url)} gave a web page, perhaps to sign in. ${advice}`.trim());
}

function nextPage(url: URL, { headers }: Reply): string | undefined {
  const linked = /<([^<>]*)>\s*;\s*rel="?next\b/.exec(headers.get('link') ?? '')?.[1];
  const page = headers.get('x-next-page');
  if (linked || !page) return linked;
  const next = new URL(url);
  next.searchParams.set('page', page);
  return next.href;
}
