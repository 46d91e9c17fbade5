import { capturePageAtHand } from '../../src/capture/page-at-hand.ts';
import { explain } from '../../src/diff/describe/explain.ts';
import { goldenContent, prepare, preparePair } from '../../src/page/prepare.ts';

export const prepared = (body, rules = {}) => prepare(capturePageAtHand(body), rules);

/** What the golden of a page would hold. */
export const goldenOf = (body, rules) => goldenContent(prepared(body, rules));

export function explained(before, after, rules = {}) {
  const [old, now] = preparePair([capturePageAtHand(before), capturePageAtHand(after)], rules);
  return explain(old.view, now.view);
}
