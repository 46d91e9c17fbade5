import { count } from '../../base/safe-text.js';
import { causeLines } from '../../diff/causes/cause-text.js';
import { changeLines } from '../../diff/describe/change-text.js';
import { explain } from '../../diff/describe/explain.js';
import { credentialsIn } from '../../page/built-in/credentials.js';
import { splitGolden } from '../../page/parse/golden-header.js';
import { type PreparedPage, appShellError, goldenContent } from '../../page/prepare.js';
import { goldenText, goldenViews, isCurrentFormat, readGolden, unusedMaskHints } from '../../page/read-golden.js';
import type { View } from '../../page/view/view.js';
import type { GoldenFile, GoldenKind, Verdict } from '../golden-kind.js';
import { type Outcome, differenceOf } from '../outcome.js';
import { type Target, type UpdateMode, rewritesFailures } from '../policy.js';
import { applyHtmlCauses } from './html-partial.js';
import { htmlGist, htmlOwnContent, htmlPageView } from './html-review.js';

const EXTENSION = 'html';

/** The file of a golden's name. */
export function htmlFile(name: string): string {
  return `${name}.${EXTENSION}`;
}

/** A verdict that does not say yet what differs. If anything does, `views` are the two sides. */
type BareVerdict = Verdict & { hints: string[]; views?: [View, View] };

function verdictOnText(page: PreparedPage, golden: GoldenFile | null): BareVerdict {
  const hints = unusedMaskHints(page);
  if (!golden) return { matches: false, hints };
  const stored = readGolden(golden.bytes, page, golden.path);
  if (stored.state === 'damaged') {
    return { matches: false, hints, reason: `The golden ${golden.path} cannot be used. ${stored.reason}` };
  }
  const { views, outdated, warning } = stored;
  // A new mask passes at once. An update then writes it into the golden, where a reviewer sees it.
  if (views[0].text === views[1].text) return { matches: true, hints, outdated, warning };
  return { matches: false, hints: [...stored.hints, ...hints], views };
}

/** An app shell is refused, but for one that still equals a golden in an older format, from before that rule. */
export function judgeHtml(page: PreparedPage, golden: GoldenFile | null, update: UpdateMode = 'none'): BareVerdict {
  const verdict = verdictOnText(page, golden);
  const shell = appShellError(page);
  if (!shell) return verdict;
  if (!verdict.matches || isCurrentFormat(golden!.bytes) || rewritesFailures(update)) throw shell;
  return { ...verdict, warning: shell.message };
}

export function compareHtml(
  page: PreparedPage,
  golden: GoldenFile | null,
  { update, onDifference }: Partial<Target> = {},
): Verdict {
  const { views, ...verdict } = judgeHtml(page, golden, update);
  if (!views) return verdict;
  const explanation = explain(...views);
  onDifference?.(explanation);
  const difference = differenceOf(explanation);
  return { ...verdict, ...difference, hints: [...difference.hints, ...verdict.hints] };
}

/** Each change if there is room for all, and otherwise each cause. */
export function findingLines(
  { changes, changeCount, causes = [] }: Pick<Outcome, 'changes' | 'changeCount' | 'causes'>,
  limit: number,
  bare = false,
): string[] {
  const real = causes.reduce((total, cause) => total + cause.count, 0);
  return real > Math.max(limit, causes.length)
    ? causeLines(causes, limit)
    : changeLines(changes, { total: changeCount, limit, bare });
}

/** The canonical text of a page. */
export const HTML: GoldenKind<PreparedPage> = {
  name: 'html',
  extensions: [EXTENSION],
  isText: true,
  isGolden: (bytes) => bytes.subarray(0, 64).includes('<!-- render-loop golden v'),
  recordedRules: (bytes) => splitGolden(goldenText(bytes))?.rules,

  record: (page) => ({ content: goldenContent(page), extension: EXTENSION }),
  warningsFor(content) {
    const found = credentialsIn(Buffer.from(content).toString());
    return found.length > 0 ? [`it holds what looks like ${found.join(', ')}. Mask that before you commit it.`] : [];
  },
  compare: compareHtml,
  compareVersions: ([before, after], { limits }) =>
    differenceOf(explain(...goldenViews(before.bytes, after.bytes, limits))),

  headline: ({ changeCount }) => `The page differs from its golden in ${count(changeCount, 'place')}:`,
  describe: findingLines,
  causes: ({ causes = [] }) => causes,
  applyCauses: applyHtmlCauses,
  pageView: htmlPageView,
  gist: htmlGist,
  ownContent: htmlOwnContent,
};
