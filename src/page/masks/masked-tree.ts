import { RenderLoopError } from '../../base/errors.js';
import type { ParsedPage } from '../parse/parse.js';
import { type Rules, mergeRules } from '../tree/rules.js';
import { matcherFor } from '../tree/select.js';
import type { Element } from '../tree/tree.js';
import { applyMasks } from './apply-masks.js';
import type { CanonicalForm } from './canonical-form.js';
import { parseMasks } from './masks.js';
import { narrowToRoot } from './root.js';

/** A page's tree after its rules. */
export interface MaskedTree {
  document: Element;
  /** The user's masks that matched no element. */
  unusedMasks: string[];
}

/** A golden has been through the `recorded` rules already, so only the others are applied to it. */
export function maskedTree({ document: source, recorded }: ParsedPage, given: Rules, form: CanonicalForm): MaskedTree {
  const rules = mergeRules(given);
  const masks = rules.mask.filter((mask) => !recorded?.mask?.includes(mask));
  const keptAlready = recorded?.keep?.every((selector) => rules.keep.includes(selector)) || (recorded && !given.keep);
  const builtIn = rules.builtInMasks ?? recorded?.builtInMasks ?? true;
  const keep = keptAlready ? 'all' : parseMasks(rules.keep, 'keep', form.states);
  const { document, used } = applyMasks(source, { masks: parseMasks(masks, 'mask', form.states), keep, builtIn, form });
  const unusedMasks = masks.filter((mask) => !used.has(mask));
  if (!rules.root || rules.root === recorded?.root) return { document, unusedMasks };

  const narrowed = narrowToRoot(document, matcherFor(rules.root, form.states), form.layout);
  if (!narrowed && !recorded) {
    throw new RenderLoopError(
      'NO_MATCH',
      `The root ${JSON.stringify(rules.root)} matched no element, so there is nothing to compare. Check the selector and the page.`,
    );
  }
  if (builtIn) form.renumber(narrowed ?? document);
  return { document: narrowed ?? document, unusedMasks };
}
