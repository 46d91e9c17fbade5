import { readRules } from '../src/api/rules.js';
import { isRemotePage, readPage } from '../src/capture/remote-page.js';
import { PAIRS, POSITIVE, RULES, STATUS, type Shape, TEXT, TEXTS } from '../src/config/shape.js';
import { type Rules, mergeRules } from '../src/page/tree/rules.js';
import { validateRules } from '../src/page/view.js';
import type { Call } from './call.js';
import type { MatcherResult } from './host.js';
import type { GoldenOptions } from './types.js';

export const PAGE_OPTIONS: Shape = {
  ...RULES,
  status: STATUS,
  headers: PAIRS,
  allowHosts: TEXTS,
  timeout: POSITIVE,
  cookieName: TEXT,
};

/** Hands the pages to `check`: at once if all are at hand, else when they have been read. */
export function withPages(
  call: Call,
  { pages, options, inherited }: { pages: unknown[]; options: GoldenOptions; inherited?: Rules },
  check: (pages: unknown[], rules: Rules) => MatcherResult,
): MatcherResult | Promise<MatcherResult> {
  const rules = mergeRules(call.project.rules, inherited, readRules(options, ''));
  validateRules(rules);
  if (!pages.some(isRemotePage)) return check(pages, rules);
  const allowHosts = call.project.allowHosts.concat(options.allowHosts ?? []);
  return call.later(async () => {
    const read = await Promise.all(
      pages.map((page) => readPage(page, { ...options, allowHosts, maxBytes: rules.limits?.maxBytes })),
    );
    call.proceed();
    return check(read, rules);
  });
}
