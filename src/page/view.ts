import { RenderLoopError } from '../base/errors.js';
import { applyMasks } from './masks/apply-masks.js';
import { renumberTree } from './masks/generated-ids.js';
import { parseMasks } from './masks/masks.js';
import { narrowToRoot } from './masks/root.js';
import type { ParsedPage } from './parse/parse.js';
import { serialize } from './print/serialize.js';
import { type Rules, mergeRules } from './tree/rules.js';
import { matcherFor } from './tree/select.js';
import type { Element } from './tree/tree.js';

/** A page as it is compared: masked, narrowed to its root and canonical. */
export interface View {
  page: ParsedPage;
  document: Element;
  /** The canonical text. Every verdict rests on it. */
  text: string;
  /** The user's masks that matched no element. */
  unusedMasks: string[];
}

/** Throws for the first invalid selector in the rules. */
export function validateRules({ root, mask = [], keep = [] }: Rules): void {
  parseMasks(mask);
  parseMasks(keep, 'keep');
  if (root) matcherFor(root);
}

/** A golden has been through the rules in its first line already, so only the others are applied to it. */
export function viewOfParsed(page: ParsedPage, given: Rules = {}): View {
  const rules = mergeRules(given);
  const { recorded } = page;
  const masks = rules.mask.filter((mask) => !recorded?.mask?.includes(mask));
  const keepsNoLess = recorded?.keep?.every((selector) => rules.keep.includes(selector));
  const keptAlready = keepsNoLess || (recorded && !given.keep);
  const builtIn = rules.builtInMasks ?? recorded?.builtInMasks ?? true;
  const keep = keptAlready ? 'all' : parseMasks(rules.keep, 'keep');
  const masked = applyMasks(page.document, { masks: parseMasks(masks), keep, builtIn });
  let { document } = masked;

  if (rules.root && rules.root !== recorded?.root) {
    const narrowed = narrowToRoot(document, rules.root);
    if (!narrowed && !recorded) {
      throw new RenderLoopError(
        'NO_MATCH',
        `The root ${JSON.stringify(rules.root)} matched no element, so there is nothing to compare. Check the selector and the page.`,
      );
    }
    document = narrowed ?? document;
    if (builtIn) renumberTree(document);
  }
  return { page, document, text: serialize(document), unusedMasks: masks.filter((mask) => !masked.used.has(mask)) };
}
