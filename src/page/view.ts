import { RenderLoopError } from '../base/errors.js';
import { applyMasks } from './masks/apply-masks.js';
import { renumberTree } from './masks/generated-ids.js';
import { markupOf, type Page } from './input.js';
import { parseMasks } from './masks/masks.js';
import { type ParsedPage, parsePage } from './parse/parse.js';
import { narrowToRoot } from './masks/root.js';
import { type Rules, mergeRules } from './tree/rules.js';
import { matcherFor } from './tree/select.js';
import { serialize } from './print/serialize.js';
import { type Element, childElements, walk } from './tree/tree.js';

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
  const keptAlready = recorded?.keep?.every((selector) => rules.keep.includes(selector)) || (recorded && !given.keep);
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

export function viewOf(page: unknown, rules: Rules = {}): View {
  return viewOfParsed(parsePage(markupOf(page, rules.limits), rules.limits), rules);
}

/** Whether nothing is left to examine: no text, no element but the frame of a document, or a body masked away. */
export function isEmpty({ document, page }: View): boolean {
  const hasBody = (root: Element): boolean =>
    childElements(root).some((html) => childElements(html).some((part) => part.name === 'body'));
  if (hasBody(page.document) && !hasBody(document)) return true;
  let empty = true;
  walk(document, (node) => {
    empty = node.kind === 'element' ? /^(?:html|head|body)$/.test(node.name) : node.kind === 'doctype';
    return empty ? undefined : 'stop';
  });
  return empty;
}

/** The view, unless the page is empty. */
export function nonEmpty(view: View): View {
  if (!isEmpty(view)) return view;
  throw new RenderLoopError(
    'EMPTY_PAGE',
    'The page is empty: no element or text is left once scripts, styles, comments and masks are taken out. ' +
      'Check that it has rendered, and that no mask covers all of it.',
  );
}

/**
 * The canonical text of a page: what a golden holds below its first line.
 * @example normalize('<P CLASS="b a">Tea') // '<p class="a b">Tea</p>\n'
 */
export function normalize(page: Page, rules?: Rules): string {
  return nonEmpty(viewOf(page, rules)).text;
}
