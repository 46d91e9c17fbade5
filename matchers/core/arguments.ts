/** From the arguments of a matcher to the JSON of a request. */
import { isRecord } from '../../src/base/validate.js';
import {
  inTagsOf,
  isFragment,
  markupOf,
  nodesOf,
  styledNodeOf,
  whyNothingToCheck,
} from '../../src/capture/components.js';
import { isUrl } from '../../src/capture/page-at-hand.js';
import type {
  CallSite,
  CheckRequest,
  MatcherName,
  SentValue,
  SuiteCaseRequest,
} from '../../src/operations/check/request.js';
import { sendAsHandle, sendScope, splitElements } from './sent-elements.js';

/** What the test of a suite's case hands to `toMatchGolden`, which knows the runner's update mode and its summary. */
export class SuiteCase {
  readonly request: SuiteCaseRequest;

  constructor(request: SuiteCaseRequest) {
    this.request = request;
  }
}

export interface SentArguments extends Omit<CheckRequest, keyof CallSite | 'matcher' | 'call'> {
  /** The goldens that this one is numbered among, if it is named after its test. */
  series?: 'page' | 'screenshot' | 'styles';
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
  const nodes = nodesOf(page);
  if (nodes) return { dom: markupOf(nodes) };
  return isUrl(page) ? { url: page.href } : sendValue(page, handles);
}

function refusalOf(page: unknown, options: unknown): string | undefined {
  return isRecord(options) && options.allowBlank === true ? undefined : whyNothingToCheck(page);
}

/** A live node on both sides would be read twice in the same state, and hide every change in it. */
function shareNodes(some: Node[], others: Node[]): boolean {
  const liesIn = (nodes: Node[], holders: Node[]): boolean => {
    const set = new Set(holders);
    const isHeld = (node: Node | null): boolean => node !== null && (set.has(node) || isHeld(node.parentNode));
    return nodes.some(isHeld);
  };
  return liesIn(some, others) || liesIn(others, some);
}

function sendBefore(before: unknown, page: unknown, handles: unknown[]): SentValue | 'received' {
  if (before === page) return 'received';
  const content = inTagsOf(page, before);
  if (content !== undefined) return typeof before === 'string' ? { text: content } : { dom: content };
  const nodes = nodesOf(before, page);
  if (!nodes) return sendPage(before, handles);
  return shareNodes(nodes, nodesOf(page, before) ?? []) ? 'received' : { dom: markupOf(nodes) };
}

function sendLive(page: unknown, marks: [Element, string][], handles: unknown[]): CheckRequest['live'] {
  const handleOf = (node: unknown): number => handles.push(node) - 1;
  return {
    handle: handleOf(styledNodeOf(page)),
    marks: marks.map(([element, attribute]) => ({ handle: handleOf(element), attribute })),
  };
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
    const named = nameAndOptions(first, second, 'page');
    return { ...named, received: sendPage(received, handles), refusal: refusalOf(received, named.options) };
  },

  toChangeOnlyWithin([page, scope, given], handles) {
    const { before, ...options } = isRecord(given) ? given : ({} as Record<string, unknown>);
    const [selectors, own] = splitElements(scope, 'scope');
    const [allow, allowed] = splitElements(options.allow, 'allow');
    const { elements, marks } = sendScope([...own, ...allowed], handles);
    const nodes = nodesOf(page, before);
    const sent = {
      received: nodes ? { dom: markupOf(nodes, marks) } : sendPage(page, handles),
      live: nodes && options.styles ? sendLive(page, marks, handles) : undefined,
      selectors,
      elements,
      options: isRecord(given) ? { ...options, allow } : given,
      refusal: refusalOf(page, given),
    };
    // `before: undefined` is a variable that was never set, and no reason to record a golden.
    if (isRecord(given) && 'before' in given) {
      return { ...sent, before: sendBefore(before, page, handles), beforeIsFragment: isFragment(before) };
    }
    return { ...sent, series: options.golden == null ? 'page' : undefined };
  },

  toMatchGoldenScreenshot([received, first, second], handles) {
    const { options, ...named } = nameAndOptions(first, second, 'screenshot');
    const sent = { ...named, received: sendValue(received, handles) };
    if (!isRecord(options)) return { ...sent, options };
    const [mask, elements] = splitElements(options.mask, 'mask');
    return { ...sent, options: { ...options, mask }, elements: elements.map((one) => sendAsHandle(one, handles)) };
  },

  toMatchGoldenStyles([received, first, second], handles) {
    return { received: sendValue(received, handles), ...nameAndOptions(first, second, 'styles') };
  },
};
