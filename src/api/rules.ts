import * as v from 'valibot';
import { usageError } from '../base/errors.js';
import { isRecord, misspeltKeys, settings, validate } from '../base/validate.js';
import type { HttpOptions } from '../capture/http/client.js';
import { ENGINE_RULES, LIMITS, POSITIVE } from '../config/schemas.js';
import type { Rules } from '../page/tree/rules.js';
import { warnOnce } from './process-context.js';

/** The rules given to a function of the engine. Other keys are let be, with one warning for a misspelt one. */
export function readRules(given: Rules | undefined, owner: string): Rules {
  // `pages.map(normalize)` passes an index.
  if (!given || typeof given === 'number') return {};
  if (!isRecord(given as unknown)) {
    warnOnce(`${owner} ignores rules that are no object. Write them as { mask: ['.clock'] }.`);
    return {};
  }
  for (const problem of [...misspeltKeys(ENGINE_RULES, given), ...misspeltKeys(LIMITS, given.limits)]) {
    warnOnce(`${owner} ignores the ${problem}`);
  }
  return validate(ENGINE_RULES, given, (problem) => usageError(`Bad rules for ${owner}: ${problem}`));
}

const TIMEOUT = settings({ timeout: v.pipe(v.unknown(), v.transform(Number), POSITIVE) });

export function readHttpOptions(given: HttpOptions | undefined, owner: string): HttpOptions {
  return {
    ...given,
    ...validate(TIMEOUT, given ?? {}, (problem) => usageError(`Bad options for ${owner}: ${problem}`)),
  };
}
