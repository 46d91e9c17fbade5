/** From what a browser test passes, the page and locators, to DOM nodes. */
import { usageError } from '../../src/base/errors.js';
import { type MaybePromise, andThen, isPromise } from '../../src/base/maybe-promise.js';
import { isRecord } from '../../src/base/validate.js';
import { hasPortals, isRenderResult, nodesOf, whyNothingToCheck } from '../../src/capture/components.js';
import type { Resolver } from '../core/host.js';
import { type Locator, isLocator, isPage, sleep } from './vitest-api.js';

/** Well within the 15 seconds that Vitest gives a browser test. */
const LOCATOR_TIMEOUT = 5_000;
const POLL = 50;

function onlyElement(locator: Locator): Element | undefined {
  const elements = locator.elements();
  if (elements.length <= 1) return elements[0];
  throw usageError(
    `The locator ${locator.selector} matches ${elements.length} elements. Narrow it, or pass locator.all() to check the markup of all.`,
  );
}

async function waitForElement(locator: Locator, timeout: number): Promise<Element> {
  for (let waited = 0; waited < timeout; waited += POLL) {
    await sleep(POLL);
    const element = onlyElement(locator);
    if (element) return element;
  }
  throw usageError(
    `The locator ${locator.selector} matched no element within ${timeout} ms. Check it, or raise \`timeout\`.`,
  );
}

/** Replaces each locator in a value or a list with what it matches now. */
function withElements(given: unknown, mustMatch: boolean): unknown {
  const items: unknown[] = Array.isArray(given) ? given : [given];
  if (!items.some(isLocator)) return given;
  return items.flatMap((item) => {
    if (!isLocator(item)) return [item];
    const elements = item.elements();
    if (elements.length > 0 || !mustMatch) return elements;
    throw usageError(
      `The locator ${item.selector} matches no element. For one that is to be removed, keep locator.element() beforehand and pass that.`,
    );
  });
}

/** A locator is waited for. */
export function livePage(value: unknown, options?: unknown): MaybePromise<unknown> {
  if (isPage(value)) return document;
  if (value instanceof URL || value instanceof Response) {
    throw usageError(
      'A browser test cannot check a URL or a response. Pass its text, or move the test to a Node project.',
    );
  }
  if (!isLocator(value)) return withElements(value, true);
  const timeout = isRecord(options) && typeof options.timeout === 'number' ? options.timeout : LOCATOR_TIMEOUT;
  return onlyElement(value) ?? waitForElement(value, timeout);
}

/** One element, or the document for the page. Any other value is left for the check to judge. */
export function drawnTarget(value: unknown, options?: unknown): MaybePromise<unknown> {
  if (isPage(value)) return document;
  return andThen(isLocator(value) ? livePage(value, options) : withElements(value, true), (found) => {
    if (isRenderResult(found)) return hasPortals(found) ? document : found.container;
    const nodes = nodesOf(found);
    if (!nodes || found === document) return found;
    const refusal = whyNothingToCheck(found);
    if (refusal && !(isRecord(options) && options.allowBlank)) throw usageError(refusal);
    const elements = nodes.filter(({ nodeType }) => nodeType === Node.ELEMENT_NODE);
    if (elements.length === 1) return elements[0];
    throw usageError(
      `Expected one element and got ${elements.length}. Pass an element that holds them all, or the page.`,
    );
  });
}

function liveOptions(options: unknown): unknown {
  if (!isRecord(options)) return options;
  const live = { ...options };
  for (const key of ['mask', 'allow']) if (key in live) live[key] = withElements(live[key], false);
  if (isPage(live.before) || isLocator(live.before)) {
    throw usageError(
      '"before" is a live page or locator, which shows the present. Ahead of the change, keep a copy: const before = await freezePage(page)',
    );
  }
  return live;
}

export const resolveInBrowser: Resolver = (matcher, [received, first, second]) => {
  // A promise is a forgotten `await`, which the check refuses as it does in Node.
  if (isPromise(received)) return [received, first, second];
  const resolve = matcher === 'toMatchGoldenScreenshot' || matcher === 'toMatchGoldenStyles' ? drawnTarget : livePage;
  return andThen(resolve(received, second ?? first), (live): [unknown, unknown, unknown] => [
    live,
    matcher === 'toChangeOnlyWithin' ? withElements(first, true) : liveOptions(first),
    liveOptions(second),
  ]);
};
