/** Masks for what no pattern can take: a whole parameter, attribute, text or element. */
import { RenderLoopError } from '../../base/errors.js';
import { clip } from '../../base/safe-text.js';
import { decodeName, hideParameter } from '../../page/masks/hide-values.js';
import { hideTimes } from '../../page/masks/times.js';
import { startTag } from '../../page/print/tags.js';
import { visibleText } from '../../page/tree/text.js';
import { type Element, attributeOf, closest, sourceOf, walk } from '../../page/tree/tree.js';
import type { View } from '../../page/view/view.js';
import type { Edit } from '../match/change.js';
import type { FoundMask } from './found-mask.js';
import { NoiseSelectors } from './noise-selectors.js';
import { MAX_MASKS, tooNoisyError } from './too-noisy.js';

const OUTERMOST = /^(?:#document|html|head|body)$/;
const MAX_SHOWN_LENGTH = 200;

/** An edit between the first sample and another. */
export interface Difference extends Edit {
  sample: number;
}

/** The query parameters that changed, or null when hiding them would not make the two values equal. */
function changedParameters(name: string, before: string, after: string): string[] | null {
  const pairs = (value: string): string[] => value.match(/[?&][^?&=#\s]+=[^&#]*/g) ?? [];
  const beforePairs = new Set(pairs(before));
  const changedPairs = pairs(after).filter((pair) => !beforePairs.has(pair));
  const keys = [...new Set(changedPairs.map((pair) => decodeName(pair.slice(1, pair.indexOf('=')))))];
  const fitsInMask = (key: string): boolean => /^[^()\\'"\s]+$/.test(key);
  if (keys.length === 0 || !keys.every(fitsInMask)) return null;
  const hide = (value: string): string =>
    keys.reduce((hidden, key) => hideParameter({ name, value: hidden }, key), value);
  return hide(before) === hide(after) ? keys : null;
}

/** Whether only hiding an element will do. */
export function isStructural({ kind, attribute, before, after }: Edit): boolean {
  if (kind !== 'attribute') return kind !== 'text';
  // An empty class is left out of the masked tree, but a mask still finds it.
  return [before!, after!].some((element) => attributeOf(sourceOf(element), attribute!) === undefined);
}

/** The narrowest endings without a pattern that hide an edit which is not structural. */
function endingsOf({ kind, attribute, values }: Edit): string[] {
  const before = values![0] ?? '';
  const after = values![1] ?? '';
  if (kind === 'text') return [hideTimes(before) === hideTimes(after) ? '::time' : '::text'];
  const parameters = changedParameters(attribute!, before, after);
  return parameters ? parameters.map((key) => `::param(${key})`) : [`::attr(${attribute})`];
}

/** A mask that took a kept script or comment with it would undo `keep`. */
function refuseToHideKept(element: Element, what: 'text' | 'element'): void {
  let holdsKept = element.traits.code;
  if (what === 'element') {
    walk(element, (node) => {
      holdsKept ||= node.kind === 'comment' || (node.kind === 'element' && node.traits.code);
    });
  }
  if (!holdsKept) return;
  throw new RenderLoopError(
    'TOO_NOISY',
    `Cannot calibrate: a <${element.name}> varies in more than its numbers, times and random values, and hiding it would undo "keep". Narrow "keep", or add a mask yourself.`,
  );
}

function shownContent(element: Element): string {
  return clip(visibleText(element, MAX_SHOWN_LENGTH) || startTag(element), MAX_SHOWN_LENGTH);
}

/** A position cannot follow an element that comes, goes or moves. */
function endsInPosition(selector: string): boolean {
  return /:nth-of-type\(\d+\)$/.test(selector);
}

/** Masks the elements that come, go or move, or their parent if no selector tells them from their siblings. */
export function elementMasks(differences: Difference[], views: View[]): FoundMask[] {
  const selectors = new NoiseSelectors(views, { comesAndGoes: true });
  const noisy = new Set(
    differences.flatMap(({ before, after }) => [before, after].flatMap((side) => (side ? sourceOf(side) : []))),
  );
  const masks = new Map<string, FoundMask>();
  const covered = new Set<Element>();
  for (const { before, after, sample } of differences) {
    const copy = before ?? after!;
    const element = sourceOf(copy);
    const ownSample = before ? 0 : sample;
    if (covered.has(element)) continue;
    // With three samples, a banner is noise in each that has it, also in those that agree with the first.
    const matchesOnlyNoise = (selector: string): boolean =>
      [0, sample].every((index) => selectors.matches(selector)[index]!.every((match) => noisy.has(match)));
    const isUnique = (selector: string): boolean => selectors.matches(selector)[ownSample]!.length === 1;
    const ownMask = selectors.find(
      element,
      ownSample,
      (selector) => !endsInPosition(selector) && matchesOnlyNoise(selector),
    );
    const hidden = ownMask ? element : element.parent;
    if (!hidden || OUTERMOST.test(hidden.name)) throw tooNoisyError('the samples differ in their outermost structure');
    const hiddenCopy = ownMask ? copy : copy.parent!;
    refuseToHideKept(hiddenCopy, 'element');
    const mask = ownMask ?? selectors.find(hidden, ownSample, isUnique)!;
    for (const match of selectors.matches(mask).flat()) covered.add(match);
    masks.set(mask, { mask, whole: true, hides: [shownContent(hiddenCopy)] });
    if (masks.size > MAX_MASKS) break;
  }
  const isInsideAnother = ({ mask }: FoundMask): boolean =>
    selectors
      .matches(mask)
      .flat()
      .every((match) => closest(match.parent, (above) => covered.has(above)));
  return [...masks.values()].filter((found) => !isInsideAnother(found));
}

/** For each ending, the differences that it has to hide, by their element in the first sample. */
function byEnding(differences: Difference[]): Map<string, Map<Element, Difference>> {
  const noisy = new Map<string, Map<Element, Difference>>();
  for (const difference of differences) {
    for (const ending of endingsOf(difference)) {
      const elements = noisy.get(ending) ?? new Map<Element, Difference>();
      noisy.set(ending, elements.set(sourceOf(difference.before!), difference));
    }
  }
  for (const element of noisy.get('::text')?.keys() ?? []) noisy.get('::time')?.delete(element);
  return noisy;
}

/**
 * Masks for the `wanted` values, which vary inside elements that every sample has. A mask may also take others of
 * `all` that vary in the same way.
 */
export function valueMasks(
  { wanted, all }: { wanted: Difference[]; all: Difference[] },
  views: View[],
  tried: string[],
): FoundMask[] {
  const selectors = new NoiseSelectors(views);
  const varying = byEnding(all);
  const masks: FoundMask[] = [];
  for (const [narrowest, elements] of byEnding(wanted)) {
    const fits = (selector: string): boolean => {
      const [first = [], ...others] = selectors.matches(selector);
      const varies = (match: Element): boolean => elements.has(match) || varying.get(narrowest)?.has(match) === true;
      return first.every(varies) && others.every(({ length }) => length === first.length);
    };
    const covered = new Set<Element>();
    for (const [element, { before, values }] of elements) {
      if (covered.has(element) || masks.length > MAX_MASKS) continue;
      const selector = selectors.find(element, 0, fits);
      if (!selector) throw tooNoisyError(`no stable selector matches the varying <${element.name}> in every sample`);
      for (const match of selectors.matches(selector)[0]!) covered.add(match);
      const wider = narrowest === '::time' ? '::text' : '';
      const ending = tried.includes(selector + narrowest) ? wider : narrowest;
      const whole = ending === '' || ending === '::text';
      if (whole) refuseToHideKept(before!, ending === '' ? 'element' : 'text');
      masks.push({
        mask: selector + ending,
        whole,
        hides: values!.map((value) => clip(value ?? '', MAX_SHOWN_LENGTH)),
      });
    }
  }
  return masks;
}

/** The masks that hide all of one element of the first view, and no other. */
export function masksOfElement(element: Element, views: View[]): FoundMask[] {
  const selectors = new NoiseSelectors(views);
  const unique = [...new Set(selectors.candidates(sourceOf(element), 0))].filter(
    (selector) => selectors.matches(selector)[0]!.length === 1,
  );
  return unique.map((mask) => ({ mask, whole: true, hides: [shownContent(element)] }));
}
