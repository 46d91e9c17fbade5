import * as v from 'valibot';
import { usageError } from '../base/errors.js';
import { type Schema, validate } from '../base/validate.js';
import { type Page, capturePageAtHand } from '../capture/page-at-hand.js';
import { readScope } from '../config/schemas.js';
import { findNoise } from '../diff/calibrate/calibrate.js';
import { placedChange } from '../diff/describe/describe.js';
import { type Explanation, explain } from '../diff/describe/explain.js';
import { type Change, publicChange } from '../diff/match/change.js';
import { judgeScope } from '../diff/scope/scope.js';
import { prepare, preparePair, prepareSamples, refuseEmpty } from '../page/prepare.js';
import { type Rules, mergeRules } from '../page/tree/rules.js';
import { readRules } from './rules.js';

export interface Comparison {
  identical: boolean;
  /** Never empty when the pages differ. */
  changes: Change[];
  /** A unified diff of the canonical texts. Empty when they are equal. */
  diff: string;
  /** Present when a limit made `changes` coarser than usual. */
  note?: string;
}

export interface ScopeResult {
  /** True when every selector matched, and nothing changed outside them. */
  satisfied: boolean;
  changedInside: boolean;
  reason: string;
  outside: Change[];
}

export interface CalibrateOptions extends Rules {
  /** When the samples were taken. Times near it are clocks, though they did not tick. */
  now?: Date | number | string;
}

/** Goes by shape, since a test sandbox has its own Date class. */
const NOW: Schema<number | undefined> = v.pipe(
  v.unknown(),
  v.transform((now) => (now == null ? undefined : new Date(now as Date).getTime())),
  v.check((time) => !Number.isNaN(time), 'a Date, Unix milliseconds, or a date such as "2026-03-04T10:15:30Z"'),
);

export function comparisonOf({ changes, diff, note }: Explanation): Comparison {
  const listed = changes.map(placedChange).map(publicChange);
  return { identical: diff.lineCount === 0, changes: listed, diff: diff.text(), ...(note && { note }) };
}

/**
 * The canonical text of a page: what a golden holds below its first line.
 * @example normalize('<P CLASS="b a">Tea') // '<p class="a b">Tea</p>\n'
 */
export function normalize(page: Page, rules?: Rules): string {
  return prepare(capturePageAtHand(page), readRules(rules, 'normalize')).view.text;
}

/**
 * What changed between two pages. One empty page is a difference, and two are an error.
 * @example compare('<p class="price">$5</p>', '<p class="price">$6</p>').changes[0].selector // 'p.price'
 */
export function compare(before: Page, after: Page, rules?: Rules): Comparison {
  const [old, now] = preparePair([capturePageAtHand(before), capturePageAtHand(after)], readRules(rules, 'compare'));
  return comparisonOf(explain(old.view, now.view));
}

/**
 * Whether a page changed only inside the given elements.
 * @example checkScope(before, after, ['.price']).satisfied
 */
export function checkScope(before: Page, after: Page, selectors: string | string[], rules?: Rules): ScopeResult {
  const scope = readScope(selectors);
  const [old, now] = preparePair([capturePageAtHand(before), capturePageAtHand(after)], readRules(rules, 'checkScope'));
  const { satisfied, changedInside, reason, leak } = judgeScope(old.view, now.view, scope);
  if (satisfied) refuseEmpty([old, now]);
  return { satisfied, changedInside, reason, outside: leak.changes.map(placedChange).map(publicChange) };
}

/**
 * The narrowest masks that make samples of an unchanged page equal, beyond those in the rules.
 * @example calibrate(['<h1>Shop</h1><p id="now">At 08:53</p>', '<h1>Shop</h1><p id="now">At 08:54</p>']) // ['#now::time']
 */
export function calibrate(samples: Page[], options?: CalibrateOptions): string[] {
  if (!Array.isArray(samples) || samples.length < 2) {
    throw usageError('calibrate needs a list of at least two samples of one page.');
  }
  const merged = mergeRules(readRules(options, 'calibrate'));
  const now = validate(NOW, options?.now, (problem) => usageError(`Bad "now" for calibrate: ${problem}`));
  return findNoise(
    prepareSamples(
      samples.map((sample) => capturePageAtHand(sample)),
      merged,
    ),
    now,
  ).map(({ mask }) => mask);
}
