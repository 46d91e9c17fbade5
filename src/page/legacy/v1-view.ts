/** A golden of format version 1 lacks all that its masks hid, so a page must lose the same before they can be equal. */
import { type MaskSet, applyMasks } from '../masks/apply-masks.js';
import { maskedTree } from '../masks/masked-tree.js';
import { parseMasks } from '../masks/masks.js';
import type { ParsedPage } from '../parse/parse.js';
import { serialize } from '../print/serialize.js';
import { type Rules, mergeRules } from '../tree/rules.js';
import { CURRENT_FORM, type View } from '../view/view.js';
import { V1_FORM } from './v1-form.js';

/** Version 1 had no patterns, and they are written for values as they stand today. */
const hasPattern = (mask: string): boolean => parseMasks([mask]).some(({ pattern }) => pattern);

/** A golden or a page under the rules of version 1, and then under those of today, which may know more noise. */
export function v1View(page: ParsedPage, given: Rules): View {
  const { mask, builtInMasks = page.recorded?.builtInMasks ?? true } = mergeRules(given);
  const patterns = mask.filter((source) => hasPattern(source) && !page.recorded?.mask?.includes(source));
  const old = maskedTree(page, { ...given, mask: mask.filter((source) => !hasPattern(source)) }, V1_FORM);
  const set: MaskSet = { masks: parseMasks(patterns), keep: 'all', builtIn: builtInMasks, form: CURRENT_FORM };
  const { document, used } = applyMasks(old.document, set, { isCopy: true });
  const unusedMasks = [...old.unusedMasks, ...patterns.filter((source) => !used.has(source))];
  return { page, document, text: serialize(document), unusedMasks };
}
