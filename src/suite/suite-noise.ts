/** Finds the noise in the cases of a suite. */
import { detached } from '../base/detached.js';
import { RenderLoopError, attempt, isRenderLoopError } from '../base/errors.js';
import { findNoise, missingMasks, optionsForSamples, viewUnder } from '../diff/calibrate/calibrate.js';
import { shareMasks } from '../diff/calibrate/choose-masks.js';
import type { FoundMask } from '../diff/calibrate/found-mask.js';
import type { MaskOptions } from '../diff/calibrate/mask-options.js';
import { type PreparedPage, prepare, prepareSamples } from '../page/prepare.js';
import { type Rules, mergeRules } from '../page/tree/rules.js';
import type { CapturedPage } from '../page/view/captured-page.js';
import type { Case } from './manifest.js';

export interface SampledCase {
  rules: Rules;
  /** Several for a case that is to be recorded. Any other has one, which a shared mask must leave as it is. */
  pages: CapturedPage[];
}

export interface SuiteNoise {
  /** For the whole suite. */
  shared: FoundMask[];
  /** All that each recorded case needs beyond its rules, or why no mask will do. */
  cases: Map<Case, FoundMask[] | RenderLoopError>;
}

const NO_NOISE: MaskOptions = { noise: [], options: [] };

const prepared = ({ pages, rules }: SampledCase): PreparedPage[] => prepareSamples(pages, rules);

/** A page is prepared anew for each step, so that only one is in memory. `now` is when the samples were taken. */
export function suiteNoise(sampled: Map<Case, SampledCase>, now: number): SuiteNoise {
  const all = [...sampled];
  const found = all.map(([, one]) =>
    one.pages.length > 1 ? attempt(() => detached(optionsForSamples(prepared(one), now))) : NO_NOISE,
  );
  const options = found.map((page) => (isRenderLoopError(page) ? NO_NOISE : page));

  const { shared, pages } = shareMasks(options, function* (own) {
    for (const [index, [, { pages: samples, rules }]] of all.entries()) {
      const view = attempt(() => viewUnder(prepare(samples[0]!, rules), own[index]!));
      if (!isRenderLoopError(view)) yield view;
    }
  });

  const cases: SuiteNoise['cases'] = new Map();
  for (const [index, [entry, one]] of all.entries()) {
    if (one.pages.length === 1) continue;
    const masks = pages[index]!;
    const page = found[index]!;
    // Only a page's own choice has been tried on all of its samples.
    const usesShared = masks.some(({ mask }) => shared.some((other) => other.mask === mask));
    const complete = (): FoundMask[] => (usesShared ? [...masks, ...missingMasks(prepared(one), masks)] : masks);
    cases.set(entry, isRenderLoopError(page) ? page : attempt(complete));
  }
  return { shared, cases };
}

/** Adds the masks for the clocks of a page that was seen only once, such as the time in "Order placed at 10:42". */
export function withClocks(
  masks: FoundMask[],
  { captured, rules, now }: { captured: CapturedPage; rules: Rules; now: number },
): FoundMask[] | RenderLoopError {
  return attempt(() => {
    const page = prepare(captured, mergeRules(rules, { mask: masks.map(({ mask }) => mask) }));
    return [...masks, ...findNoise([page, page], now)];
  });
}
