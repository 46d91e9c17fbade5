import { groupBy } from '../base/group-by.js';
import type { Context } from '../config/context.js';
import type { FoundMask } from '../diff/calibrate/found-mask.js';
import type { Addition } from '../system/json-edit.js';
import { addToJsonLists } from '../system/json-file.js';
import { type Manifest, readManifest } from './manifest.js';

/** A mask for one case, or with no `case` for the whole suite. */
export interface AddedMask extends FoundMask {
  case?: string;
}

/** For each case, or for the suite, where its masks go and which of them the file lacks. */
function additionsFor(context: Context, path: string, lists: AddedMask[][]): Addition[] {
  const { cases, masks: ofSuite } = readManifest(context.files, path);
  const indexes = new Map(cases.map(({ id }, index) => [id, index]));
  return lists.map((list) => {
    const id = list[0]!.case;
    const lacking = (known: string[] = []): string[] =>
      list.map(({ mask }) => mask).filter((mask) => !known.includes(mask));
    if (id === undefined) return { at: ['mask'], items: lacking(ofSuite) };
    const index = indexes.get(id);
    if (index !== undefined) return { at: ['cases', index, 'mask'], items: lacking(cases[index]!.rules.mask) };
    throw context.files.contentError(
      path,
      `the case ${JSON.stringify(id)} went away while it was being recorded. Record again.`,
    );
  });
}

/** Adds masks to a manifest, in the file and in `manifest`, and answers those that were new. The rest stays as it is. */
export function addManifestMasks(context: Context, manifest: Manifest, masks: AddedMask[]): AddedMask[] {
  const wanted = masks.filter(({ mask }) => !manifest.masks.includes(mask));
  if (wanted.length === 0) return [];
  const lists = [...groupBy(wanted, (found) => found.case).values()];
  const written = addToJsonLists(context, manifest.path, () => additionsFor(context, manifest.path, lists));
  const added = lists.flatMap((list, index) => list.filter(({ mask }) => written[index]!.includes(mask)));
  // A golden's first line lists the masks in the order that the next run will read them in.
  const stored = readManifest(context.files, manifest.path);
  const rulesById = new Map(stored.cases.map(({ id, rules }) => [id, rules]));
  manifest.masks = stored.masks;
  for (const entry of manifest.cases) entry.rules = rulesById.get(entry.id) ?? entry.rules;
  return added;
}
