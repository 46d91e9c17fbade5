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
  const { decoded } = prepare(await readPage(context, input), rulesOf(context, input));
  return input.snapshots.save(input.request, decoded.body, input.tag, decoded.contentType);
}
