import { settings } from '../../base/validate.js';
import { checkGolden } from '../../check/check-golden.js';
import { STYLES, preparedStyles } from '../../check/kinds/styles.js';
import type { Context } from '../../config/context.js';
import { RULE_KEYS, STYLE_KEYS, readOptions } from '../../config/schemas.js';
import { mergeRules } from '../../page/tree/rules.js';
import { validateRules } from '../../page/view/view.js';
import { ownTarget } from './golden-target.js';
import { type CheckInput, type Plan, valueOf, whenAwaited } from './plan.js';
import type { SentValue } from './request.js';

const { root, mask, builtInMasks } = RULE_KEYS;
const OPTIONS = settings({ root, mask, builtInMasks, ...STYLE_KEYS });

/** `toMatchGoldenStyles` */
export function planStyles(context: Context, input: CheckInput, received: SentValue): Plan {
  const options = readOptions(OPTIONS, input.request.options, input.request.matcher);
  const rules = mergeRules(context.project.rules, options);
  validateRules(rules);
  const { target, name, call } = ownTarget(context, input, STYLES);
  const run: Plan['run'] = () =>
    whenAwaited(input, async () => {
      const { styledPage } = await import('../../capture/styles/styled-page.js');
      const page = await styledPage(valueOf(input, received), options);
      return { outcome: await checkGolden(STYLES, preparedStyles(page, rules), target) };
    });
  return { name, call, run };
}
