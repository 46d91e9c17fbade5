/** Serves a review on loopback. */
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { type IncomingMessage, createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import * as v from 'valibot';
import { codeOf, isRenderLoopError, messageOf, usageError } from '../base/errors.js';
import { readCapped } from '../base/read-capped.js';
import { type Schema, parseJson } from '../base/validate.js';
import { type ReviewRequest, TOKEN_HEADER } from '../format/html/model.js';
import { pageShell } from '../format/html/page-shell.js';
import { refusalOf } from './request-guard.js';
import type { ReviewSession } from './session.js';

const LOOPBACK = '127.0.0.1';
const MAX_REQUEST_BYTES = 10_000;
const HEADERS = {
  'cache-control': 'no-store',
  'content-security-policy': "frame-ancestors 'none'",
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
};

const ANSWER = v.picklist(['accept', 'reject', 'noise']);
const REQUEST: Schema<ReviewRequest> = v.union([
  v.object({ version: v.string(), answer: ANSWER, cause: v.string() }),
  v.object({ version: v.string(), answer: ANSWER, entry: v.number() }),
  v.object({ version: v.string(), answer: v.literal('undo') }),
]);

interface Reply {
  status: number;
  type: string;
  body: string;
}

const text = (status: number, body: string): Reply => ({ status, type: 'text/plain', body });
const json = (value: unknown): Reply => ({ status: 200, type: 'application/json', body: JSON.stringify(value) });

async function replyTo(request: IncomingMessage, session: ReviewSession, secret: string): Promise<Reply> {
  const { method, headers, url = '' } = request;
  const [path, search] = url.split('?');
  const query = new URLSearchParams(search);
  const token = path === '/' ? (query.get('token') ?? undefined) : headers[TOKEN_HEADER]?.toString();
  const refusal = refusalOf({ host: headers.host, origin: headers.origin, token, writes: method !== 'GET' }, secret);
  if (refusal) return text(403, refusal);

  const route = `${method} ${path}`;
  if (route === 'GET /') {
    const body = pageShell({ title: 'render-loop review', fallback: ['The review needs JavaScript.'] });
    return { status: 200, type: 'text/html', body };
  }
  if (route === 'GET /state') return json(session.state());
  if (route === 'GET /detail') return json(session.detail(query.get('version') ?? '', Number(query.get('entry'))));
  if (route !== 'POST /answer') return text(404, 'There is no such page.');
  const body = await readCapped(request.iterator({ destroyOnReturn: false }), MAX_REQUEST_BYTES);
  const answer = body && parseJson(REQUEST, body.toString());
  return answer ? json(session.answer(answer)) : text(400, 'That is no answer of the review page.');
}

/** Answers the address of the page, with its token. The server runs until the process ends. */
export async function serveReview(session: ReviewSession, port = 0): Promise<string> {
  const token = randomBytes(24).toString('base64url');
  const server = createServer((request, response) => {
    void replyTo(request, session, token)
      .catch((error: unknown) => text(isRenderLoopError(error) ? 409 : 500, messageOf(error)))
      .then(({ status, type, body }) =>
        response.writeHead(status, { ...HEADERS, 'content-type': `${type}; charset=utf-8` }).end(body),
      );
  });
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    const cause = codeOf(error) === 'EADDRINUSE' ? 'it is in use' : messageOf(error);
    throw usageError(`The review cannot listen on port ${port}: ${cause}. Choose another, or leave --port out.`);
  }
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/?token=${token}`;
}
