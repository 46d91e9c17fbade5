/** Compares what only a browser sees of a page: its styles, and its errors. */
import { attempt, isRenderLoopError, ownError } from '../../base/errors.js';
import { errorText, newErrors } from '../../capture/visit/page-errors.js';
import { type Outcome, plainOutcome } from '../../check/outcome.js';
import type { Rules } from '../../page/tree/rules.js';
import type { FoundCause } from '../../style/causes.js';
import { type StyledPage, compareStyledPages } from '../../style/compare.js';
import { prepareStyles } from '../../style/prepare-styles.js';
import { findStyleLeak } from '../../style/scope.js';
import type { Inspect, Rendered } from '../../suite/walk/site.js';
import type { Both } from './sides.js';

export interface RenderedPair {
  name: string;
  rendered: Both<Rendered>;
  /** With the masks for its noise. */
  rules: Rules;
  /** Then the elements that came or went are told already. */
  markupDiffers: boolean;
  /** Opens the new side once more. */
  reopen?(this: void, inspect: Inspect): Promise<unknown>;
}

async function causesAgainst(pair: RenderedPair, after: StyledPage): Promise<FoundCause[]> {
  const { rendered, rules, markupDiffers } = pair;
  const before = rendered[0].styles.reading;
  if (!markupDiffers) return compareStyledPages(before, after, rules);
  return (await findStyleLeak([before, after], { selectors: [], rules }, true)).outside;
}

/** Undefined for the same styles. Only a page that differs is opened again, to name the rules. */
export async function styleOutcome(pair: RenderedPair): Promise<Outcome | undefined> {
  const { name, rendered, rules, markupDiffers, reopen } = pair;
  const outcome = plainOutcome({ kind: 'styles', name, golden: null }, 'updated');
  const [wasBlank, isBlank] = rendered.map(({ styles }) =>
    isRenderLoopError(attempt(() => prepareStyles(styles.reading, rules))),
  );
  if (wasBlank || isBlank) {
    if (wasBlank === isBlank || markupDiffers) return undefined;
    return { ...outcome, reason: `The ${isBlank ? 'new' : 'old'} side displays nothing` };
  }
  let styles = await causesAgainst(pair, rendered[1].styles);
  if (styles.length === 0) return undefined;
  await reopen?.(async (live) => {
    const withRules = await causesAgainst(pair, live.styles);
    if (withRules.length > 0) styles = withRules;
  }).catch(ownError);
  return { ...outcome, styles, changeCount: styles.length };
}

/** Undefined unless the new side has an error that the old one has not. */
export function errorOutcome({ name, rendered: [before, after] }: RenderedPair): Outcome | undefined {
  const errors = newErrors(before.errors, after.errors).map(errorText);
  if (errors.length === 0) return undefined;
  return {
    ...plainOutcome({ kind: 'html', name, golden: null }, 'updated'),
    reason: `New error: ${errors.join('; ')}`,
  };
}
