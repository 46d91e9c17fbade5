import type { PreparedPage } from '../../page/prepare.js';
import { mergeRules } from '../../page/tree/rules.js';
import { select } from '../../page/tree/select.js';
import { type Element, closest, sourceOf } from '../../page/tree/tree.js';
import { type View, viewOfParsed } from '../../page/view/view.js';
import { narrowestSuffixes } from '../describe/noise.js';
import type { Edit } from '../match/change.js';
import { matchTrees } from '../match/match-trees.js';
import { NoiseSelectors } from './noise-selectors.js';
import { MAX_MASKS, assertEnoughIsLeft, tooNoisyError } from './too-noisy.js';

const MAX_ROUNDS = 8;
const OUTERMOST = /^(?:#document|html|head|body)$/;
/** What is tried when a suffix was not enough. After any other suffix, the whole element is masked. */
const WIDER: Record<string, string> = { '::time': '::text' };

/** An edit between the first sample and another. */
interface Difference extends Edit {
  sample: number;
}

/** A position cannot follow an element that comes, goes or moves. */
function endsInPosition(selector: string): boolean {
  return /:nth-of-type\(\d+\)$/.test(selector);
}

/** Masks the elements that come, go or move, or their parent if no selector tells them from their siblings. */
function elementMasks(differences: Difference[], selectors: NoiseSelectors): Set<string> {
  const noisy = new Set<Element>();
  for (const { before, after } of differences) {
    if (before) noisy.add(sourceOf(before));
    if (after) noisy.add(sourceOf(after));
  }
  const masks = new Set<string>();
  const covered = new Set<Element>();
  for (const { before, after, sample } of differences) {
    const element = sourceOf(before ?? after!);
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
    const mask = ownMask ?? selectors.find(hidden, ownSample, isUnique)!;
    for (const match of selectors.matches(mask).flat()) covered.add(match);
    masks.add(mask);
    if (masks.size > MAX_MASKS) break;
  }
  const isInsideAnother = (mask: string): boolean => {
    const matches = selectors.matches(mask).flat();
    return matches.every((match) => closest(match.parent, (above) => covered.has(above)));
  };
  return new Set([...masks].filter((mask) => !isInsideAnother(mask)));
}

/** The elements of the first sample that each suffix, such as `::time`, has to hide something in. */
function noisyBySuffix(differences: Difference[]): Map<string, Set<Element>> {
  const noisy = new Map<string, Set<Element>>();
  for (const difference of differences) {
    for (const suffix of narrowestSuffixes(difference)!) {
      const elements = noisy.get(suffix) ?? new Set();
      elements.add(sourceOf(difference.before!));
      noisy.set(suffix, elements);
    }
  }
  for (const element of noisy.get('::text') ?? []) noisy.get('::time')?.delete(element);
  return noisy;
}

/** Masks for values that vary inside elements that every sample has. */
function valueMasks(differences: Difference[], selectors: NoiseSelectors, tried: string[]): Set<string> {
  const masks = new Set<string>();
  for (const [suffix, elements] of noisyBySuffix(differences)) {
    const fits = (selector: string): boolean => {
      const [first = [], ...others] = selectors.matches(selector);
      return first.every((match) => elements.has(match)) && others.every(({ length }) => length === first.length);
    };
    const covered = new Set<Element>();
    for (const element of elements) {
      if (covered.has(element) || masks.size > MAX_MASKS) continue;
      const selector = selectors.find(element, 0, fits);
      if (!selector) throw tooNoisyError(`no stable selector matches the varying <${element.name}> in every sample`);
      for (const match of selectors.matches(selector)[0]!) covered.add(match);
      const wider = selector + (WIDER[suffix] ?? '');
      masks.add(tried.includes(selector + suffix) ? wider : selector + suffix);
    }
  }
  return masks;
}

function differencesFromFirst(views: View[]): Difference[] {
  const first = views[0]!;
  return views.flatMap((view, sample) => {
    if (view.text === first.text) return [];
    // One counter may show what another showed before. Taken for a move, that would hide their whole parent.
    const { edits } = matchTrees(first.document, view.document, { textStays: true });
    return edits.map((edit) => ({ ...edit, sample }));
  });
}

/** The narrowest masks that make two or more samples of an unchanged page equal, beyond the rules that they share. */
export function findNoise(samples: PreparedPage[]): string[] {
  const { rules } = samples[0]!;
  const whole = samples.map(({ view }) => view);
  const pages = whole.map(({ page }) => page);
  const asksPassword = whole.map(({ document }) => select(document, 'input[type=password]').length > 0);
  if (new Set(asksPassword).size > 1) throw tooNoisyError('the samples differ in that only some ask for a password');
  let views = whole;
  let masks: string[] = [];
  for (let round = 0; views.some(({ text }) => text !== views[0]!.text); round++) {
    if (round === MAX_ROUNDS) throw tooNoisyError('no set of masks makes the samples equal');
    const differences = differencesFromFirst(views);
    // Elements come first, since what is inside a hidden one needs no mask.
    const structural = differences.filter((difference) => !narrowestSuffixes(difference));
    const selectors = new NoiseSelectors(
      pages.map(({ document }) => document),
      { comesAndGoes: structural.length > 0 },
    );
    const found =
      structural.length > 0 ? elementMasks(structural, selectors) : valueMasks(differences, selectors, masks);
    masks = [...new Set([...masks, ...found])];
    if (masks.length > MAX_MASKS) {
      throw tooNoisyError(`the samples differ in more than ${MAX_MASKS} places, so masks would hide most of the page`);
    }
    views = pages.map((page) => viewOfParsed(page, mergeRules(rules, { mask: masks })));
    views.forEach((view, sample) => assertEnoughIsLeft(whole[sample]!, view, masks));
  }
  return masks;
}
