import { attempt, isRenderLoopError } from '../base/errors.js';
import type { Context } from '../config/context.js';
import { type PreparedPage, prepare, refuseAppShell } from '../page/prepare.js';
import type { Rules } from '../page/tree/rules.js';
import type { CapturedPage } from '../page/view/captured-page.js';
import type { Snapshot } from '../store/snapshots/snapshot-file.js';
import { SnapshotFolder } from '../store/snapshots/snapshot-folder.js';
import { type PageInput, renderingOf, rulesOf, withPage } from './page-source.js';
import { warnOfWrongPage } from './wrong-page.js';

export interface CaptureInput extends PageInput {
  snapshots: SnapshotFolder;
  tag?: string;
}

/** The whole page is stored, so a root that it lacks matters only when it is compared. */
function prepareWhole(captured: CapturedPage, rules: Rules): PreparedPage {
  const rooted = attempt(() => prepare(captured, rules));
  if (!isRenderLoopError(rooted)) return rooted;
  if (rooted.code !== 'NO_MATCH') throw rooted;
  return prepare(captured, { ...rules, root: undefined });
}

/** Stores a page as the reference for later rechecks. */
export function capture(context: Context, input: CaptureInput): Promise<Snapshot> {
  return withPage(context, input, async ({ captured, visit }) => {
    const page = prepareWhole(captured, rulesOf(context, input));
    refuseAppShell(page);
    warnOfWrongPage(context, input, page, visit);
    const { body: html, contentType } = page.decoded;
    const { tag = null, allowBlank = page.rules.allowBlank } = input;
    return input.snapshots.add(input.request, {
      html,
      contentType,
      tag,
      allowBlank,
      ...(await renderingOf(input, visit)),
    });
  });
}
