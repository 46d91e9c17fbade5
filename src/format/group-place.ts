/** A short name for the place of a group, which is true on each of its pages. */
import type { PlacedChange } from '../diff/match/change.js';
import { placeText } from '../diff/describe/change-text.js';

/** A selector up to this long reads well whole. */
const SHORT = 40;
/** One compound selector with the combinator before it. Escapes and quoted values may hold spaces. */
const STEP = /(?: > | )?(?:\\[\da-f]{1,6} ?|\\.|"(?:\\.|[^"\\])*"|[^ ])+/g;
const COMBINATOR = /^(?: > | )/;
const POSITION = /:nth-of-type\(\d+\)$/;

/** The element, after its nearest named ancestor if it has no name: `#cart > ul > li:nth-of-type(2)` is `#cart li`. */
function outline(selector: string): string {
  const steps = (selector.match(STEP) ?? [selector]).map((step) => step.replace(POSITION, ''));
  const bare = (index: number): string => steps.at(index)!.replace(COMBINATOR, '');
  const named = steps.findLastIndex((step) => /[#.[]/.test(step));
  const anchor = Math.max(0, named);
  if (anchor === steps.length - 1) return bare(-1);
  return bare(anchor) + (anchor === steps.length - 2 ? steps.at(-1)! : ` ${bare(-1)}`);
}

function shared<T>(values: T[]): T | undefined {
  return values.every((value) => value === values[0]) ? values[0] : undefined;
}

export function groupPlace(changes: PlacedChange[]): string {
  const context = shared(changes.map((change) => change.context)) ?? null;
  const selectors = [...new Set(changes.map(({ selector }) => selector))];
  const exact = shared(selectors);
  // With no context, a position is all that tells the reader which element is meant.
  if (exact && !context && exact.length <= SHORT) return placeText({ selector: exact, context });
  // A change's `place` has a 0 for each number, so that #row-7 and #row-12 are one place.
  const selector = shared(selectors.map(outline)) ?? changes[0]!.place.replace(/(?<=[#.[].*)0/g, '*');
  return placeText({ selector, context });
}
