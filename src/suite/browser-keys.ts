/** The keys of a manifest that say whether a browser opens a case, and how. */
import * as v from 'valibot';
import { usageError } from '../base/errors.js';
import type { Schema } from '../base/validate.js';
import { VIEWPORT, type WindowSettings } from '../capture/visit/window.js';
import { FLAG, TEXT } from '../config/schemas.js';

export interface BrowserKeys extends WindowSettings {
  browser?: boolean;
}

export const BROWSER_KEYS: { [Key in keyof Required<BrowserKeys>]: Schema<Required<BrowserKeys>[Key]> } = {
  browser: FLAG,
  viewport: VIEWPORT,
  waitFor: v.pipe(TEXT, v.trim(), v.nonEmpty('a CSS selector')),
};

/** A key that only a browser can honour turns it on. Undefined where the keys leave it open. */
function usesBrowser({ browser, viewport, waitFor }: BrowserKeys): boolean | undefined {
  return browser ?? (viewport !== undefined || waitFor !== undefined || undefined);
}

/** A case's own keys take the place of the suite's. */
export function browserPlan(
  suite: BrowserKeys,
  entry: BrowserKeys & { method?: string; data?: unknown; submit?: unknown },
): { browser?: WindowSettings } {
  const { viewport = suite.viewport, waitFor = suite.waitFor } = entry;
  if (!(usesBrowser(entry) ?? usesBrowser(suite))) return {};
  if (!/^(?:get)?$/i.test(entry.method ?? '') || entry.data !== undefined || entry.submit !== undefined)
    throw usageError('a browser opens a page with GET. Give this case "browser": false.');
  return { browser: { viewport, waitFor } };
}
