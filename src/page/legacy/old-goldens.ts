/** How a page meets a golden of an earlier format. */
import { attempt, isRenderLoopError } from '../../base/errors.js';
import { type ParsedPage, parseAsSent } from '../parse/parse.js';
import type { Rules } from '../tree/rules.js';
import type { View } from '../view/view.js';
import { type ReadPage, misreadView } from './misread-pages.js';
import { v1View } from './v1-view.js';

export const MISREAD_WARNING: string =
  'This golden was recorded from an incomplete reading of the page (XML as HTML, or the wrong characters), so some ' +
  'changes cannot be seen. Record it again.';
const STREAMED_WARNING =
  'This golden holds the fallbacks of a streamed page in place of its content, so changes there cannot be seen. ' +
  'Record it again.';

export interface OldGoldenViews {
  views: [golden: View, page: View];
  /** A golden of today's format would compare more. */
  outdated: boolean;
  /** Why a match proves less than it should. */
  warning?: string;
}

/** `golden` has format version 1, and `markup` is its text. */
export function v1Views(golden: { markup: string; parsed: ParsedPage }, page: ReadPage, rules: Rules): OldGoldenViews {
  const { decoded, view } = page;
  const { isStreamed } = view.page;
  const before = v1View(golden.parsed, rules);
  // Version 1 left streamed segments where they arrived.
  const served = isStreamed ? parseAsSent(decoded.body, rules.limits, decoded.contentType) : view.page;
  const after = attempt(() => v1View(served, rules));
  // A root that only streaming puts in its place matches nothing there, and nor can that golden be of this page.
  if (isRenderLoopError(after)) return { views: [before, view], outdated: true };

  if (before.text === after.text) {
    const warning = isStreamed && rules.root ? STREAMED_WARNING : undefined;
    return { views: [before, after], outdated: after.text !== view.text, warning };
  }
  if (isStreamed && before.text === view.text) return { views: [before, view], outdated: false };
  const misread = misreadView({ markup: golden.markup, view: before }, { ...page, view: after }, rules);
  if (misread) return { views: [misread, misread], outdated: true, warning: MISREAD_WARNING };
  return { views: [before, after], outdated: after.text !== view.text };
}
