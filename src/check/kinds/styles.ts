import { attempt, isRenderLoopError } from '../../base/errors.js';
import { clip, count } from '../../base/safe-text.js';
import { UnifiedDiff } from '../../diff/match/unified-diff.js';
import type { Rules } from '../../page/tree/rules.js';
import type { FoundCause } from '../../style/causes.js';
import {
  type StyledPage,
  causesBetween,
  causesWithRules,
  differsOnlyUnderNewMasks,
  hasSameStyles,
} from '../../style/compare.js';
import { groupingCause, styleLines } from '../../style/describe.js';
import { applyEdits, sharedStates } from '../../style/edits.js';
import { parseStyles, styleSettingsOf } from '../../style/parse-golden.js';
import { prepareStyles } from '../../style/prepare-styles.js';
import { STYLES_MARK, printStyles } from '../../style/print-golden.js';
import type { StyleSettings, StyleTree } from '../../style/tree.js';
import type { Findings, GoldenFile, GoldenKind, PartialGolden, PartialInput, Verdict } from '../golden-kind.js';
import { cappedDiff } from '../outcome.js';

/** The styles under test. */
export interface PreparedStyles extends StyledPage {
  tree: StyleTree;
  text: string;
}

const EXTENSION = 'styles';
const MAX_URLS = 3;
const MAX_URL_LENGTH = 100;
const INSEPARABLE =
  'this cause cannot be taken apart from the others. Run the check again, or accept the golden by name';

/** The file of a golden's name. */
export function stylesFile(name: string): string {
  return `${name}.${EXTENSION}`;
}

/** Throws for a page that leaves nothing to examine. */
export function preparedStyles(page: StyledPage, rules: Rules): PreparedStyles {
  const tree = prepareStyles(page.reading, rules);
  return { ...page, tree, text: printStyles(tree) };
}

function textOf(bytes: Buffer): string {
  return new TextDecoder().decode(bytes).replaceAll('\r\n', '\n');
}

function failedToLoadText({ reading }: StyledPage): string[] {
  return reading.failedToLoad
    .slice(0, MAX_URLS)
    .map((url) => `The page could not load the stylesheet ${clip(url, MAX_URL_LENGTH)}.`);
}

function rulesOf({ root, mask, builtInMasks }: StyleSettings): Rules {
  return { root, mask, builtInMasks };
}

function settingHints(old: StyleSettings, now: StyleSettings): string[] {
  if (old.element !== now.element)
    return [`The golden was recorded from ${old.element ? 'one element' : 'the whole page'}.`];
  const recorded = JSON.stringify(rulesOf(old));
  return recorded === JSON.stringify(rulesOf(now)) ? [] : [`The golden was recorded with other rules: ${recorded}`];
}

function findingsOf(styles: FoundCause[], before: string, after: string): Findings {
  return { styles, changeCount: styles.length, ...cappedDiff(new UnifiedDiff(before, after)) };
}

export async function compareWithStyleGolden(page: PreparedStyles, golden: GoldenFile | null): Promise<Verdict> {
  const hints = failedToLoadText(page);
  if (!golden) return { matches: false, hints };
  const text = textOf(golden.bytes);
  if (text === page.text) return { matches: true };
  const stored = attempt(() => parseStyles(golden.bytes));
  if (isRenderLoopError(stored)) {
    const reason = `The golden ${golden.path} cannot be used. ${stored.message}`;
    // An update must not replace what a later release wrote.
    if (stored.code === 'NEWER_FORMAT') throw Object.assign(stored, { message: reason });
    return { matches: false, reason, hints };
  }
  if (hasSameStyles(stored, page.tree)) return { matches: true };
  // A new mask passes at once. An update then writes it into the golden, where a reviewer sees it.
  if (differsOnlyUnderNewMasks(stored, page.reading, page.tree)) return { matches: true, outdated: true };
  const causes = await causesWithRules(stored, page.tree, page.findRules);
  hints.push(...settingHints(stored.settings, page.tree.settings));
  return { matches: false, ...findingsOf(causes, text, page.text), hints };
}

function applyStyleCauses({ golden, received, keys, outcome }: PartialInput): PartialGolden | string {
  const [before, after] = [parseStyles(golden.bytes), parseStyles(received)];
  const states = [before, after].map(({ settings }) => (settings.states ?? []).length + 1);
  if (states.some((own) => own !== sharedStates(before, after))) return INSEPARABLE;
  const { styles = [], appliedStyles = [] } = outcome;
  const chosen = styles.filter(({ key }) => keys.includes(key));
  const left = styles.filter((cause) => !chosen.includes(cause));
  const signatures = new Set([...appliedStyles, ...chosen.flatMap((cause) => cause.signatures)]);
  if (left.some((cause) => cause.signatures.some((signature) => signatures.has(signature)))) return INSEPARABLE;
  const content = printStyles(applyEdits(before, after, signatures));
  if (hasSameStyles(parseStyles(Buffer.from(content)), after)) return INSEPARABLE;
  return { content, findings: { ...findingsOf(left, content, textOf(received)), appliedStyles: [...signatures] } };
}

/** The computed styles of a page. */
export const STYLES: GoldenKind<PreparedStyles> = {
  name: 'styles',
  extensions: [EXTENSION],
  isText: true,
  describesAll: true,
  isGolden: (bytes) => bytes.subarray(0, 64).includes(STYLES_MARK),
  recordedRules(bytes) {
    const settings = attempt(() => styleSettingsOf(bytes));
    return isRenderLoopError(settings) ? undefined : rulesOf(settings);
  },

  record: ({ text }) => ({ content: text, extension: EXTENSION }),
  warningsFor: (_, page) =>
    (page ? failedToLoadText(page) : []).map((text) => `${text} The golden has the styles without it.`),
  compare: compareWithStyleGolden,
  compareVersions: ([before, after]) =>
    findingsOf(
      causesBetween(parseStyles(before.bytes), parseStyles(after.bytes)),
      textOf(before.bytes),
      textOf(after.bytes),
    ),

  headline: ({ changeCount }) => `The styles differ from their golden in ${count(changeCount, 'way')}:`,
  describe: ({ styles = [] }, limit) => styleLines(styles, limit),
  causes: ({ styles = [] }) => styles.map(groupingCause),
  applyCauses: applyStyleCauses,
};
