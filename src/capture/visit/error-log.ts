import { format } from 'node:util';
import type { ConsoleMessage, Page } from 'playwright-core';
import { clip } from '../../base/safe-text.js';
import { type PageError, newErrors } from './page-errors.js';
import { type Place, ScriptPlaces, isLibrary, placeInStack } from './script-places.js';
import { withoutQuery } from './traffic.js';

const MAX_MESSAGE = 300;
/** A page that logs in a loop must not fill the memory. */
const MAX_ERRORS = 500;
const STACK_FRAME = /^[ \t]+at .*$/gm;

/** Collects the console errors and uncaught exceptions of the document that a page ends on. */
export class ErrorLog {
  private readonly page: Page;
  private readonly places: ScriptPlaces;
  private readonly lookUps: Promise<void>[] = [];
  private readonly found = new Map<string, PageError>();

  constructor(page: Page) {
    this.page = page;
    this.places = new ScriptPlaces(page);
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

  /** Waits until each error has the line of its source file. */
  async complete(): Promise<PageError[]> {
    await Promise.all(this.lookUps);
    return this.errors;
  }

  private addException({ name, message, stack = '' }: Error): void {
    this.add('exception', name ? `${name}: ${message}` : message, placeInStack(stack));
  }

  private addConsoleMessage(entry: ConsoleMessage): void {
    if (entry.type() !== 'error' && entry.type() !== 'assert') return;
    const { url, lineNumber, columnNumber } = entry.location();
    // As text, a handle is the preview of its value.
    const values = entry.args().map((handle: unknown) => String(handle));
    if (values.length > 0) {
      const place = placeInStack(values.join('\n')) ?? { url, line: lineNumber + 1, column: columnNumber + 1 };
      const text = format(...values.map((value) => value.replace(STACK_FRAME, '')));
      return this.add('console', text, place.url && !isLibrary(place) ? place : undefined);
    }
    if (!entry.text().startsWith('Failed to load resource')) return this.add('console', entry.text());
    // The browser asks for the icon when it likes, and the page's own status is checked apart.
    if (withoutQuery(url).endsWith('/favicon.ico') || url === this.page.url().split('#')[0]) return;
    this.add(
      'console',
      entry.text().replace('resource', () => this.shown(url)),
    );
  }

  private add(kind: PageError['kind'], text: string, place?: Place): void {
    const message = clip(text.replace(STACK_FRAME, '').replace(/\s+/g, ' ').trim(), MAX_MESSAGE);
    if (this.found.size >= MAX_ERRORS || this.found.has(kind + message)) return;
    const error: PageError = { kind, message };
    this.found.set(kind + message, error);
    if (!place) return;
    const tell = ({ url, line }: Place = place): void => {
      error.source = `${this.shown(url)}:${line}`;
    };
    tell();
    this.lookUps.push(this.places.original(place).then(tell));
  }

  /** A file of the page's own origin is told by its path. */
  private shown(url: string): string {
    const { origin } = new URL(this.page.url());
    return withoutQuery(url.startsWith(`${origin}/`) ? url.slice(origin.length) : url);
  }
}
