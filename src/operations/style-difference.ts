/** How the styles of two captures differ, beyond what their markup tells. */
import { attempt, isRenderLoopError } from '../base/errors.js';
import type { Scope } from '../diff/scope/scope.js';
import type { Rules } from '../page/tree/rules.js';
import { type StyleCause, publicCause } from '../style/causes.js';
import { type StyledPage, compareStyledPages } from '../style/compare.js';
import { prepareStyles } from '../style/prepare-styles.js';
import type { StyleReading } from '../style/reading.js';
import { findStyleLeak } from '../style/scope.js';

export interface StyleDifference {
  causes: StyleCause[];
  /** Those outside the scope. With no scope, none. */
  leaks: StyleCause[];
  changedInside: boolean;
}

export interface StyleQuestion {
  rules: Rules;
  /** The elements that came or went are then told with the markup, and not again. */
  markupDiffers: boolean;
  scope?: Scope;
}

const NONE: StyleDifference = { causes: [], leaks: [], changedInside: false };

function showsContent(reading: StyleReading, rules: Rules): boolean {
  const tree = attempt(() => prepareStyles(reading, rules));
  if (!isRenderLoopError(tree)) return true;
  if (tree.code === 'EMPTY_PAGE' || tree.code === 'NO_MATCH') return false;
  throw tree;
}

/** A page that displays nothing has no styles to compare. That is a change, unless it was so before. */
function blankDifference([before, after]: boolean[]): StyleDifference {
  if (before === after) return NONE;
  const stateOf = (shows?: boolean): string => (shows ? 'displayed' : 'not displayed');
  const properties = [{ name: 'content', before: stateOf(before), after: stateOf(after) }];
  const causes = [{ selector: 'page', elements: 1, properties, rules: [] }];
  return { causes, leaks: causes, changedInside: false };
}

export async function styleDifference(
  pages: [before: StyleReading, after: StyledPage],
  { rules, markupDiffers, scope }: StyleQuestion,
): Promise<StyleDifference> {
  const shown = [pages[0], pages[1].reading].map((reading) => showsContent(reading, rules));
  if (shown.includes(false)) return blankDifference(shown);
  const found = markupDiffers
    ? (await findStyleLeak(pages, { selectors: [], rules }, true)).outside
    : await compareStyledPages(...pages, rules);
  const causes = found.map(publicCause);
  if (!scope || causes.length === 0) return { ...NONE, causes };
  const { outside, changedInside } = await findStyleLeak(pages, { ...scope, rules }, markupDiffers);
  // A difference that lies nowhere is not inside the scope.
  const leaks = outside.length > 0 || changedInside ? outside.map(publicCause) : causes;
  return { causes, leaks, changedInside };
}
