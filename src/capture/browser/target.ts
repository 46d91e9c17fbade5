// The objects of the drivers, Playwright and Puppeteer, are known by shape, so that neither package is ever imported.
import { RenderLoopError, isRenderLoopError, messageOf } from '../../base/errors.js';
import { domMarkup } from '../in-page/dom-markup.js';
import { type Marked, clearMarks, setMarks } from './marks.js';
import { DEFAULT_TIMEOUT, PAGE_HANGS, startTimeLimit } from './time-limit.js';

/** A reference to a value in the page. */
export interface Handle<T> {
  evaluate<R, A>(run: (value: T, argument: A) => R, argument?: A): Promise<Awaited<R>>;
  dispose(): Promise<void>;
}

export interface DriverFrame {
  url(): string;
  evaluate<R, A = undefined>(run: (argument: A) => R, argument?: A): Promise<Awaited<R>>;
  evaluateHandle<T>(expression: string): Promise<Handle<T>>;
}

export interface TakesScreenshots {
  screenshot(options: object): Promise<Uint8Array>;
}

export interface DriverRequest {
  resourceType(): string;
}

export interface DriverPage extends TakesScreenshots {
  mainFrame(): DriverFrame;
  on(event: string, listener: (request: DriverRequest) => void): unknown;
  off(event: string, listener: (request: DriverRequest) => void): unknown;
  /** Only Playwright has these. */
  frame?(name: string): DriverFrame | null;
  context?(): { browser(): { browserType(): { name(): string } } | null };
}

interface ElementHandle extends Handle<Element>, TakesScreenshots {
  asElement(): ElementHandle | null;
  /** Playwright has the first, Puppeteer the second. */
  ownerFrame?(): Promise<(DriverFrame & { page(): DriverPage }) | null>;
  frame?: DriverFrame & { page(): DriverPage };
}

/** The frame in which Vitest runs a browser test. It stands for the page. */
interface TestFrame extends DriverFrame {
  name(): string;
  page(): DriverPage;
}

interface PlaywrightLocator {
  elementHandle(options: { timeout?: number }): Promise<ElementHandle>;
}

interface PuppeteerLocator {
  setTimeout(timeout: number): PuppeteerLocator;
  waitHandle(): Promise<ElementHandle>;
}

/** A page, or one element with the frame that holds it. */
export interface ResolvedTarget {
  page: DriverPage;
  frame: DriverFrame;
  element: ElementHandle | null;
}

const SHAPES = {
  page: ['mainFrame', 'screenshot', 'evaluate'],
  playwrightLocator: ['elementHandle', 'screenshot', 'evaluate'],
  puppeteerLocator: ['waitHandle', 'setTimeout'],
  handle: ['asElement', 'screenshot', 'evaluate'],
};

const TEST_FRAME = 'vitest-iframe';
const ERROR_PAGE = /^(?:chrome-error:|about:(?:neterror|certerror|httpsonlyerror|blocked|tabcrashed|framecrashed))/;

const queues = new WeakMap<DriverPage, Promise<unknown>>();

function shapeOf(value: unknown): keyof typeof SHAPES | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  const has = (method: string): boolean => typeof (value as Record<string, unknown>)[method] === 'function';
  if (has('page') && has('name') && (value as TestFrame).name() === TEST_FRAME) return 'page';
  return (Object.keys(SHAPES) as (keyof typeof SHAPES)[]).find((shape) => SHAPES[shape].every(has));
}

/** Whether a value is a page, a locator or an element handle of Playwright or Puppeteer. */
export function isBrowserTarget(value: unknown): boolean {
  return shapeOf(value) !== undefined;
}

function locate(target: unknown, timeout: number | undefined): Promise<ElementHandle> {
  if (shapeOf(target) === 'playwrightLocator') return (target as PlaywrightLocator).elementHandle({ timeout });
  const locator = target as PuppeteerLocator;
  return (timeout === undefined ? locator : locator.setTimeout(timeout)).waitHandle();
}

/** Firefox keeps the URL that failed in the address bar, so the document is asked. */
async function refuseErrorPage({ frame }: ResolvedTarget): Promise<void> {
  if (ERROR_PAGE.test(frame.url()) || ERROR_PAGE.test(await frame.evaluate(() => document.documentURI))) {
    throw new Error('the browser shows its own error page');
  }
}

/** Runs `work` after the earlier work on a page. A screenshot changes the page for a while, which no one else may see. */
function enqueue<T>(page: DriverPage, work: () => Promise<T>): Promise<T> {
  const earlier = queues.get(page) ?? Promise.resolve();
  const result = earlier.then(work, work);
  queues.set(page, result);
  return result;
}

export function testFrameOf(page: DriverPage): DriverFrame | undefined {
  return page.frame?.(TEST_FRAME) ?? undefined;
}

function resolvePage(target: DriverPage | TestFrame): ResolvedTarget {
  if ('mainFrame' in target) return { page: target, frame: target.mainFrame(), element: null };
  return { page: target.page(), frame: target, element: null };
}

async function resolveHandle(handle: ElementHandle): Promise<ResolvedTarget> {
  const element = handle.asElement();
  const frame = element?.frame ?? (await element?.ownerFrame?.());
  // An element that was removed keeps its old content, which would go on matching a golden.
  if (!element || !frame || !(await element.evaluate((node) => node.isConnected))) {
    throw new Error('the target is not an element that is on the page now');
  }
  return { page: frame.page(), frame, element };
}

/** Finds what a target points at and lends it to `use`. What the browser throws becomes "Cannot <verb>: ...". */
export async function withTarget<T>(
  target: unknown,
  { verb, timeout }: { verb: string; timeout?: number },
  use: (resolved: ResolvedTarget) => Promise<T>,
): Promise<T> {
  const shape = shapeOf(target);
  if (!shape) {
    const wanted = 'a page, a locator or an element handle of Playwright or Puppeteer';
    throw new RenderLoopError('NOT_A_PAGE', `Cannot ${verb}: the value is not from a browser. Pass ${wanted}.`);
  }
  let located: ElementHandle | undefined;
  try {
    if (shape !== 'page' && shape !== 'handle') located = await locate(target, timeout);
    const resolved =
      shape === 'page' ? resolvePage(target as DriverPage) : await resolveHandle(located ?? (target as ElementHandle));
    return await enqueue(resolved.page, async () => {
      const checked = refuseErrorPage(resolved);
      await (timeout === undefined ? checked : startTimeLimit(timeout, verb)(checked, PAGE_HANGS));
      return use(resolved);
    });
  } catch (error) {
    if (isRenderLoopError(error)) throw error;
    const firstLine = messageOf(error).split('\n')[0]!;
    const cause = firstLine.replace(/[.:\s]+$/, '');
    const advice =
      shape === 'page' ? 'the page is open and has finished loading' : 'exactly one visible element matches';
    throw new RenderLoopError('BROWSER', `Cannot ${verb}: ${cause}. Check that ${advice}.`);
  } finally {
    // This is not awaited, since a page that hangs would never answer.
    located?.dispose().catch(() => {});
  }
}

/** It goes by features, because device emulation replaces the user agent. */
function engineName(): string {
  if ('mozInnerScreenX' in window) return 'firefox';
  return navigator.vendor.startsWith('Apple') ? 'webkit' : 'chromium';
}

/** `chromium`, `firefox` or `webkit`. */
export function browserName(target: unknown, timeout: number = DEFAULT_TIMEOUT): Promise<string> {
  return withTarget(target, { verb: 'take a screenshot', timeout }, async ({ page, frame }) => {
    return page.context?.().browser()?.browserType().name() ?? frame.evaluate(engineName);
  });
}

/** The markup of a live page or element as the user sees it now, and the URL of its document. */
export function browserMarkup(target: unknown, marks: Marked[] = []): Promise<{ body: string; url: string }> {
  return withTarget(target, { verb: 'read the page' }, async ({ frame, element }) => {
    try {
      await setMarks(marks);
      return { body: await (element ? element.evaluate(domMarkup) : frame.evaluate(domMarkup)), url: frame.url() };
    } finally {
      await clearMarks(frame, marks);
    }
  });
}
