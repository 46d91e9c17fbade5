import { attempt, isRenderLoopError } from '../base/errors.js';
import { type Rules, mergeRules } from '../page/tree/rules.js';
import { validateRules } from '../page/view/view.js';

/** RenderLoop (PHP) calibrated such masks, and its own selector engine never matched them. */
const DEAD_IN_PHP = /^html:nth-of-type\(1\)/;

/** How the reader of a file tells of what is wrong in it. */
export interface FileProblems {
  refuse(this: void, problem: string): Error;
  warn(this: void, problem: string): void;
}

/** The rules of a config, manifest or case, with their selectors checked. */
export function storedRules(layers: Rules[], { refuse, warn }: FileProblems): Rules {
  const merged = mergeRules(...layers);
  for (const mask of merged.mask.filter((selector) => DEAD_IN_PHP.test(selector))) {
    warn(
      `the mask "${mask}" never matched in RenderLoop (PHP), so it is not applied. Delete it, or start it at "body".`,
    );
  }
  const rules = { ...merged, mask: merged.mask.filter((mask) => mask !== '' && !DEAD_IN_PHP.test(mask)) };
  const invalid = attempt(() => validateRules(rules));
  if (isRenderLoopError(invalid)) throw refuse(invalid.message);
  return rules;
}
