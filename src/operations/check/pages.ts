/** From the values of a request to prepared pages. */
import type { MaybePromise } from '../../base/maybe-promise.js';
import type { Marked } from '../../capture/browser/marks.js';
import type { HttpOptions } from '../../capture/http/client.js';
import { captureAtOnce, capturePage, isRemotePage, refuseUncheckedStatus } from '../../capture/remote-page.js';
import type { Context } from '../../config/context.js';
import { HTTP_KEYS, type Pairs, RULE_KEYS } from '../../config/schemas.js';
import { type PreparedPage, prepare, preparePair, refuseEmpty } from '../../page/prepare.js';
import { type Rules, mergeRules } from '../../page/tree/rules.js';
import type { CapturedPage } from '../../page/view/captured-page.js';
import { validateRules } from '../../page/view/view.js';
import { suiteCaseOf } from '../../suite/case-rules.js';
import { type CheckInput, valueOf, whenAwaited } from './plan.js';
import type { SentValue } from './request.js';

/** The options of both HTML matchers. */
export const PAGE_KEYS = { ...RULE_KEYS, ...HTTP_KEYS };

export interface PageOptions extends Rules, Omit<HttpOptions, 'headers'> {
  headers?: Pairs;
}

export interface WantedPages {
  sent: SentValue[];
  options: PageOptions;
  /** The explicit name of the golden, whose suite case may have rules. */
  name?: string;
  /** Elements to point out in the last page, which a browser shows. */
  marks?: Marked[];
}

function prepareOneOrTwo([first, second]: CapturedPage[], rules: Rules): PreparedPage[] {
  if (!second) return [prepare(first!, rules)];
  const pair = preparePair([first!, second], rules);
  refuseEmpty(pair);
  return pair;
}

/** Answers at once if all pages are at hand, and else when they have been read. */
export function preparePages(
  context: Context,
  input: CheckInput,
  { sent, options, name, marks }: WantedPages,
): MaybePromise<PreparedPage[]> {
  const rules = mergeRules(
    context.project.rules,
    name === undefined ? undefined : suiteCaseOf(context, name)?.entry.rules,
    options,
  );
  validateRules(rules);
  refuseUncheckedStatus(
    sent.map((value) => valueOf(input, value)),
    options,
  );
  const isRemote = (value: SentValue): boolean => isRemotePage(valueOf(input, value));
  const atHand = (value: SentValue): CapturedPage =>
    'dom' in value ? { source: 'dom', body: value.dom } : captureAtOnce(valueOf(input, value), options);
  if (!sent.some(isRemote)) return prepareOneOrTwo(sent.map(atHand), rules);

  const headers = Object.fromEntries(Object.entries(options.headers ?? {}).map(([key, value]) => [key, String(value)]));
  const http = { ...options, headers, maxBytes: rules.limits?.maxBytes };
  const read = async (value: SentValue): Promise<CapturedPage> =>
    isRemote(value)
      ? capturePage(context, valueOf(input, value), value === sent.at(-1) ? { ...http, marks } : http)
      : atHand(value);
  return whenAwaited(input, async () => prepareOneOrTwo(await Promise.all(sent.map(read)), rules));
}
