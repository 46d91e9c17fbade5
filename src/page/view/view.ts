import { builtInMasksFor } from '../built-in/built-in-masks.js';
import { renumberTree } from '../built-in/generated-ids.js';
import { arrange } from '../masks/arrange.js';
import { canonicalAttributes } from '../masks/attribute-values.js';
import type { CanonicalForm } from '../masks/canonical-form.js';
import { maskedTree } from '../masks/masked-tree.js';
import { parseMasks } from '../masks/masks.js';
import type { ParsedPage } from '../parse/parse.js';
import { serialize } from '../print/serialize.js';
import { LAYOUT } from '../tree/elements.js';
import type { Rules } from '../tree/rules.js';
import { matcherFor } from '../tree/select.js';
import { BROWSER_STATES } from '../tree/states.js';
import type { Element } from '../tree/tree.js';

/** A page as it is compared: masked, narrowed to its root and canonical. */
export interface View {
  page: ParsedPage;
  document: Element;
  /** The canonical text. Every verdict rests on it. */
  text: string;
  /** The user's masks that matched no element. */
  unusedMasks: string[];
}

export const CURRENT_FORM: CanonicalForm = {
  layout: LAYOUT,
  states: BROWSER_STATES,
  builtInMasks: builtInMasksFor,
  renumber: renumberTree,
  attributes: canonicalAttributes,
  arrange,
};

/** Throws for the first invalid selector in the rules. */
export function validateRules({ root, mask = [], keep = [] }: Rules): void {
  parseMasks(mask);
  parseMasks(keep, 'keep');
  if (root) matcherFor(root);
}

/** A page under its rules. */
export function viewOfParsed(page: ParsedPage, rules: Rules = {}): View {
  const { document, unusedMasks } = maskedTree(page, rules, CURRENT_FORM);
  const text = serialize(document);
  // A golden mostly comes out as it was, and one copy of its text is enough.
  return { page, document, text: text === page.text ? page.text : text, unusedMasks };
}
