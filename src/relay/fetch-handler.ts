import { closeBroker, sharedBroker } from './broker.js';
import type { Exchange, Reply } from './exchange.js';
import { route } from './route.js';
import { type RelayOptions, settingsOf } from './settings.js';

export interface RelayHandler {
  (request: Request): Promise<Response>;
  /** Ends the streams of open tabs, which would otherwise keep the server from closing. */
  close(): void;
}

async function* chunksOf(request: Request): AsyncIterable<Uint8Array> {
  // Not cancelled at the size limit: some servers then drop the connection, and with it the answer.
  const reader = request.body?.getReader();
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) yield part.value;
}

function exchangeOf(request: Request): Exchange {
  const url = new URL(request.url);
  return {
    method: request.method,
    query: url.searchParams,
    header: (name) => request.headers.get(name) ?? (name === 'host' ? url.host : undefined),
    body: () => chunksOf(request),
    // The closure holds the request: once that is collected, its signal no longer fires.
    onHangUp: (listener) => (request.signal.aborted ? listener() : request.signal.addEventListener('abort', listener)),
  };
}

function streamOf(open: Exclude<Reply['body'], string>, exchange: Exchange): ReadableStream<Uint8Array> {
  let live = true;
  let leave = (): void => {};
  const stop = (): void => {
    live = false;
    leave();
  };
  return new ReadableStream({
    start(controller) {
      const end = (): void => {
        if (live) controller.close();
        stop();
      };
      leave = open({ write: (text) => live && controller.enqueue(new TextEncoder().encode(text)), end });
      // Servers report a lost tab by aborting the request, by cancelling the stream, or both.
      exchange.onHangUp(end);
    },
    cancel: stop,
  });
}

/**
 * The relay for servers that map a `Request` to a `Response`. It answers whatever path it is mounted on.
 *
 * @example
 * export const GET = relayHandler(); // Next.js: app/api/dev-screenshot/route.ts
 * export const POST = GET;
 */
export function relayHandler(options: RelayOptions = {}): RelayHandler {
  const settings = settingsOf(options);
  const broker = sharedBroker(settings.dir);
  const handler = async (request: Request): Promise<Response> => {
    const exchange = exchangeOf(request);
    const { status, headers, body } = await route(exchange, broker, settings);
    return new Response(typeof body === 'string' ? body || null : streamOf(body, exchange), { status, headers });
  };
  return Object.assign(handler, { close: () => closeBroker(broker) });
}
