import { isRenderLoopError } from '../base/errors.js';
import { validate } from '../base/validate.js';
import { type Rules, mergeRules } from '../page/tree/rules.js';
import { validateRules } from '../page/view.js';
import { badFile } from '../system/json-file.js';
import { ENGINE_RULES } from './schemas.js';

/** RenderLoop (PHP) calibrated such masks, and its own selector engine never matched them. */
const DEAD_IN_PHP = /^html:nth-of-type\(1\)/;

/** The rules of a config, manifest or case, validated. `warn` hears of masks that are passed over. */
export function storedRules(layers: Rules[], path: string, warn: (problem: string) => void): Rules {
  const rules = mergeRules(
    ...layers.map((layer) => validate(ENGINE_RULES, layer, (problem) => badFile(path, problem))),
  );
  rules.mask = rules.mask.filter((mask) => {
    if (!DEAD_IN_PHP.test(mask)) return mask !== '';
    warn(
      `the mask "${mask}" never matched in RenderLoop (PHP), so it is not applied. Delete it, or start it at "body".`,
    );
    return false;
  });
  try {
    validateRules(rules);
  } catch (error) {
    throw isRenderLoopError(error) ? badFile(path, error.message) : error;
  }
  return rules;
}
