/** Finds the noise in the cases of a suite. */
import { RenderLoopError, attempt, isRenderLoopError } from '../base/errors.js';
import { findNoise } from '../diff/calibrate/calibrate.js';
import { parseMasks } from '../page/masks/masks.js';
import { prepare } from '../page/prepare.js';
import { type Rules, mergeRules } from '../page/tree/rules.js';
import type { CapturedPage } from '../page/view/captured-page.js';
import type { Case } from './manifest.js';

export interface CaseSamples {
  pages: CapturedPage[];
  rules: Rules;
}

function noiseIn({ pages, rules }: CaseSamples, mask: string[] = []): string[] | RenderLoopError {
  const merged = mergeRules(rules, { mask });
  return attempt(() => findNoise(pages.map((page) => prepare(page, merged))));
}

/** The masks that each case needs beyond its rules, or why none will do. */
export function suiteNoise(samples: Map<Case, CaseSamples>): Map<Case, string[] | RenderLoopError> {
  const noise = new Map([...samples].map(([entry, own]) => [entry, noiseIn(own)]));
  const found = [...noise.values()].flatMap((masks) => (isRenderLoopError(masks) ? [] : masks));
  const wholeElements = parseMasks([...new Set(found)]).filter(({ hides }) => hides === 'element');
  // An element whose content comes and goes on one page is the better mask wherever it accounts for several others.
  for (const { source: mask } of wholeElements) {
    for (const [entry, masks] of noise) {
      if (isRenderLoopError(masks) || masks.length === 0 || masks.includes(mask)) continue;
      const rest = noiseIn(samples.get(entry)!, [mask]);
      if (!isRenderLoopError(rest) && rest.length < masks.length) noise.set(entry, [mask, ...rest]);
    }
  }
  return noise;
}
