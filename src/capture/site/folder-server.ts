import type { IncomingMessage, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { attempt, isRenderLoopError } from '../../base/errors.js';
import type { BuiltFolder } from './built-folder.js';
import { splitPath } from './paths.js';

function answer(folder: BuiltFolder, request: IncomingMessage, reply: ServerResponse): void {
  const { url = '/', method, headers, socket } = request;
  // Another name for this address would let a foreign page read the folder.
  if (headers.host !== `127.0.0.1:${socket.localPort}`) return void reply.writeHead(403).end();
  if (method !== 'GET' && method !== 'HEAD') return void reply.writeHead(405).end();
  const path = url.startsWith(folder.mount) ? url.slice(folder.mount.length - 1) : url;
  const found = attempt(() => {
    const file = folder.answer(path);
    // An app with one page draws each of its routes from that page.
    const isRoute = file.status === 404 && folder.pages.length === 1 && !/\.\w+$/.test(splitPath(path)[0]);
    return isRoute ? folder.answer(folder.pages[0]!) : file;
  });
  if (isRenderLoopError(found)) return void reply.writeHead(500).end(found.message);
  if (found.location) reply.setHeader('location', found.location);
  if (found.contentType) reply.setHeader('content-type', found.contentType);
  reply.writeHead(found.status).end(found.body);
}

/** Serves a folder on a free loopback port for as long as `use` takes. That gets the URL of the folder's top. */
export async function servingFolder<T>(folder: BuiltFolder, use: (root: string) => Promise<T>): Promise<T> {
  const { default: http } = await import('node:http');
  const server = http.createServer((request, reply) => answer(folder, request, reply));
  await new Promise<void>((resolve, reject) => server.once('error', reject).listen(0, '127.0.0.1', resolve));
  try {
    return await use(`http://127.0.0.1:${(server.address() as AddressInfo).port}${folder.mount}`);
  } finally {
    server.close().closeAllConnections();
  }
}
