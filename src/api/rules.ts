import { usageError } from '../base/errors.js';
import { misspeltKeys, validate } from '../base/validate.js';
import { ENGINE_RULES, LIMITS } from '../config/schemas.js';
import type { Rules } from '../page/tree/rules.js';
import { warnOnce } from './process-context.js';

/** The rules given to a function of the engine. Other keys are let be, with one warning for a misspelt one. */
export function readRules(given: Rules | undefined, owner: string): Rules {
  // `pages.map(normalize)` passes an index.
  if (!given || typeof given === 'number') return {};
  for (const problem of [...misspeltKeys(ENGINE_RULES, given), ...misspeltKeys(LIMITS, given.limits)]) {
    warnOnce(`${owner} ignores the ${problem}`);
  }
  return validate(ENGINE_RULES, given, (problem) => usageError(`Bad rules for ${owner}: ${problem}`));
}
