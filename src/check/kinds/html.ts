import { count } from '../../base/safe-text.js';
import { causeLines } from '../../diff/causes/cause-text.js';
import { changeLines } from '../../diff/describe/change-text.js';
import { explain } from '../../diff/describe/explain.js';
import { credentialsIn } from '../../page/built-in/credentials.js';
import { splitGolden } from '../../page/parse/golden-header.js';
import { type PreparedPage, appShellError, goldenContent } from '../../page/prepare.js';
import { goldenText, goldenViews, isCurrentFormat, readGolden, unusedMaskHints } from '../../page/read-golden.js';
import type { GoldenFile, GoldenKind, Verdict } from '../golden-kind.js';
import { type Outcome, differenceOf } from '../outcome.js';
import { type Target, rewritesFailures } from '../policy.js';
import { applyHtmlCauses } from './html-partial.js';
import { htmlGist, htmlOwnContent, htmlPageView } from './html-review.js';

const EXTENSION = 'html';

/** The file of a golden's name. */
export function htmlFile(name: string): string {
  return `${name}.${EXTENSION}`;
}

function compareWithGolden(page: PreparedPage, golden: GoldenFile | null): Verdict {
  const maskHints = unusedMaskHints(page);
  if (!golden) return { matches: false, hints: maskHints };
  const stored = readGolden(golden.bytes, page, golden.path);
  if (stored.state === 'damaged') {
    return { matches: false, hints: maskHints, reason: `The golden ${golden.path} cannot be used. ${stored.reason}` };
  }
  const difference = differenceOf(explain(...stored.views));
  // A new mask passes at once. An update then writes it into the golden, where a reviewer sees it.
  if (difference.changeCount === 0)
    return { matches: true, hints: maskHints, outdated: stored.outdated, warning: stored.warning };
  return { matches: false, ...difference, hints: [...difference.hints, ...stored.hints, ...maskHints] };
}

/** An app shell is refused, but for one that still equals a golden in an older format, from before that rule. */
export function compareHtml(page: PreparedPage, golden: GoldenFile | null, target?: Pick<Target, 'update'>): Verdict {
  const verdict = compareWithGolden(page, golden);
  const shell = appShellError(page);
  if (!shell) return verdict;
  if (!verdict.matches || isCurrentFormat(golden!.bytes) || (target && rewritesFailures(target.update))) throw shell;
  return { ...verdict, warning: shell.message };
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
