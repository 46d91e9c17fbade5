import { RenderLoopError } from '../src/base/errors.js';
import { isBrowserTarget } from '../src/capture/browser/target.js';
import { capturePageAtHand, isDomNode } from '../src/capture/page-at-hand.js';
import { checkScopeBetween, checkScopeOfGolden } from '../src/check/scope.js';
import { readScope } from '../src/config/schemas.js';
import { ANY, FLAG, type Shape, TEXT, TEXTS } from '../src/config/shape.js';
import { prepare } from '../src/page/prepare.js';
import { suiteRules } from '../src/suite/case-rules.js';
import type { Call } from './call.js';
import type { MatcherResult } from './host.js';
import { PAGE_OPTIONS, withPages } from './pages.js';
import type { ScopeOptions } from './types.js';

const OPTIONS: Shape = { ...PAGE_OPTIONS, before: ANY, golden: TEXT, mustChange: FLAG, allow: TEXTS };

export function toChangeOnlyWithin(
  call: Call,
  received: unknown,
  selectors?: unknown,
  given?: unknown,
): MatcherResult | Promise<MatcherResult> {
  const options = call.options<ScopeOptions>(given, OPTIONS);
  const scope = { ...readScope(selectors, [options.allow ?? []].flat()), mustChange: options.mustChange };
  // `before: undefined` is a variable that was never set, not a wish to record a golden.
  if ('before' in options) {
    if (options.golden !== undefined)
      throw new RenderLoopError('USAGE', '"before" and "golden" each say what to compare with. Pass one.');
    if (options.before === received && (isBrowserTarget(received) || isDomNode(received))) {
      throw new RenderLoopError(
        'USAGE',
        '"before" is the same live page, which cannot differ from itself. Ahead of the change, keep a copy: const before = await freezePage(page)',
      );
    }
    const { test } = call.host;
    return withPages(call, { pages: [options.before, received], options }, ([before, after], rules) =>
      call.conclude(
        checkScopeBetween(
          prepare(capturePageAtHand(before), rules),
          prepare(capturePageAtHand(after), rules),
          scope,
          typeof test === 'string' ? 'scope' : test.name,
        ),
      ),
    );
  }
  const owned = options.golden === undefined;
  const target = { ...call.target(options.golden, 'html', { readOnly: true }), owned };
  const inherited = owned ? undefined : suiteRules(call.project, target.name);
  return withPages(call, { pages: [received], options, inherited }, ([page], rules) =>
    call.conclude(checkScopeOfGolden(prepare(capturePageAtHand(page), rules), scope, target)),
  );
}
