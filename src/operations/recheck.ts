import { digest } from '../base/digest.js';
import { RenderLoopError } from '../base/errors.js';
import { ruleFinder } from '../capture/styles/find-rules.js';
import { DEFAULT_VIEWPORT, type Viewport, viewportText } from '../capture/visit/window.js';
import type { Context } from '../config/context.js';
import type { Scope } from '../diff/scope/scope.js';
import { appShellError, holdsNothing, preparePair, refuseAppShell, refuseEmpty } from '../page/prepare.js';
import { validateRules } from '../page/view/view.js';
import { type Snapshot, type SnapshotContent, snapshotPage } from '../store/snapshots/snapshot-file.js';
import { RECHECK_TAG, SnapshotFolder } from '../store/snapshots/snapshot-folder.js';
import { type PageDifference, pageDifference, renderingDifference, withRendering } from './compare.js';
import { type PageInput, guardOrigin, renderingOf, rulesOf, withPage } from './page-source.js';
import { warnOfLoginForm } from './wrong-page.js';

export interface RecheckInput extends PageInput {
  snapshots: SnapshotFolder;
  scope?: Scope;
}

export interface RecheckResult extends PageDifference {
  reference: Snapshot;
  snapshot: Snapshot;
}

/** The capture that a browser took at the viewport that is asked for. With none asked for, another will do. */
function renderedReference({ snapshots, request }: RecheckInput, newest: Snapshot, viewport?: Viewport): Snapshot {
  const found = snapshots.referenceAt(request, viewport ?? DEFAULT_VIEWPORT) ?? (viewport ? undefined : newest);
  if (found?.browser && newest.browser) return found;
  const problem = newest.browser
    ? `was captured at ${viewportText(newest.browser.viewport)}. Recheck with that --viewport`
    : 'was not captured in a browser. Recheck without --browser';
  throw new RenderLoopError(
    'NO_REFERENCE',
    `The reference of ${newest.url} ${problem}, or capture the unchanged page with these flags first.`,
  );
}

/** The reference to compare with. Whatever can be refused is refused here, before a request goes out. */
export function referenceOf(context: Context, input: RecheckInput): Snapshot {
  validateRules(rulesOf(context, input));
  guardOrigin(context, input);
  const newest = input.snapshots.reference(input.request);
  if (!('http' in input.from) || !(input.from.browser ?? newest.browser)) return newest;
  return renderedReference(input, newest, input.from.browser?.viewport);
}

/** A page is read as its reference was. */
function inputFor(context: Context, given: RecheckInput, { browser, allowBlank }: Snapshot): RecheckInput {
  const input = { ...given, allowBlank: given.allowBlank || allowBlank };
  if (!browser) return input;
  if ('http' in input.from) {
    const waitFor = input.from.browser?.waitFor ?? browser.waitFor;
    return { ...input, from: { ...input.from, browser: { ...browser, waitFor, keepUnfinished: true } } };
  }
  context.warn('The reference is from --browser and this page is not, so styles and errors are not compared.');
  return input;
}

interface Round {
  /** Equal as long as the page and its reference are. */
  state: string;
  /** Stores the page, and answers how it differs. */
  finish(): RecheckResult;
}

async function readRound(context: Context, given: RecheckInput): Promise<Round> {
  const reference = referenceOf(context, given);
  const input = inputFor(context, given, reference);
  return withPage(context, input, async ({ captured, visit }) => {
    const pages = preparePair([snapshotPage(reference), captured], rulesOf(context, input));
    const [before, after] = pages;
    // An answer with nothing in it is the server's fault, and no version of the page.
    if (!visit && holdsNothing(after.view)) refuseEmpty([after]);
    // An app that no longer renders is a difference. Two shells say nothing of the app.
    if (appShellError(before)) refuseAppShell(after);
    const { body: html, contentType } = after.decoded;
    const content: SnapshotContent = { html, contentType, tag: RECHECK_TAG, ...(await renderingOf(input, visit)) };
    const findRules = visit && ruleFinder(visit.page, content.rendering!.styles);
    const rendered = await renderingDifference([reference, content], { pages, scope: input.scope, findRules });
    // An error that keeps the awaited element away is the news. Without one, the page may just be slow.
    if (visit?.unfinished && !rendered?.errors.length) throw visit.unfinished;
    return {
      state: digest(`${reference.id}\n${after.view.text}\n${JSON.stringify(rendered)}`),
      finish() {
        warnOfLoginForm(context, input, after);
        const difference = withRendering(pageDifference(pages, input.scope), rendered);
        return { ...difference, reference, snapshot: input.snapshots.add(input.request, content) };
      },
    };
  });
}

/** Captures a page again and compares it with its reference, which stays the same however often this runs. */
export async function recheck(context: Context, input: RecheckInput): Promise<RecheckResult> {
  return (await readRound(context, input)).finish();
}

/** One round of watching: a recheck, unless the page and its reference are still in the `state` of the last round. */
export async function recheckIfChanged(
  context: Context,
  input: RecheckInput & { state?: string },
): Promise<{ state: string; result?: RecheckResult }> {
  const round = await readRound(context, input);
  return round.state === input.state ? { state: round.state } : { state: round.state, result: round.finish() };
}
