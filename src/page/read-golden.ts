import { RenderLoopError, isRenderLoopError } from '../base/errors.js';
import { decodeBytes } from './parse/decode.js';
import { goldenHeader, splitGolden } from './parse/golden-header.js';
import { markupOf } from './input.js';
import { parsePage } from './parse/parse.js';
import { phpViews } from './php-golden.js';
import { type Rules, mergeRules } from './tree/rules.js';
import { childElements } from './tree/tree.js';
import { type View, nonEmpty, viewOfParsed } from './view.js';

/** A page under test, ready to be compared or recorded. */
export interface Subject {
  markup: string;
  rules: Rules;
  view: View;
  /** What its golden would hold. */
  content: string;
}

/** A golden's file, read as far as needed. */
export type StoredGolden =
  | { state: 'damaged'; reason: string }
  | { state: 'read'; views: [before: View, after: View]; hints: string[]; outdated: boolean };

const PHP_HINT =
  'This golden has no format line, so it was read as one from RenderLoop (PHP). Some quirks of that format cannot be ' +
  'told from a change: if these are no real changes, one re-record converts it.';

/** A whole document with nothing in its body is a white page, as a fatal error after the head leaves it. */
function refuseBlankBody({ document }: View): void {
  const body = childElements(document)
    .flatMap(childElements)
    .find(({ name }) => name === 'body');
  if (body?.children.length !== 0 || document.children[0]?.kind !== 'doctype') return;
  throw new RenderLoopError(
    'EMPTY_PAGE',
    'The page is empty: its body holds nothing once scripts and masks are taken out. To check the head alone, set root: "head".',
  );
}

export function subjectOf(page: unknown, given: Rules): Subject {
  const rules = mergeRules({ builtInMasks: true }, given);
  const markup = markupOf(page, rules.limits);
  const view = nonEmpty(viewOfParsed(parsePage(markup, rules.limits), rules));
  refuseBlankBody(view);
  return { markup, rules, view, content: goldenHeader(rules) + view.text };
}

/** The text of a golden file. Ours are UTF-8 whatever their page's meta tag says; those of the PHP tool follow it. */
export function goldenText(bytes: Buffer): string {
  const ours = bytes.subarray(0, 200).includes('render-loop golden');
  return (ours ? bytes.toString('utf8') : decodeBytes(bytes)).replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
}

function ruleHints(recorded: Rules, rules: Rules): string[] {
  const dropped = recorded.mask?.filter((mask) => !rules.mask?.includes(mask)) ?? [];
  const hints = dropped.map(
    (mask) => `The golden was recorded with the mask ${JSON.stringify(mask)}, which is no longer set.`,
  );
  if (recorded.root && recorded.root !== rules.root)
    hints.push(`The golden was recorded with the root ${JSON.stringify(recorded.root)}.`);
  return hints;
}

function read(bytes: Buffer, { markup, rules, view }: Subject): StoredGolden {
  const text = goldenText(bytes);
  const golden = splitGolden(text);
  if (golden?.text === view.text) return { state: 'read', views: [view, view], hints: [], outdated: false };
  const conflict = /^<{7}(?: |$)/m.exec(text);
  if (conflict) {
    const line = text.slice(0, conflict.index).split('\n').length;
    return {
      state: 'damaged',
      reason: `It has merge-conflict markers at line ${line}. Resolve them, or record it again.`,
    };
  }
  if (text.trim() === '') return { state: 'damaged', reason: 'It is empty. Restore it, or record it again.' };
  if (text.startsWith('version https://git-lfs'))
    return { state: 'damaged', reason: 'It is a Git LFS pointer. Run git lfs pull.' };
  if (!golden) return { state: 'read', views: phpViews(text, markup, rules), hints: [PHP_HINT], outdated: false };
  const before = viewOfParsed(parsePage(text, rules.limits), rules);
  return {
    state: 'read',
    views: [before, view],
    hints: ruleHints(golden.rules, rules),
    outdated: goldenHeader(golden.rules) !== goldenHeader(rules),
  };
}

/** An unchanged page costs one comparison of text: the golden is parsed only when that fails. */
export function readGolden(bytes: Buffer, subject: Subject, path: string): StoredGolden {
  try {
    return read(bytes, subject);
  } catch (error) {
    if (!isRenderLoopError(error)) throw error;
    // Only a golden from a newer release is beyond re-recording: that would throw its content away.
    if (error.code !== 'NEWER_FORMAT') return { state: 'damaged', reason: error.message };
    throw new RenderLoopError(error.code, `Cannot read the golden ${path}. ${error.message}`);
  }
}

export function unusedMaskHints({ view: { unusedMasks } }: Pick<Subject, 'view'>): string[] {
  const names = unusedMasks.map((mask) => JSON.stringify(mask)).join(', ');
  return names === '' ? [] : [`The mask${unusedMasks.length > 1 ? 's' : ''} ${names} matched nothing.`];
}
