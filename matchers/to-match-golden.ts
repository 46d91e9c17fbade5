import { capturePageAtHand } from '../src/capture/page-at-hand.js';
import { checkGolden } from '../src/check/golden.js';
import { prepare } from '../src/page/prepare.js';
import { suiteRules } from '../src/suite/case-rules.js';
import { type Call, nameAndOptions } from './call.js';
import { SuiteCase } from './golden-suite.js';
import type { MatcherResult } from './host.js';
import { PAGE_OPTIONS, withPages } from './pages.js';
import type { GoldenOptions } from './types.js';

export function toMatchGolden(
  call: Call,
  received: unknown,
  first?: unknown,
  second?: unknown,
): MatcherResult | Promise<MatcherResult> {
  if (received instanceof SuiteCase) return received.check(call);
  const [name, given] = nameAndOptions(first, second);
  const options = call.options<GoldenOptions>(given, PAGE_OPTIONS);
  const target = call.target(name, 'html');
  const inherited = name === undefined ? undefined : suiteRules(call.project, target.name);
  return withPages(call, { pages: [received], options, inherited }, ([page], rules) =>
    call.conclude(checkGolden(prepare(capturePageAtHand(page), rules), target)),
  );
}
