import { RenderLoopError, isRenderLoopError } from '../base/errors.js';
import { MISREAD_WARNING, type OldGoldenViews, v1Views } from './legacy/old-goldens.js';
import { phpViews } from './legacy/php-golden.js';
import { v1View } from './legacy/v1-view.js';
import { decodeBytes } from './parse/decode.js';
import { FORMAT_VERSION, type GoldenParts, goldenHeader, mentionsHeader, splitGolden } from './parse/golden-header.js';
import { type ParsedPage, parsePage } from './parse/parse.js';
import type { PreparedPage } from './prepare.js';
import { checkHeapTogether } from './tree/memory.js';
import { type Limits, type Rules, mergeRules } from './tree/rules.js';
import { type View, viewOfParsed } from './view/view.js';

/** A golden's file, read as far as needed. */
export type StoredGolden =
  | { state: 'damaged'; reason: string }
  | { state: 'read'; views: [before: View, after: View]; hints: string[]; outdated: boolean; warning?: string };

const MAX_UNUSED_NAMED = 3;
const PHP_HINT =
  'This golden has no format line, so it was read as one from RenderLoop (PHP). Some quirks of that format cannot be ' +
  'told from a change: if these are no real changes, one re-record converts it.';
const XML_MET_HTML = 'was recorded from XML, and this page was read as HTML. Check its content type.';

/** The text of a golden file. Ours are UTF-8 whatever their page's meta tag says; those of the PHP tool follow it. */
export function goldenText(bytes: Buffer): string {
  const ours = bytes.includes('render-loop golden');
  return (ours ? bytes.toString('utf8') : decodeBytes(bytes)).replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
}

export function isCurrentFormat(bytes: Buffer): boolean {
  return splitGolden(goldenText(bytes))?.version === FORMAT_VERSION;
}

function ruleHints(recorded: Rules, rules: Rules): string[] {
  const dropped = recorded.mask?.filter((mask) => !rules.mask?.includes(mask)) ?? [];
  const hints = dropped.map(
    (mask) => `The golden was recorded with the mask ${JSON.stringify(mask)}, which is no longer set.`,
  );
  if (recorded.root && recorded.root !== rules.root) {
    hints.push(`The golden was recorded with the root ${JSON.stringify(recorded.root)}.`);
  }
  return hints;
}

function syntaxHints({ syntax }: GoldenParts, { page }: View): string[] {
  if (syntax && !page.syntax) return [`The golden ${XML_MET_HTML}`];
  if (!syntax && page.syntax) {
    return ['The golden was recorded as HTML, and this page was read as XML, so not every change listed is a new one.'];
  }
  return [];
}

/** Why a file that is not the page's own text cannot be compared with it. */
function damageOf(text: string, golden: GoldenParts | null): string | undefined {
  const conflict = /^<{7}(?: |$)/m.exec(text);
  if (conflict) {
    const line = text.slice(0, conflict.index).split('\n').length;
    return `It has merge-conflict markers at line ${line}. Resolve them, or record it again.`;
  }
  if (text.trim() === '') return 'It is empty. Restore it, or record it again.';
  if (text.startsWith('version https://git-lfs')) return 'It is a Git LFS pointer. Run git lfs pull.';
  if (!golden && mentionsHeader(text)) {
    return 'Its format line is damaged, or more than comments stand above it. Restore the file, or record it again.';
  }
  return undefined;
}

/** A new mask such as `p:empty` can match more in a golden, which has lost its spaces and scripts, than on its page. */
function equalWithoutNewMasks(golden: ParsedPage, { view }: PreparedPage, rules: Rules): boolean {
  const mask = rules.mask?.filter((source) => golden.recorded?.mask?.includes(source));
  if (mask?.length === rules.mask?.length) return false;
  return viewOfParsed(golden, { ...rules, mask }).text === viewOfParsed(view.page, { ...rules, mask }).text;
}

function viewsAgainstGolden(markup: string, page: PreparedPage, rules: Rules): OldGoldenViews {
  const parsed = parsePage(markup, rules.limits);
  if (parsed.version === 1) return v1Views({ markup, parsed }, page, rules);
  const golden = viewOfParsed(parsed, rules);
  const onlyMasksDiffer = golden.text !== page.view.text && equalWithoutNewMasks(parsed, page, rules);
  return { views: [onlyMasksDiffer ? page.view : golden, page.view], outdated: false };
}

function read(bytes: Buffer, page: PreparedPage): StoredGolden {
  const { view } = page;
  const rules = mergeRules({ builtInMasks: true }, page.rules);
  const text = goldenText(bytes);
  const golden = splitGolden(text);
  if (golden?.text === view.text && golden.syntax === view.page.syntax) {
    return { state: 'read', views: [view, view], hints: [], outdated: false };
  }
  const reason = damageOf(text, golden);
  if (reason) return { state: 'damaged', reason };
  checkHeapTogether(text, page.decoded.body);
  if (!golden) {
    const warning = view.page.syntax && MISREAD_WARNING;
    const views = phpViews(text, page.decoded.body, rules);
    return { state: 'read', views, hints: [PHP_HINT], outdated: warning !== undefined, warning };
  }
  const { views, outdated, warning } = viewsAgainstGolden(text, page, rules);
  // Equal texts prove nothing here: reading as HTML may have lost the change.
  if (golden.syntax && !view.page.syntax && views[0].text === views[1].text) {
    return { state: 'damaged', reason: `It ${XML_MET_HTML}` };
  }
  return {
    state: 'read',
    views,
    warning,
    hints: [...syntaxHints(golden, view), ...ruleHints(golden.rules, rules)],
    outdated: outdated || goldenHeader(golden.rules, golden.syntax) !== goldenHeader(rules, view.page.syntax),
  };
}

/** An unchanged page costs one comparison of text: the golden is parsed only when that fails. */
export function readGolden(bytes: Buffer, page: PreparedPage, path: string): StoredGolden {
  try {
    return read(bytes, page);
  } catch (error) {
    if (!isRenderLoopError(error)) throw error;
    // Only a golden from a newer release is beyond re-recording: that would throw its content away.
    if (error.code !== 'NEWER_FORMAT') return { state: 'damaged', reason: error.message };
    throw new RenderLoopError(error.code, `Cannot read the golden ${path}. ${error.message}`);
  }
}

export function unusedMaskHints({ view: { unusedMasks } }: Pick<PreparedPage, 'view'>): string[] {
  const quoted = unusedMasks.slice(0, MAX_UNUSED_NAMED).map((mask) => JSON.stringify(mask));
  const more = unusedMasks.length - quoted.length;
  const names = quoted.join(', ') + (more > 0 ? ` and ${more} more` : '');
  if (names === '') return [];
  return [`The ${unusedMasks.length > 1 ? 'masks' : 'mask'} ${names} matched nothing.`];
}

/** Two versions of one golden as they are stored, so that what a new mask hides shows as a change. */
export function goldenViews(before: Buffer, after: Buffer, limits?: Limits): [before: View, after: View] {
  const [old, now] = [goldenText(before), goldenText(after)];
  checkHeapTogether(old, now);
  const recorded = splitGolden(now);
  if (!splitGolden(old) || !recorded) return phpViews(old, recorded?.text ?? now, { limits });
  const pages = [old, now].map((text) => parsePage(text, limits));
  // What a newer format shows of an unchanged page is no change.
  const viewOf = pages.some(({ version }) => version === 1) ? v1View : viewOfParsed;
  return [viewOf(pages[0]!, { limits }), viewOf(pages[1]!, { limits })];
}
