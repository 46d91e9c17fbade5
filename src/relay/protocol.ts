// What the relay, the tab and the caller agree on. This file runs in Node and in the browser.

/** The one route of the relay. */
export const RELAY_ROUTE = '/api/dev-screenshot';

/** Where `startRelay` listens unless told otherwise: unused by common dev servers, and not blocked by browsers. */
export const DEFAULT_RELAY_PORT = 7357;

export const DEFAULT_TIMEOUT_MS = 10_000;

/** The wait has a limit, so that a caller can tell a slow tab from a server that will never answer. */
export const MAX_TIMEOUT_MS = 120_000;

/** Query names that steer the relay. Every other name is a parameter for the app. */
export const QUERY = {
  stream: 'stream',
  client: 'relay.client',
  // From a caller.
  html: 'relay.html',
  reload: 'relay.reload',
  bytes: 'relay.bytes',
  // From a tab that opens its stream.
  tab: 'relay.tab',
  used: 'relay.used',
  reloaded: 'relay.reloaded',
  // From a tab that posts.
  order: 'relay.order',
  unasked: 'relay.unasked',
} as const;

export function isReservedName(name: string): boolean {
  return name === QUERY.stream || name.startsWith('relay.');
}

export type Params = Record<string, string>;

/** The name of the event that carries an `Order`. Plain clients get unnamed events instead. */
export const ORDER_EVENT = 'order';

/** What the relay asks of a tab that runs our client. */
export interface Order {
  id: string;
  action: 'screenshot' | 'html' | 'reload';
  params: Params;
  /** Milliseconds until the caller is told that no answer came. */
  timeLeft: number;
}

/** What a tab posts. `url` is its location. */
export type UploadBody =
  { dataUrl: string; url?: string; params?: Params } | { html: string; url: string } | { error: string };

/** `path` and `latest` start from the server's working directory when they are below it. `folder` is absolute. */
export interface SavedScreenshot {
  path: string;
  latest: string;
  folder: string;
}
