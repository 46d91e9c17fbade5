/** The keys of a manifest that say whether a browser opens a case, how, and what is checked there. */
import * as v from 'valibot';
import { usageError } from '../base/errors.js';
import type { Schema } from '../base/validate.js';
import { VIEWPORT, type WindowSettings } from '../capture/visit/window.js';
import { FLAG, TEXT } from '../config/schemas.js';

/** In the order of checking: the first two explain a screenshot. */
const CHECKS = ['html', 'styles', 'screenshot'] as const;
export type CaseCheck = (typeof CHECKS)[number];

export interface BrowserKeys extends WindowSettings {
  browser?: boolean;
  check?: CaseCheck[];
}

export const BROWSER_KEYS: { [Key in keyof Required<BrowserKeys>]: Schema<Required<BrowserKeys>[Key]> } = {
  browser: FLAG,
  viewport: VIEWPORT,
  waitFor: v.pipe(TEXT, v.trim(), v.nonEmpty('a CSS selector')),
  check: v.custom<CaseCheck[]>(
    (list) => v.is(v.pipe(v.array(v.picklist(CHECKS)), v.nonEmpty()), list),
    'a list with one or more of "html", "styles" and "screenshot"',
  ),
};

/** How a test or a message names one check of a case. */
export function checkLabel(id: string, check: string): string {
  return check === 'html' ? id : `${id} (${check})`;
}

export function needsDrawing(checks: CaseCheck[] = []): boolean {
  return checks.some((check) => check !== 'html');
}

/** A key that only a browser can honour turns it on. Undefined where the keys leave it open. */
function usesBrowser({ browser, viewport, waitFor, check }: BrowserKeys): boolean | undefined {
  if (browser === false && needsDrawing(check))
    throw usageError('styles and screenshots need a browser. Leave out "browser": false, or check only "html".');
  return browser ?? (viewport !== undefined || waitFor !== undefined || needsDrawing(check) || undefined);
}

/** A case's own keys take the place of the suite's. One that no browser opens has only its markup checked. */
export function browserPlan(
  suite: BrowserKeys,
  entry: BrowserKeys & { method?: string; data?: unknown; submit?: unknown },
): { browser?: WindowSettings; checks: CaseCheck[] } {
  const { viewport = suite.viewport, waitFor = suite.waitFor, check = suite.check ?? ['html'] } = entry;
  if (!(usesBrowser(entry) ?? usesBrowser(suite))) return { checks: ['html'] };
  if (!/^(?:get)?$/i.test(entry.method ?? '') || entry.data !== undefined || entry.submit !== undefined)
    throw usageError('a browser opens a page with GET. Give this case "browser": false.');
  return { browser: { viewport, waitFor }, checks: CHECKS.filter((one) => check.includes(one)) };
}
