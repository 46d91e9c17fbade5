import * as v from 'valibot';
import { usageError } from '../../base/errors.js';
import { andThen } from '../../base/maybe-promise.js';
import { settings } from '../../base/validate.js';
import { type Marked, describeTarget } from '../../capture/browser/marks.js';
import { isBrowserTarget } from '../../capture/browser/target.js';
import { HTML } from '../../check/kinds/html.js';
import { checkScopeBetween, checkScopeOfGolden } from '../../check/kinds/scope.js';
import type { Outcome } from '../../check/outcome.js';
import type { Context } from '../../config/context.js';
import { FLAG, SELECTORS, TEXT, readOptions, readScope } from '../../config/schemas.js';
import type { GivenElement } from '../../diff/scope/given-elements.js';
import { scopeMark } from '../../page/parse/dom-mark.js';
import { borrowedTarget, generatedTarget } from './golden-target.js';
import { PAGE_KEYS, preparePages } from './pages.js';
import { type CheckInput, type Plan, valueOf, whenAwaited } from './plan.js';
import type { SentValue } from './request.js';

const OPTIONS = settings({
  ...PAGE_KEYS,
  before: v.unknown(),
  golden: TEXT,
  mustChange: FLAG,
  allow: SELECTORS,
  styles: FLAG,
});

const FRAGMENT_HINT =
  'asFragment() copies no portal, and not what is typed, ticked or chosen in a form. ' +
  'If that was there before, keep a whole copy: const before = await freezePage(…)';

function beforeOf(input: CheckInput, before: SentValue | 'received', received: SentValue): SentValue {
  if (before !== 'received') return before;
  if (!('dom' in received) && !isBrowserTarget(valueOf(input, received))) return received;
  throw usageError(
    '"before" is the same live page, which cannot differ from itself. Ahead of the change, keep a copy: const before = await freezePage(page)',
  );
}

/** The elements of a scope, and those of them that a driver has yet to mark. */
function elementsOf(input: CheckInput, received: SentValue): { elements: GivenElement[]; marks: Marked[] } {
  const marks: Marked[] = [];
  const elements = (input.request.elements ?? []).map((sent, index): GivenElement => {
    const fits = 'handle' in sent ? isBrowserTarget(valueOf(input, received)) : 'dom' in received;
    if (!fits) {
      throw usageError(
        'An element can be a scope only in the live page that holds it. Pass that page to expect, or use a CSS selector.',
      );
    }
    const common = { mark: scopeMark(index), optional: sent.role === 'allow' };
    if (!('handle' in sent)) return { ...common, label: sent.label, gone: sent.gone };
    const target = valueOf(input, sent);
    marks.push({ target, attribute: common.mark });
    return { ...common, label: describeTarget(target) };
  });
  return { elements, marks };
}

function withFragmentHint(outcome: Outcome): Outcome {
  const mayBeUncopied = outcome.changes.some(
    ({ kind, attribute = '', selector }) =>
      kind === 'added' || /^(?:value|checked|selected|indeterminate)$/.test(attribute) || /\btextarea\b/.test(selector),
  );
  return mayBeUncopied ? { ...outcome, hints: [...outcome.hints, FRAGMENT_HINT] } : outcome;
}

/** `toChangeOnlyWithin` */
export function planScope(context: Context, input: CheckInput, received: SentValue): Plan {
  const { request } = input;
  const options = readOptions(OPTIONS, request.options, request.matcher);
  const { elements, marks } = elementsOf(input, received);
  const scope = { ...readScope(request.selectors, options.allow, elements), mustChange: options.mustChange };

  if (request.before !== undefined) {
    if (options.golden !== undefined)
      throw usageError('"before" and "golden" each say what to compare with. Pass one.');
    const sent = [beforeOf(input, request.before, received), received];
    const label = typeof request.test === 'string' ? 'scope' : request.test.name;
    if (options.styles) {
      const check = async (): Promise<Outcome> => {
        const { checkScopeWithStyles } = await import('./styled-scope.js');
        return checkScopeWithStyles(context, input, { sent, options, marks, scope, label });
      };
      return { run: () => whenAwaited(input, async () => ({ outcome: await check() })) };
    }
    return {
      run: () =>
        andThen(preparePages(context, input, { sent, options, marks }), ([before, after]) => {
          const outcome = checkScopeBetween([before!, after!], scope, label);
          return { outcome: request.beforeIsFragment ? withFragmentHint(outcome) : outcome };
        }),
    };
  }

  if (options.styles) {
    throw usageError(
      '"styles" needs "before". Ahead of the change, keep a copy: const before = await freezePage(page, { styles: true })',
    );
  }
  const owned = options.golden === undefined;
  const { target, name, call } = owned
    ? generatedTarget(context, input, HTML)
    : borrowedTarget(context, input, options.golden);
  const run: Plan['run'] = () => {
    const pages = preparePages(context, input, { sent: [received], options, name, marks });
    const checked = andThen(pages, ([page]) => checkScopeOfGolden(page!, scope, { ...target, owned }));
    return andThen(checked, (outcome) => ({ outcome }));
  };
  return { name, call, run };
}
