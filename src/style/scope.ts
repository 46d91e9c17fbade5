/** Which changes of style lie outside some elements. */
import type { GivenElement } from '../diff/scope/given-elements.js';
import type { Rules } from '../page/tree/rules.js';
import { matcherFor } from '../page/tree/select.js';
import { type Element, attributeOf, closest } from '../page/tree/tree.js';
import { type FoundCause, causesOfChanges, settingsCauses } from './causes.js';
import { changesBetween } from './changes.js';
import type { StyledPage } from './compare.js';
import { findDeclarations } from './declarations.js';
import type { StyleEdit } from './edits.js';
import { prepareStyles } from './prepare-styles.js';
import type { StyleReading } from './reading.js';
import { type StyleNode, isPseudoElement } from './tree.js';

export interface StyleScope {
  selectors: string[];
  /** These may change too, and are no change inside. */
  allow?: string[];
  /** Elements of the new page, which carry their mark as an attribute. */
  elements?: GivenElement[];
  rules: Rules;
}

export interface StyleLeak {
  outside: FoundCause[];
  changedInside: boolean;
}

/** An element that only now matches a selector was never in scope. */
function insideOf(selectors: string[], elements: GivenElement[]): (edit: StyleEdit) => boolean {
  const matchers = selectors.map((selector) => matcherFor(selector));
  const isSelected = (element: Element): boolean => matchers.some((matches) => matches(element));
  const isGiven = (element: Element): boolean => elements.some(({ mark }) => attributeOf(element, mark) !== undefined);
  const liesIn = (node: StyleNode | undefined, test: (element: Element) => boolean): boolean =>
    node?.source !== undefined && closest(node.source.element, test) !== null;
  // An element that was removed has no mark. Whether it was this very one is for the check of the markup to say.
  const wasGiven = (element: Element): boolean => elements.some(({ gone }) => gone?.name === element.name);
  return ({ pair: { before, after, parent } }) =>
    liesIn(before ?? after, isSelected) ||
    liesIn(after ?? parent?.after, isGiven) ||
    (!after && !isPseudoElement(before!) && liesIn(before, wasGiven));
}

function isOfMarkup({ type, pair: { before, after } }: StyleEdit): boolean {
  return type === 'kind' || ((!before || !after) && !isPseudoElement((before ?? after)!));
}

/** Where `markupLeaks`, the elements that came or went are told by that check, and not again. */
export async function findStyleLeak(
  [before, after]: [StyleReading, StyledPage],
  { selectors, allow = [], elements = [], rules }: StyleScope,
  markupLeaks: boolean,
): Promise<StyleLeak> {
  const [old, now] = [prepareStyles(before, rules), prepareStyles(after.reading, rules)];
  const changes = changesBetween(old, now);
  const mayChange = insideOf([...selectors, ...allow], elements);
  const leaks = (edit: StyleEdit): boolean => !mayChange(edit) && !(markupLeaks && isOfMarkup(edit));
  const outside = changes
    .map((change) => ({ ...change, edits: change.edits.filter(leaks) }))
    .filter(({ edits }) => edits.length > 0);
  const declarations = after.findRules && (await findDeclarations(outside, after.findRules));
  return {
    outside: [...settingsCauses(old, now), ...causesOfChanges(outside, declarations)],
    changedInside: changes
      .flatMap(({ edits }) => edits)
      .some(
        insideOf(
          selectors,
          elements.filter(({ optional }) => !optional),
        ),
      ),
  };
}
