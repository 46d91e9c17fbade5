import * as v from 'valibot';
import { usageError } from '../../base/errors.js';
import { andThen } from '../../base/maybe-promise.js';
import { settings } from '../../base/validate.js';
import { isBrowserTarget } from '../../capture/browser/target.js';
import { HTML } from '../../check/kinds/html.js';
import { checkScopeBetween, checkScopeOfGolden } from '../../check/kinds/scope.js';
import type { Context } from '../../config/context.js';
import { FLAG, SELECTORS, TEXT, readOptions, readScope } from '../../config/schemas.js';
import { borrowedTarget, generatedTarget } from './golden-target.js';
import { PAGE_KEYS, preparePages } from './pages.js';
import { type CheckInput, type Plan, valueOf } from './plan.js';
import type { SentValue } from './request.js';

const OPTIONS = settings({ ...PAGE_KEYS, before: v.unknown(), golden: TEXT, mustChange: FLAG, allow: SELECTORS });

function beforeOf(input: CheckInput, before: SentValue | 'received', received: SentValue): SentValue {
  if (before !== 'received') return before;
  if (!('dom' in received) && !isBrowserTarget(valueOf(input, received))) return received;
  throw usageError(
    '"before" is the same live page, which cannot differ from itself. Ahead of the change, keep a copy: const before = await freezePage(page)',
  );
}

/** `toChangeOnlyWithin` */
export function planScope(context: Context, input: CheckInput, received: SentValue): Plan {
  const { request } = input;
  const options = readOptions(OPTIONS, request.options, request.matcher);
  const scope = { ...readScope(request.selectors, options.allow), mustChange: options.mustChange };

  if (request.before !== undefined) {
    if (options.golden !== undefined)
      throw usageError('"before" and "golden" each say what to compare with. Pass one.');
    const sent = [beforeOf(input, request.before, received), received];
    const label = typeof request.test === 'string' ? 'scope' : request.test.name;
    return {
      run: () =>
        andThen(preparePages(context, input, { sent, options }), ([before, after]) => ({
          outcome: checkScopeBetween([before!, after!], scope, label),
        })),
    };
  }

  const owned = options.golden === undefined;
  const { target, name, call } = owned
    ? generatedTarget(context, input, HTML)
    : borrowedTarget(context, input, options.golden);
  const run: Plan['run'] = () => {
    const pages = preparePages(context, input, { sent: [received], options, name });
    const checked = andThen(pages, ([page]) => checkScopeOfGolden(page!, scope, { ...target, owned }));
    return andThen(checked, (outcome) => ({ outcome }));
  };
  return { name, call, run };
}
