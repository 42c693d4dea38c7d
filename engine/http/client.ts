/** The one way to the network: redirects, retries, ETags and paging, with a token kept to its own origin. */

import { setTimeout } from 'node:timers/promises';
import * as v from 'valibot';
import { startsAsWebPage } from '../../parsers/decode-text.ts';
import { RelnotesError } from '../../parsers/errors.ts';
import { plural } from '../../parsers/wording.ts';
import { decodeFile } from '../text-file.ts';
import { readCached, writeCached } from './cache.ts';
import { exchange, isGzip, type HttpContext } from './exchange.ts';
import { hasCode, shown, statusFailure, TimeoutError, type Reply } from './failures.ts';
import { retryPause, timingOf } from './timing.ts';

/** The server that a client is for. Requests to any other origin go with none of this. */
export interface Service {
  url: string;
  /** The value of the `Authorization` header. */
  authorization?: string;
  /** A sentence on how to give this service a token. */
  advice?: string;
  /** An API's rate limit is higher with a token. */
  isApi?: boolean;
  checksCertificates?: boolean;
  /** Seconds of silence, where the user has configured them for this service. */
  timeout?: number;
}

interface RequestOptions {
  accept?: string;
  /** Makes it a POST, which is neither cached nor redirected. */
  form?: Record<string, string>;
  /** The caller can do without the reply: one short try, whose failure is not held against the server. */
  optional?: boolean;
}

type Schema<Output> = v.GenericSchema<unknown, Output>;

/** One page of a list. `next` may be relative. Without it, the `Link` and `X-Next-Page` headers are followed. */
export interface Page<Item> {
  items: Item[];
  next?: string | null;
  /** The length of the whole list. Where `next` has an `offset`, the other pages are then fetched together. */
  total?: number | null;
}

/** Each method throws a RelnotesError for anything but success. */
export interface Client {
  get(url: string | URL, options?: RequestOptions): Promise<Reply>;
  /** Refuses a web page. */
  text(url: string | URL, options?: RequestOptions): Promise<string>;
  json<Output>(url: string | URL, schema: Schema<Output>, options?: RequestOptions): Promise<Output>;
  /** Fetches each page only when the items before it have been taken, unless the first gives a `total`. */
  list<Item>(url: string | URL, schema: Schema<Page<Item>>, onPage?: (reply: Reply) => void): AsyncGenerator<Item>;
}

const OPTIONAL_TIMEOUT_SECONDS = 5;
/** One file may be stuck. After this many, it is the server, and further requests would only be as slow. */
const MAX_TIMED_OUT_REQUESTS = 2;
const MAX_REDIRECTS = 10;
const MAX_PAGES = 500;
const MAX_EARLY_PAGES = 30;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

export function createClient(service: Service, context: HttpContext): Client {
  const { origin } = new URL(service.url);
  const { home } = context.settings;
  const timing = timingOf(context.settings, service.timeout);
  /** By origin: the servers that have told this client to stay away, or keep timing out. */
  const givenUp = new Map<string, RelnotesError>();
  let timedOut = 0;

  async function follow(start: URL, headers: Record<string, string>, options: RequestOptions): Promise<Reply> {
    const { form, optional } = options;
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
        timeout: optional ? Math.min(timing.timeout, OPTIONAL_TIMEOUT_SECONDS) : timing.timeout,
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

  /** undici's retry handler will not do: it repeats a reply that broke off only if the server offers ranges. */
  async function get(address: string | URL, options: RequestOptions = {}): Promise<Reply> {
    const url = new URL(address);
    for (const pauses: number[] = []; ;) {
      const earlier = givenUp.get(url.origin);
      if (earlier) throw earlier;
      try {
        return await attempt(url, options);
      } catch (error) {
        if (options.optional) throw error;
        const pause = retryPause(error, pauses, timing);
        if (pause === undefined) {
          const isDown = error instanceof TimeoutError && ++timedOut >= MAX_TIMED_OUT_REQUESTS;
          if (isDown || hasCode(error, 'rate-limited')) givenUp.set(url.origin, error);
          throw error;
        }
        pauses.push(pause);
        const cause = hasCode(error, 'rate-limited') ? 'is limiting requests' : 'gave no usable reply';
        context.report?.({ message: `${url.host} ${cause}. Trying again in ${plural(Math.ceil(pause), 'second')}` });
        await setTimeout(pause * 1000, undefined, { signal: context.signal });
      }
    }
  }

  function textOf(url: URL, reply: Reply): string {
    if (isWebPage(reply)) throw webPageFailure(url, service.advice);
    return decodeFile(reply.body, shown(url));
  }

  function jsonOf<Output>(url: URL, reply: Reply, schema: Schema<Output>): Output {
    const json = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), textOf(url, reply));
    if (json.success) return json.output;
    const field = v.getDotPath(json.issues[0]);
    const where = field ? ` (at ${field.slice(0, 80)})` : '';
    throw new RelnotesError('unreadable', `${shown(url)} did not answer with the expected JSON${where}.`);
  }

  async function* list<Item>(
    address: string | URL,
    schema: Schema<Page<Item>>,
    onPage?: (reply: Reply) => void,
  ): AsyncGenerator<Item> {
    const seen = new Set<string>();
    const getPage = (page: URL): Promise<Reply> => get(page, { accept: 'application/json' });
    const early = new Map<string, Promise<Reply>>();
    let url = new URL(address);
    while (!seen.has(url.href) && seen.size < MAX_PAGES) {
      seen.add(url.href);
      const reply = await (early.get(url.href) ?? getPage(url)).catch((error: unknown) => {
        // Only the first page can say that there is no such list.
        if (seen.size === 1 || !hasCode(error, 'not-found')) throw error;
        throw new RelnotesError('network', `The list at ${shown(url)} breaks off at page ${seen.size}.`);
      });
      const { items, total, next = nextPage(url, reply) } = jsonOf(url, reply, schema);
      onPage?.(reply);
      yield* items;
      if (!next) return;
      url = linkedUrl(next, reply.url);
      if (seen.size > 1 || !total) continue;
      for (const page of pagesByOffset(url, total)) early.set(page.href, prefetched(getPage(page)));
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

/** For work that is started before it is known to be needed. Its failure counts only where it is awaited. */
export function prefetched<Result>(work: Promise<Result>): Promise<Result> {
  work.catch(() => undefined);
  return work;
}

/** The second page of a list and those after it. The second one's offset is the size of a page. */
function pagesByOffset(second: URL, total: number): URL[] {
  const size = Number(second.searchParams.get('offset'));
  const length = size > 0 ? Math.min(Math.ceil(total / size) - 1, MAX_EARLY_PAGES) : 0;
  return Array.from({ length }, (_, index) => {
    const page = new URL(second);
    page.searchParams.set('offset', String(size * (index + 1)));
    return page;
  });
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
