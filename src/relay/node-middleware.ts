import type { IncomingMessage, ServerResponse } from 'node:http';
import { type Broker, closeBroker, sharedBroker } from './broker.js';
import { type Exchange, type Reply, failure } from './exchange.js';
import { RELAY_ROUTE } from './protocol.js';
import { route } from './route.js';
import { type RelayOptions, type Settings, settingsOf } from './settings.js';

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

function bodyOf(request: ExpressLike): ReturnType<Exchange['body']> {
  // Destroying the request at the size limit would also lose the answer that explains it.
  if (!request.readableEnded) return request.iterator({ destroyOnReturn: false });
  // A body parser came first.
  const { body = '' } = request;
  return [Buffer.isBuffer(body) ? body : Buffer.from(typeof body === 'string' ? body : JSON.stringify(body))];
}

function whenClosed(response: ServerResponse, listener: () => void): void {
  if (response.destroyed) listener();
  else response.once('close', listener);
}

function exchangeOf(request: ExpressLike, response: ServerResponse, query: string): Exchange {
  return {
    method: request.method ?? 'GET',
    query: new URLSearchParams(query),
    // HTTP/2 carries the host in :authority.
    header: (name) =>
      (request.headers[name] ?? (name === 'host' ? request.headers[':authority'] : undefined))?.toString(),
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
  whenClosed(response, body({ write, end: () => response.end() }));
}

export function middlewareFor(broker: Broker, settings: Settings): RelayMiddleware {
  const middleware = (...[incoming, outgoing, next]: Parameters<RelayMiddleware>): void => {
    const request: ExpressLike = 'readableEnded' in incoming ? incoming : incoming.raw;
    const response = 'writeHead' in outgoing ? outgoing : outgoing.raw;
    const [path = '', ...query] = (request.originalUrl ?? request.url ?? '').split('?');
    if (path.replace(/\/$/, '') !== RELAY_ROUTE) {
      return next ? next() : send(request, response, failure(404, `Nothing is here. The relay is at ${RELAY_ROUTE}.`));
    }
    if ('hijack' in outgoing) outgoing.hijack();
    route(exchangeOf(request, response, query.join('?')), broker, settings)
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
  const settings = settingsOf(options);
  return middlewareFor(sharedBroker(settings.dir), settings);
}
