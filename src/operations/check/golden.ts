import { andThen } from '../../base/maybe-promise.js';
import { settings } from '../../base/validate.js';
import { checkGolden } from '../../check/check-golden.js';
import { HTML } from '../../check/kinds/html.js';
import type { Context } from '../../config/context.js';
import { readOptions } from '../../config/schemas.js';
import { ownTarget } from './golden-target.js';
import { PAGE_KEYS, preparePages } from './pages.js';
import type { CheckInput, Plan } from './plan.js';
import type { SentValue } from './request.js';

const OPTIONS = settings(PAGE_KEYS);

/** `toMatchGolden` */
export function planGolden(context: Context, input: CheckInput, received: SentValue): Plan {
  const options = readOptions(OPTIONS, input.request.options, input.request.matcher);
  const { target, name, call } = ownTarget(context, input, HTML);
  const run: Plan['run'] = () => {
    const pages = preparePages(context, input, { sent: [received], options, name });
    const checked = andThen(pages, ([page]) => checkGolden(HTML, page!, target));
    return andThen(checked, (outcome) => ({ outcome }));
  };
  return { name, call, run };
}
