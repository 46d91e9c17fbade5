/** Responses that hold their whole body, and so need no await: Fastify's `inject()`, got, and `{ status, body }`. */
import { textOrBytes } from '../../base/text-or-bytes.js';
import { isRecord } from '../../base/validate.js';
import type { CapturedPage } from '../../page/view/captured-page.js';
import type { ExpectedStatus } from '../http/status.js';
import { type Body, checkHead, headerOf, pageOf } from './response.js';

interface WholeResponse {
  status?: number;
  statusCode?: number;
  headers?: unknown;
  body: unknown;
  url?: unknown;
  contentType?: string | null;
  /** The bytes that were sent. Fastify has the first, got the second. */
  rawPayload?: unknown;
  rawBody?: unknown;
  /** Only got has this. */
  redirectUrls?: unknown[];
}

function bodyOf({ rawPayload, rawBody, body }: Partial<WholeResponse>): Body | undefined {
  return textOrBytes(rawPayload ?? rawBody ?? body);
}

export function isWholeResponse(value: unknown): value is WholeResponse {
  return isRecord(value) && typeof (value.statusCode ?? value.status) === 'number' && bodyOf(value) !== undefined;
}

export function captureWholeResponse(response: WholeResponse, expected: ExpectedStatus): CapturedPage {
  const { headers, url, redirectUrls, contentType } = response;
  const head = {
    status: (response.statusCode ?? response.status)!,
    headers: {
      location: headerOf(headers, 'location'),
      'content-type': contentType ?? headerOf(headers, 'content-type'),
    },
    url: typeof url === 'string' ? url : undefined,
    followedUnless: redirectUrls?.length ? 'followRedirect: false' : undefined,
  };
  checkHead(head, expected);
  const untypedBody = contentType ? undefined : textOrBytes(response.body);
  return { ...pageOf(head, bodyOf(response)!, expected), untypedBody };
}
