import { performance } from 'node:perf_hooks';
import type { Page, Request, WebSocket } from 'playwright-core';

/** These stay open by design, or bring nothing to show. */
const ENDLESS = /^(?:eventsource|websocket|media|ping)$/;

/** How long a new WebSocket may take to bring the data of the page. Many stay silent. */
const FIRST_MESSAGE_MS = 1500;

/** A URL for messages. Its query may hold a secret. */
export function withoutQuery(url: string): string {
  return url.replace(/[?#].*/s, '');
}

/** Knows which requests of a page are under way. */
export class Traffic {
  /** Whether the server has answered the request for the page itself. */
  hasDocument = false;
  /** For each, whether it is the first to its path. A later one may be a poll, which never stops. */
  private readonly open = new Map<Request, boolean>();
  /** Those whose answer has begun to arrive. */
  private readonly begun = new WeakSet<Request>();
  private readonly answered = new Set<string>();
  /** The sockets that have brought nothing yet, and when each was opened. */
  private readonly silent = new Map<WebSocket, number>();
  private changedAt = performance.now();

  constructor(page: Page) {
    page.on('request', (request) => {
      if (ENDLESS.test(request.resourceType())) return;
      this.open.set(request, !this.answered.has(withoutQuery(request.url())));
      this.changedAt = performance.now();
    });
    page.on('response', (response) => {
      const request = response.request();
      this.begun.add(request);
      if (request.isNavigationRequest() && request.frame() === page.mainFrame()) {
        this.hasDocument = true;
        // The requests of a document that is replaced may never be reported as ended.
        this.open.clear();
        this.answered.clear();
      }
      if (response.headers()['content-type']?.includes('text/event-stream')) this.end(request);
    });
    page.on('websocket', (socket) => {
      this.silent.set(socket, performance.now());
      socket.on('close', () => this.silent.delete(socket));
      socket.once('framereceived', () => {
        this.silent.delete(socket);
        this.changedAt = performance.now();
      });
    });
    page.on('requestfinished', (request) => this.end(request));
    page.on('requestfailed', (request) => this.end(request));
  }

  /** Milliseconds for which no request has been under way. */
  get quietFor(): number {
    const now = performance.now();
    const expectsMessage = [...this.silent.values()].some((openedAt) => now - openedAt < FIRST_MESSAGE_MS);
    return this.open.size > 0 || expectsMessage ? 0 : now - this.changedAt;
  }

  /** The URL of an open request that is no poll. */
  get awaited(): string | undefined {
    const [request] = [...this.open].find(([, isFirst]) => isFirst) ?? [];
    return request && withoutQuery(request.url());
  }

  /** Stops waiting for these answers, whose head is all that the page wants. */
  forget(urls: string[]): void {
    for (const request of this.open.keys()) {
      if (this.begun.has(request) && urls.includes(request.url())) this.end(request);
    }
  }

  private end(request: Request): void {
    if (!this.open.delete(request)) return;
    this.answered.add(withoutQuery(request.url()));
    this.changedAt = performance.now();
  }
}
