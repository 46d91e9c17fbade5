import { clearInterval, setInterval } from 'node:timers';
import { messageOf } from '../base/errors.js';
import { type Broker, type CaptureRequest, addTab, startRequest } from './broker.js';
import { clientScript } from './client-script.js';
import { type IncomingRequest, type Reply, errorReply } from './http-messages.js';
import { QUERY, isReservedName } from './protocol.js';
import { receiveUpload } from './receive-upload.js';
import type { Settings } from './settings.js';
import { refusalReason } from './site-guard.js';

/** Proxies commonly drop a stream after 30 or 60 s of silence. */
const HEARTBEAT_MS = 15_000;
/** A browser's own 3 s would use up a third of a request's time after each server restart. */
const RETRY_MS = 500;
const CALLER_FLAGS: string[] = [QUERY.html, QUERY.reload, QUERY.bytes];
const PREFLIGHT_HEADERS = {
  'access-control-allow-methods': 'GET, POST',
  'access-control-allow-headers': 'content-type, last-event-id',
  'access-control-allow-private-network': 'true',
};

function openStream({ query }: IncomingRequest, broker: Broker): Reply {
  return {
    status: 200,
    // Compression and nginx would hold events back.
    headers: {
      'content-type': 'text/event-stream; charset=utf-8',
      'cache-control': 'no-store, no-transform',
      'x-accel-buffering': 'no',
    },
    body(stream) {
      stream.write(`retry: ${RETRY_MS}\n\n`);
      const heartbeat = setInterval(() => stream.write(':\n\n'), HEARTBEAT_MS).unref();
      const removeTab = addTab(broker, {
        stream,
        id: query.get(QUERY.tab) || null,
        used: Number(query.get(QUERY.used)) || Date.now(),
        reloaded: query.get(QUERY.reloaded),
      });
      return () => {
        clearInterval(heartbeat);
        removeTab();
      };
    },
  };
}

function askTab(request: IncomingRequest, broker: Broker, timeout: number): Reply | Promise<Reply> {
  const { query } = request;
  const unknown = [...query.keys()].find((name) => isReservedName(name) && !CALLER_FLAGS.includes(name));
  if (unknown) return errorReply(400, `The relay has no flag "${unknown}". Use one of ${CALLER_FLAGS.join(', ')}.`);
  if (broker.active) return errorReply(409, 'A capture is already in progress. Wait for its answer, then ask again.');
  const capture: CaptureRequest = {
    kind: query.has(QUERY.html) ? 'html' : 'screenshot',
    params: Object.fromEntries([...query].filter(([name]) => !isReservedName(name))),
    reload: query.has(QUERY.reload),
    withBytes: query.has(QUERY.bytes),
  };
  return new Promise((resolve) => {
    const active = startRequest(broker, capture, { timeout, respond: resolve });
    request.onHangUp(() => active.settle(errorReply(499, 'The caller hung up.')));
  });
}

async function serve(request: IncomingRequest, broker: Broker, settings: Settings): Promise<Reply> {
  const { method, query } = request;
  if (method === 'OPTIONS') return { status: 204, headers: PREFLIGHT_HEADERS, body: '' };
  if (method === 'POST') return receiveUpload(request, broker, settings);
  if (method !== 'GET') {
    const reply = errorReply(405, `The relay does not take ${method}. Use GET to ask for a capture.`);
    return { ...reply, headers: { ...reply.headers, allow: 'GET, POST, OPTIONS' } };
  }
  if (query.has(QUERY.stream)) return openStream(request, broker);
  if (query.has(QUERY.client)) {
    return { status: 200, headers: { 'content-type': 'text/javascript; charset=utf-8' }, body: clientScript() };
  }
  return askTab(request, broker, settings.timeout);
}

/** Answers one request to the relay's route. It never rejects. */
export async function route(request: IncomingRequest, broker: Broker, settings: Settings): Promise<Reply> {
  if (settings.isProduction()) return errorReply(404, 'The relay is off, because NODE_ENV is production.');
  const refusal = refusalReason(request, settings.allowHosts);
  if (refusal !== null) return errorReply(403, refusal);

  const reply = await serve(request, broker, settings).catch((error) => errorReply(500, messageOf(error)));
  const origin = request.header('origin');
  const cors: Reply['headers'] = origin === undefined ? {} : { 'access-control-allow-origin': origin, vary: 'origin' };
  const headers = { 'cache-control': 'no-store', 'x-content-type-options': 'nosniff', ...cors, ...reply.headers };
  return { ...reply, headers };
}
