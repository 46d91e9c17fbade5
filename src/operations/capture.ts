import { attempt, isRenderLoopError } from '../base/errors.js';
import type { Context } from '../config/context.js';
import { prepare } from '../page/prepare.js';
import type { Snapshot } from '../store/snapshots/snapshot-file.js';
import { SnapshotFolder } from '../store/snapshots/snapshot-folder.js';
import { type PageInput, readPage, rulesOf } from './page-source.js';

export interface CaptureInput extends PageInput {
  snapshots: SnapshotFolder;
  tag?: string;
}

/** Stores a page as the reference for later rechecks. */
export async function capture(context: Context, input: CaptureInput): Promise<Snapshot> {
  const captured = await readPage(context, input);
  const rules = rulesOf(context, input);
  const rooted = attempt(() => prepare(captured, rules));
  // The whole page is stored, so a root that it lacks matters only when it is compared.
  if (isRenderLoopError(rooted) && rooted.code !== 'NO_MATCH') throw rooted;
  const { decoded } = isRenderLoopError(rooted) ? prepare(captured, { ...rules, root: undefined }) : rooted;
  return input.snapshots.save(input.request, decoded.body, input.tag, decoded.contentType);
}
