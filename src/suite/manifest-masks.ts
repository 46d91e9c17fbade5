import { groupBy } from '../base/group-by.js';
import type { Context } from '../config/context.js';
import type { FoundMask } from '../diff/calibrate/found-mask.js';
import { addToJsonList } from '../system/json-file.js';
import { type Manifest, readManifest } from './manifest.js';

/** A mask for one case, or with no `case` for the whole suite. */
export interface AddedMask extends FoundMask {
  case?: string;
}

function addToList(context: Context, manifest: Manifest, id: string | undefined, masks: string[]): string[] {
  return addToJsonList(context, manifest.path, () => {
    const { cases, masks: ofSuite } = readManifest(context.files, manifest.path);
    if (id === undefined) return { at: ['mask'], items: masks.filter((mask) => !ofSuite.includes(mask)) };
    const index = cases.findIndex((entry) => entry.id === id);
    if (index < 0) {
      throw context.files.contentError(
        manifest.path,
        `the case ${JSON.stringify(id)} went away while it was being recorded. Record again.`,
      );
    }
    return { at: ['cases', index, 'mask'], items: masks.filter((mask) => !cases[index]!.rules.mask?.includes(mask)) };
  });
}

/** Adds masks to a manifest, in the file and in `manifest`, and answers those that were new. The rest stays as it is. */
export function addManifestMasks(context: Context, manifest: Manifest, masks: AddedMask[]): AddedMask[] {
  const wanted = masks.filter(({ mask }) => !manifest.masks.includes(mask));
  if (wanted.length === 0) return [];
  const added = [...groupBy(wanted, (found) => found.case)].flatMap(([id, own]) => {
    const written = addToList(
      context,
      manifest,
      id,
      own.map(({ mask }) => mask),
    );
    return own.filter(({ mask }) => written.includes(mask));
  });
  // A golden's first line lists the masks in the order that the next run will read them in.
  const stored = readManifest(context.files, manifest.path);
  const rulesById = new Map(stored.cases.map(({ id, rules }) => [id, rules]));
  manifest.masks = stored.masks;
  for (const entry of manifest.cases) entry.rules = rulesById.get(entry.id) ?? entry.rules;
  return added;
}
