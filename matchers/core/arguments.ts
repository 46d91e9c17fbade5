/** From the arguments of a matcher to the JSON of a request. */
import { isRecord } from '../../src/base/validate.js';
import { domMarkup } from '../../src/capture/in-page/dom-markup.js';
import { isDomNode, isUrl } from '../../src/capture/page-at-hand.js';
import type { CheckRequest, MatcherName, SentValue, SuiteCaseRequest } from '../../src/operations/check/request.js';

/** What the test of a suite's case hands to `toMatchGolden`, which knows the runner's update mode and its summary. */
export class SuiteCase {
  readonly request: SuiteCaseRequest;

  constructor(request: SuiteCaseRequest) {
    this.request = request;
  }
}

export interface SentArguments extends Pick<CheckRequest, 'received' | 'before' | 'name' | 'selectors' | 'options'> {
  /** The goldens that this one is numbered among, if it is named after its test. */
  series?: 'page' | 'screenshot';
}

/** `handles` takes the values that JSON cannot hold. */
type ArgumentReader = (
  given: [received: unknown, first: unknown, second: unknown],
  handles: unknown[],
) => SentArguments;

function sendValue(value: unknown, handles: unknown[]): SentValue {
  if (typeof value === 'string') return { text: value };
  handles.push(value);
  return { handle: handles.length - 1 };
}

function sendPage(page: unknown, handles: unknown[]): SentValue {
  if (isDomNode(page)) return { dom: domMarkup(page as Node) };
  return isUrl(page) ? { url: page.href } : sendValue(page, handles);
}

/** Sorts out `(name, options)`, `(name)` and `(options)`. */
function nameAndOptions(
  first: unknown,
  second: unknown,
  series: SentArguments['series'],
): Omit<SentArguments, 'received'> {
  if (isRecord(first) && second === undefined) return { options: first, series };
  return first === undefined ? { options: second, series } : { name: first, options: second };
}

export const ARGUMENT_READERS: Record<MatcherName, ArgumentReader> = {
  toMatchGolden([received, first, second], handles) {
    if (received instanceof SuiteCase) return { received: { suiteCase: received.request } };
    return { received: sendPage(received, handles), ...nameAndOptions(first, second, 'page') };
  },

  toChangeOnlyWithin([page, selectors, given], handles) {
    const received = sendPage(page, handles);
    // `before: undefined` is a variable that was never set, and no reason to record a golden.
    if (isRecord(given) && 'before' in given) {
      const { before, ...options } = given;
      return { received, selectors, options, before: before === page ? 'received' : sendPage(before, handles) };
    }
    const namesGolden = isRecord(given) && given.golden != null;
    return { received, selectors, options: given, series: namesGolden ? undefined : 'page' };
  },

  toMatchGoldenScreenshot([received, first, second], handles) {
    return { received: sendValue(received, handles), ...nameAndOptions(first, second, 'screenshot') };
  },
};
