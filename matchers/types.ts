import type { ScreenshotSettings } from '../src/config/config-file.js';
import type { Box } from '../src/image/geometry.js';
import type { Limits, Rules } from '../src/page/tree/rules.js';

/** The rules, and how a URL or a response is treated. */
export interface GoldenOptions extends Rules {
  /** The HTTP status that is expected. Default: any below 300. */
  status?: number | number[];
  /** Sent with the request for a URL. */
  headers?: Record<string, string>;
  /** Hosts that a URL may name, besides this machine. */
  allowHosts?: string[];
  /** Milliseconds for fetching a URL. Default: 15,000. */
  timeout?: number;
  /** The name of the cookie whose value is in RENDERLOOP_COOKIE. Default: PHPSESSID. */
  cookieName?: string;
}

/** A CSS selector, or what stands for elements: a DOM element, a Vue wrapper, a locator or an element handle. */
export type SelectorOrElement = string | object;

export interface ScopeOptions extends GoldenOptions {
  /** Any page to compare with. Nothing is stored. */
  before?: unknown;
  /** The name of a golden to compare with. It is only read. */
  golden?: string;
  /** Fail when nothing changed inside the scope. */
  mustChange?: boolean;
  /** What may change too, and need not match. */
  allow?: SelectorOrElement[];
  /** Compare computed styles too. `before` must come from `freezePage(page, { styles: true })`. */
  styles?: boolean;
}

export interface ScreenshotOptions extends Omit<ScreenshotSettings, 'mask'> {
  /** What to cover on a live page. */
  mask?: SelectorOrElement[];
  /** The part to keep, in CSS pixels from the top left corner of the picture. */
  clip?: Box;
  limits?: Limits;
}

export interface StyleOptions extends Pick<Rules, 'root' | 'mask' | 'builtInMasks'> {
  /** Also record the page with everything hovered, and with everything focused. */
  states?: ('hover' | 'focus')[];
  /** Milliseconds to wait for the element, and as many for the stylesheets. Default: 10,000. */
  timeout?: number;
}

/** `Result` is what the HTML matchers answer: nothing for a page at hand, a promise for one that must be read. */
export interface GoldenMatchers<Result> {
  /**
   * Compares a page with its golden, which the first run records. Await it for a URL, a response or a browser page.
   * @example expect(html).toMatchGolden({ mask: ['.clock::text'] });
   */
  toMatchGolden(options?: GoldenOptions): Result;
  toMatchGolden(name: string, options?: GoldenOptions): Result;
  /**
   * Passes when the page changed only inside these elements.
   * @example expect(after).toChangeOnlyWithin('.price', { before, mustChange: true });
   */
  toChangeOnlyWithin(selectors: SelectorOrElement | SelectorOrElement[], options?: ScopeOptions): Result;
  /**
   * Compares an image, or a shot of a browser page, with its golden. Always await it.
   * @example await expect(page).toMatchGoldenScreenshot({ fullPage: true });
   */
  toMatchGoldenScreenshot(options?: ScreenshotOptions): Promise<void>;
  toMatchGoldenScreenshot(name: string, options?: ScreenshotOptions): Promise<void>;
  /**
   * Compares the computed styles of a browser page or locator with their golden. Always await it.
   * @example await expect(page).toMatchGoldenStyles({ states: ['hover'] });
   */
  toMatchGoldenStyles(options?: StyleOptions): Promise<void>;
  toMatchGoldenStyles(name: string, options?: StyleOptions): Promise<void>;
}

/** For runners whose types do not say what was received. A thenable may be awaited, and no linter insists on it. */
export type MaybeAwaited = void | PromiseLike<void>;

export interface GoldenSuiteOptions {
  /** How many cases are fetched at once. Default: 4. */
  concurrency?: number;
  /** Milliseconds between calibration samples. Default: 1,100. */
  interval?: number;
  /** The name of the cookie whose value is in RENDERLOOP_COOKIE. Default: PHPSESSID. */
  cookieName?: string;
  /** Milliseconds for each request. Default: 15,000. */
  timeout?: number;
}
