import { format } from 'node:util';
import type { ConsoleMessage, Page } from 'playwright-core';
import { clip } from '../../base/safe-text.js';
import { type PageError, newErrors } from './page-errors.js';
import { withoutQuery } from './traffic.js';

const MAX_MESSAGE = 300;
/** A page that logs in a loop must not fill the memory. */
const MAX_ERRORS = 500;
const STACK_FRAME = /^\s+at .*$/gm;
const PLACE_IN_STACK = /^\s+at .*?(https?:\/\/\S+?):(\d+):\d+\)?$/m;

/** Collects the console errors and uncaught exceptions of the document that a page ends on. */
export class ErrorLog {
  private readonly page: Page;
  private readonly found = new Map<string, PageError>();

  constructor(page: Page) {
    this.page = page;
    page.on('pageerror', (error) => this.addException(error));
    page.on('console', (message) => this.addConsoleMessage(message));
    // A dev server that reloads the page has failed some requests of the first load on purpose.
    page.on('response', (response) => {
      if (response.request().isNavigationRequest() && response.frame() === page.mainFrame()) this.found.clear();
    });
  }

  get errors(): PageError[] {
    return newErrors([], [...this.found.values()]);
  }

  private addException({ name, message, stack = '' }: Error): void {
    const [, url, line] = PLACE_IN_STACK.exec(stack) ?? [];
    this.add('exception', name ? `${name}: ${message}` : message, url && `${this.shown(url)}:${line}`);
  }

  private addConsoleMessage(entry: ConsoleMessage): void {
    if (entry.type() !== 'error' && entry.type() !== 'assert') return;
    const { url, lineNumber } = entry.location();
    // As text, a handle is the preview of its value.
    const values = entry.args().map((handle: unknown) => String(handle).replace(STACK_FRAME, ''));
    if (values.length > 0) return this.add('console', format(...values), url && `${this.shown(url)}:${lineNumber + 1}`);
    if (!entry.text().startsWith('Failed to load resource')) return this.add('console', entry.text());
    // The browser asks for the icon when it likes, and the page's own status is checked apart.
    if (withoutQuery(url).endsWith('/favicon.ico') || url === this.page.url().split('#')[0]) return;
    this.add(
      'console',
      entry.text().replace('resource', () => this.shown(url)),
    );
  }

  private add(kind: PageError['kind'], text: string, source?: string): void {
    const message = clip(text.replace(STACK_FRAME, '').replace(/\s+/g, ' ').trim(), MAX_MESSAGE);
    if (this.found.size < MAX_ERRORS) this.found.set(kind + message, { kind, message, ...(source && { source }) });
  }

  /** A file of the page's own origin is told by its path. */
  private shown(url: string): string {
    const { origin } = new URL(this.page.url());
    return withoutQuery(url.startsWith(`${origin}/`) ? url.slice(origin.length) : url);
  }
}
