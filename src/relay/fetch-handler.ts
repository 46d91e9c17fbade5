import { closeBroker, sharedBroker } from './broker.js';
import type { IncomingRequest, OpenStream } from './http-messages.js';
import { route } from './route.js';
import { type RelayOptions, readSettings } from './settings.js';

export interface RelayHandler {
  (request: Request): Promise<Response>;
  /** Ends the streams of open tabs, which would otherwise keep the server from closing. */
  close(): void;
}

async function* readChunks(request: Request): AsyncIterable<Uint8Array> {
  if (!request.body) return;
  // The reader is not cancelled at the size limit: some servers then drop the connection, and with it the reply.
  const reader = request.body.getReader();
  while (true) {
    const { value } = await reader.read();
    if (!value) return;
    yield value;
  }
}

function toIncomingRequest(request: Request): IncomingRequest {
  const url = new URL(request.url);
  return {
    method: request.method,
    query: url.searchParams,
    header: (name) => request.headers.get(name) ?? (name === 'host' ? url.host : undefined),
    body: () => readChunks(request),
    // The closure holds the request: once that is collected, its signal no longer fires.
    onHangUp(listener) {
      if (request.signal.aborted) listener();
      else request.signal.addEventListener('abort', listener);
    },
  };
}

function createResponseStream(open: OpenStream, incoming: IncomingRequest): ReadableStream<Uint8Array> {
  let live = true;
  let cleanUp = (): void => {};
  const stop = (): void => {
    live = false;
    cleanUp();
  };
  return new ReadableStream({
    start(controller) {
      const end = (): void => {
        if (live) controller.close();
        stop();
      };
      const write = (text: string): void => {
        if (live) controller.enqueue(new TextEncoder().encode(text));
      };
      cleanUp = open({ write, end });
      // Servers report a lost tab by aborting the request, by cancelling the stream, or both.
      incoming.onHangUp(end);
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
  const settings = readSettings(options);
  const broker = sharedBroker(settings.dir);
  const handler = async (request: Request): Promise<Response> => {
    const incoming = toIncomingRequest(request);
    const { status, headers, body } = await route(incoming, broker, settings);
    if (typeof body !== 'string') return new Response(createResponseStream(body, incoming), { status, headers });
    // A 204 may not have a body, not even an empty one.
    return new Response(body || null, { status, headers });
  };
  return Object.assign(handler, { close: () => closeBroker(broker) });
}
