import { type HttpOptions, fetchPage } from './http/client.js';
import type { Page } from './page-at-hand.js';

/** What makes a page this page and no other. */
export interface PageRequest {
  url: string;
  /** Default: GET, or POST when there is a body. */
  method?: string;
  body?: string;
}

/**
 * Where pages come from. Implement it to capture from anywhere.
 * @example const source = { read: ({ url }) => render(url) };
 */
export interface CaptureSource {
  read(request: PageRequest): Page | Promise<Page>;
}

/**
 * Fetches pages over HTTP, behind the URL guard.
 * @example httpSource({ allowHosts: ['shop.test'] })
 */
export function httpSource(options: HttpOptions = {}): CaptureSource {
  return { read: (request) => fetchPage({ ...options, ...request }) };
}

/**
 * Hands over a page that was rendered elsewhere.
 * @example capture('http://localhost/app', { source: pushedSource(await page.content()) })
 */
export function pushedSource(page: Page): CaptureSource {
  return { read: () => page };
}
