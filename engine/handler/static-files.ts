import { readFile } from 'node:fs/promises';
import path from 'node:path';

const MEDIA_TYPES = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.js', 'text/javascript; charset=utf-8'],
  ['.css', 'text/css; charset=utf-8'],
  ['.svg', 'image/svg+xml'],
  ['.png', 'image/png'],
]);

/** The bundler writes no other names. With no escapes, separators or leading dots, no path can leave the folder. */
const PLAIN_NAME = /^[\w-][\w.-]*$/;

export async function staticFile(folder: string, urlPath: string): Promise<Response> {
  const file = urlPath || 'index.html';
  const mediaType = MEDIA_TYPES.get(path.extname(file));
  const servable = mediaType !== undefined && file.split('/').every((name) => PLAIN_NAME.test(name));
  const bytes = servable && (await readFile(path.join(folder, file)).catch(() => undefined));
  if (!bytes) return new Response('Not found.', { status: 404 });
  return new Response(new Uint8Array(bytes), { headers: { 'content-type': mediaType } });
}
