import { RenderLoopError } from '../../base/errors.js';
import { isRecord } from '../../base/validate.js';
import type { CapturedPage } from '../../page/view/captured-page.js';
import { type ExpectedStatus, checkStatus, checkedPage } from '../http/status.js';
import { withoutCredentials } from '../http/url-guard.js';

export type Body = string | Uint8Array;

/** What a response says before its body, whichever client it came from. */
export interface ResponseHead {
  status: number;
  /** A `Headers` object, or a record. */
  headers?: unknown;
  /** Where it came from in the end. */
  url?: string;
  /** What messages call a response that has no URL. */
  label?: string;
  /** Set when the client followed a redirect: the option that stops it from doing so. */
  followedUnless?: string;
}

/** A response whose body takes time to read. */
export interface PendingResponse extends ResponseHead {
  read(maxBytes: number): Body | Promise<Body>;
}

export function headerOf(headers: unknown, name: string): string | undefined {
  if (!isRecord(headers)) return undefined;
  const value: unknown =
    typeof headers.get === 'function'
      ? headers.get(name)
      : Object.entries(headers).find(([key]) => key.toLowerCase() === name)?.[1];
  const [first] = [value].flat();
  return typeof first === 'string' ? first : undefined;
}

export function unreadable(problem: string): RenderLoopError {
  return new RenderLoopError('NOT_A_PAGE', problem);
}

/** A client that reads every text as UTF-8 turns all accents of another charset into one and the same character. */
export function refuseMisread(body: Body, { headers }: ResponseHead, client: string, remedy: string): Body {
  const misread = typeof body === 'string' && body.includes('\ufffd');
  if (!misread || /utf-?8/i.test(headerOf(headers, 'content-type') ?? '')) return body;
  throw unreadable(`${client} read this page as UTF-8, which it is not. Add ${remedy} to the request.`);
}

function labelOf({ url, label }: ResponseHead): string {
  return withoutCredentials(url ?? '') || (label ?? 'The server');
}

/** The end of a redirect is as a rule a login form, and its status is not that of the page that was asked for. */
export function checkHead(head: ResponseHead, expected: ExpectedStatus): void {
  const { status, headers, url, followedUnless } = head;
  if (followedUnless) {
    throw new RenderLoopError(
      'HTTP',
      `The request was redirected to ${url ? withoutCredentials(url) : 'another page'} (login expired?). ` +
        `If that is the page you mean, request it directly or pass its text. To check the redirect itself, use ${followedUnless} and set the status.`,
    );
  }
  checkStatus({ status, location: headerOf(headers, 'location') }, labelOf(head), expected);
}

export function pageOf(head: ResponseHead, body: Body, expected: ExpectedStatus): CapturedPage {
  const { status, headers, url } = head;
  const [location, contentType] = [headerOf(headers, 'location'), headerOf(headers, 'content-type')];
  return checkedPage({ status, location, contentType, url, body }, labelOf(head), expected);
}
