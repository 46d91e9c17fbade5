/** Holds what was taken of a case against one of its goldens. */
import { type RenderLoopError, isRenderLoopError } from '../base/errors.js';
import type { MaybePromise } from '../base/maybe-promise.js';
import { checkGolden } from '../check/check-golden.js';
import { HTML } from '../check/kinds/html.js';
import { evidenceOf } from '../check/kinds/screenshot-causes.js';
import { SCREENSHOT } from '../check/kinds/screenshot.js';
import { STYLES, preparedStyles } from '../check/kinds/styles.js';
import type { Outcome } from '../check/outcome.js';
import type { Target } from '../check/policy.js';
import { type PreparedPage, refuseAppShell } from '../page/prepare.js';
import type { CaseCheck } from './browser-keys.js';
import type { Drawing } from './drawing.js';

export interface TakenCase {
  page: PreparedPage;
  drawing?: Drawing;
  /** The outcomes of its other checks so far. */
  earlier: Outcome[];
}

function taken<T>(value: T | RenderLoopError | undefined): T {
  if (isRenderLoopError(value)) throw value;
  return value!;
}

export function checkCase(
  check: CaseCheck,
  { page, drawing, earlier }: TakenCase,
  target: Target,
): MaybePromise<Outcome> {
  if (check === 'html') return checkGolden(HTML, page, target);
  refuseAppShell(page);
  if (check === 'styles') return checkGolden(STYLES, preparedStyles(taken(drawing!.styles), page.rules), target);
  return checkGolden(SCREENSHOT, { ...taken(drawing!.screenshot), evidence: async () => evidenceOf(earlier) }, target);
}
