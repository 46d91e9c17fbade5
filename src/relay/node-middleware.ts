import type { IncomingMessage, ServerResponse } from 'node:http';
import { type Broker, closeBroker, sharedBroker } from './broker.js';
import { type IncomingRequest, type Reply, errorReply } from './http-messages.js';
import { RELAY_ROUTE } from './protocol.js';
import { route } from './route.js';
import { type RelayOptions, type Settings, readSettings } from './settings.js';

/** Takes Node's request and response, or Fastify's wrappers around them. */
export interface RelayMiddleware {
  (
    request: IncomingMessage | { raw: IncomingMessage },
    response: ServerResponse | { raw: ServerResponse; hijack(): unknown },
    next?: () => void,
  ): void;
  /** Ends the streams of open tabs, which would otherwise keep the server from closing. */
  close(): void;
}

type ExpressLike = IncomingMessage & { originalUrl?: string; body?: unknown };

function bodyOf(request: ExpressLike): ReturnType<IncomingRequest['body']> {
  // Destroying the request at the size limit would also lose the answer that explains it.
  if (!request.readableEnded) return request.iterator({ destroyOnReturn: false });
  // A body parser came first.
  const { body = '' } = request;
  if (Buffer.isBuffer(body)) return [body];
  return [Buffer.from(typeof body === 'string' ? body : JSON.stringify(body))];
}

function whenClosed(response: ServerResponse, listener: () => void): void {
  if (response.destroyed) listener();
  else response.once('close', listener);
}

function toIncomingRequest(request: ExpressLike, response: ServerResponse, query: string): IncomingRequest {
  return {
    method: request.method ?? 'GET',
    query: new URLSearchParams(query),
    header(name) {
      // HTTP/2 carries the host in :authority.
      const fallback = name === 'host' ? request.headers[':authority'] : undefined;
      return (request.headers[name] ?? fallback)?.toString();
    },
    peer: request.socket.remoteAddress,
    body: () => bodyOf(request),
    onHangUp: (listener) => whenClosed(response, listener),
  };
}

function send(request: IncomingMessage, response: ServerResponse, { status, headers, body }: Reply): void {
  request.resume();
  // Another middleware, such as a timeout, may have answered while the relay waited.
  if (response.headersSent) return;
  if (typeof body === 'string') {
    response.writeHead(status, headers).end(body);
    return;
  }
  // On a kept connection the tab would reopen its stream to a server that is closing.
  response.shouldKeepAlive = false;
  response.writeHead(status, headers);
  const write = (text: string): void => {
    if (!response.writableEnded) response.write(text);
  };
  const cleanUp = body({ write, end: () => response.end() });
  whenClosed(response, cleanUp);
}

export function createMiddleware(broker: Broker, settings: Settings): RelayMiddleware {
  const middleware = (...[incoming, outgoing, next]: Parameters<RelayMiddleware>): void => {
    const request: ExpressLike = 'readableEnded' in incoming ? incoming : incoming.raw;
    const response = 'writeHead' in outgoing ? outgoing : outgoing.raw;
    const [path = '', ...query] = (request.originalUrl ?? request.url ?? '').split('?');
    if (path.replace(/\/$/, '') !== RELAY_ROUTE) {
      if (next) next();
      else send(request, response, errorReply(404, `Nothing is here. The relay is at ${RELAY_ROUTE}.`));
      return;
    }
    if ('hijack' in outgoing) outgoing.hijack();
    route(toIncomingRequest(request, response, query.join('?')), broker, settings)
      .then((reply) => send(request, response, reply))
      .catch((error: Error) => response.destroy(error));
  };
  return Object.assign(middleware, { close: () => closeBroker(broker) });
}

/**
 * The relay for `node:http`, Express and Fastify. It answers `/api/dev-screenshot` and passes on the rest.
 *
 * @example
 * app.use(relayMiddleware()); // Express
 * app.addHook('onRequest', relayMiddleware()); // Fastify
 */
export function relayMiddleware(options: RelayOptions = {}): RelayMiddleware {
  const settings = readSettings(options);
  return createMiddleware(sharedBroker(settings.dir), settings);
}
