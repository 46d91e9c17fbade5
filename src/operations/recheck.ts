import { digest } from '../base/digest.js';
import type { Context } from '../config/context.js';
import type { Scope } from '../diff/scope/scope.js';
import { type PreparedPage, holdsNothing, preparePair, refuseEmpty } from '../page/prepare.js';
import { validateRules } from '../page/view/view.js';
import { type Snapshot, snapshotPage } from '../store/snapshots/snapshot-file.js';
import { RECHECK_TAG, SnapshotFolder } from '../store/snapshots/snapshot-folder.js';
import { type PageDifference, pageDifference } from './compare.js';
import { type PageInput, guardOrigin, readPage, rulesOf } from './page-source.js';

export interface RecheckInput extends PageInput {
  snapshots: SnapshotFolder;
  scope?: Scope;
}

export interface RecheckResult extends PageDifference {
  reference: Snapshot;
  snapshot: Snapshot;
}

interface ReadPair {
  reference: Snapshot;
  pages: [before: PreparedPage, after: PreparedPage];
}

/** The reference to compare with. Whatever can be refused is refused here, before a request goes out. */
export function referenceOf(context: Context, input: RecheckInput): Snapshot {
  validateRules(rulesOf(context, input));
  guardOrigin(context, input);
  return input.snapshots.reference(input.request);
}

async function readPair(context: Context, input: RecheckInput): Promise<ReadPair> {
  const reference = referenceOf(context, input);
  const captured = await readPage(context, input);
  const pages = preparePair([snapshotPage(reference), captured], rulesOf(context, input));
  // An answer with nothing in it is the server's fault, and no version of the page.
  if (holdsNothing(pages[1].view)) refuseEmpty([pages[1]]);
  return { reference, pages };
}

function compareAndStore({ snapshots, request, scope }: RecheckInput, { reference, pages }: ReadPair): RecheckResult {
  const difference = pageDifference(pages, scope);
  const { body, contentType } = pages[1].decoded;
  return { ...difference, reference, snapshot: snapshots.save(request, body, RECHECK_TAG, contentType) };
}

/** Captures a page again and compares it with its reference, which stays the same however often this runs. */
export async function recheck(context: Context, input: RecheckInput): Promise<RecheckResult> {
  return compareAndStore(input, await readPair(context, input));
}

/** One round of watching: a recheck, unless the page and its reference are still in the `state` of the last round. */
export async function recheckIfChanged(
  context: Context,
  input: RecheckInput & { state?: string },
): Promise<{ state: string; result?: RecheckResult }> {
  const pair = await readPair(context, input);
  const state = digest(`${pair.reference.id}\n${pair.pages[1].view.text}`);
  return state === input.state ? { state } : { state, result: compareAndStore(input, pair) };
}
