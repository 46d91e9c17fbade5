/** The responses of Playwright and Puppeteer: what a page loaded, and what Playwright's `request` fetched. */
import { isUtf8 } from 'node:buffer';
import { messageOf } from '../../base/errors.js';
import { isRecord } from '../../base/validate.js';
import { type Body, type PendingResponse, unreadable } from './response.js';

interface DriverResponse {
  status(): number;
  headers(): Record<string, string>;
  url(): string;
  /** Playwright has the first, Puppeteer the second. */
  body?(): Promise<Buffer>;
  buffer?(): Promise<Buffer>;
  /** Only what a page loaded has a request. Playwright has the first method, Puppeteer the second. */
  request?(): { redirectedFrom?(): unknown; redirectChain?(): unknown[] };
  /** Playwright's `APIResponse` tells of a redirect nowhere but in this private log. */
  _fetchLog?(): Promise<string[]>;
}

export function isDriverResponse(value: unknown): value is DriverResponse {
  if (!isRecord(value)) return false;
  return [value.status, value.headers, value.url, value.body ?? value.buffer].every(
    (part) => typeof part === 'function',
  );
}

async function followedRedirect(response: DriverResponse): Promise<boolean> {
  const request = response.request?.();
  if (request) return Boolean(request.redirectedFrom?.() ?? request.redirectChain?.().length);
  const log = (await response._fetchLog?.()) ?? [];
  return log.filter((line) => /^\W*← [2-5]\d\d\b/.test(line)).length > 1;
}

async function bodyOf(response: DriverResponse): Promise<Body> {
  // A browser keeps no body of a redirect or a 204.
  const status = response.status();
  if (response.request && (status === 204 || (status >= 300 && status < 400))) return '';
  try {
    const bytes = await (response.body?.() ?? response.buffer!());
    // Chromium hands over a text as UTF-8, whatever charset its header names.
    return response.request && isUtf8(bytes) ? bytes.toString() : bytes;
  } catch (error) {
    throw unreadable(
      `The body of this response is gone: ${messageOf(error).split('\n')[0]}. Check it before the page moves on or is closed.`,
    );
  }
}

export async function driverResponse(response: DriverResponse): Promise<PendingResponse> {
  const stop = response.request ? 'a URL object' : 'maxRedirects: 0';
  return {
    status: response.status(),
    headers: response.headers(),
    url: response.url(),
    followedUnless: (await followedRedirect(response)) ? stop : undefined,
    read: () => bodyOf(response),
  };
}
