import { RenderLoopError } from '../../base/errors.js';
import { MASKED } from '../../page/masks/masks.js';
import type { PreparedPage } from '../../page/prepare.js';
import { mergeRules } from '../../page/tree/rules.js';
import { select } from '../../page/tree/select.js';
import { type Element, closest, rawText, sourceOf, walk } from '../../page/tree/tree.js';
import { type View, viewOfParsed } from '../../page/view.js';
import { narrowestEndings } from '../describe/noise.js';
import type { Edit } from '../match/change.js';
import { matchTrees } from '../match/match-trees.js';
import { NoiseSelectors } from './noise-selectors.js';

const MAX_ROUNDS = 8;
/** A page that needs more is not noisy but changing, and nobody could review the list. */
const MAX_MASKS = 50;
/** Up to this many characters, hidden numbers and random strings are a small page's noise, whatever their share. */
const SMALL_NOISE = 120;
const WIDER: Record<string, string> = { '::time': '::text' };

/** An edit between the first sample and another. */
interface Difference extends Edit {
  sample: number;
}

function refuse(reason: string): RenderLoopError {
  return new RenderLoopError(
    'TOO_NOISY',
    `Cannot calibrate: ${reason}. Check that every sample is the same page (no login form or error page), and freeze its data.`,
  );
}

/** Masks for elements that come, go or move. Where no selector tells them from their siblings, their parent is the noise. */
function elementMasks(differences: Difference[], selectors: NoiseSelectors): Set<string> {
  const noisy = new Set(
    differences.flatMap(({ before, after }) => [before, after].flatMap((side) => (side ? sourceOf(side) : []))),
  );
  const masks = new Set<string>();
  const covered = new Set<Element>();
  for (const { before, after, sample } of differences) {
    const [element, owner] = before ? [sourceOf(before), 0] : [sourceOf(after!), sample];
    if (covered.has(element)) continue;
    // With three samples, a banner is noise in each that has it, also in those that agree with the first.
    const onlyNoise = (selector: string): boolean =>
      [0, sample].every((index) => selectors.matches(selector)[index]!.every((match) => noisy.has(match)));
    // A position cannot follow an element that comes, goes or moves.
    const follows = (selector: string): boolean => !/:nth-of-type\(\d+\)$/.test(selector);
    let mask = [...selectors.candidates(element, owner)].find((selector) => follows(selector) && onlyNoise(selector));
    const holder = mask ? element : element.parent;
    if (!holder || /^(?:#document|html|head|body)$/.test(holder.name))
      throw refuse('the samples differ in their outermost structure');
    mask ??= [...selectors.candidates(holder, owner)].find(
      (selector) => selectors.matches(selector)[owner]!.length === 1,
    )!;
    for (const match of selectors.matches(mask).flat()) covered.add(match);
    if (masks.add(mask).size > MAX_MASKS) break;
  }
  const inside = (mask: string): boolean =>
    selectors
      .matches(mask)
      .flat()
      .every((match) => closest(match.parent, (above) => covered.has(above)));
  return new Set([...masks].filter((mask) => !inside(mask)));
}

/** Masks for values that vary inside elements that every sample has. */
function valueMasks(differences: Difference[], selectors: NoiseSelectors, tried: string[]): Set<string> {
  const noisy = new Map<string, Set<Element>>();
  for (const difference of differences) {
    for (const ending of narrowestEndings(difference)!)
      noisy.set(ending, (noisy.get(ending) ?? new Set()).add(sourceOf(difference.before!)));
  }
  for (const element of noisy.get('::text') ?? []) noisy.get('::time')?.delete(element);
  const masks = new Set<string>();
  for (const [ending, elements] of noisy) {
    const covered = new Set<Element>();
    for (const element of elements) {
      if (covered.has(element) || masks.size > MAX_MASKS) continue;
      const fits = (selector: string): boolean => {
        const [first, ...others] = selectors.matches(selector);
        return (
          first!.every((match) => elements.has(match)) && others.every((matches) => matches.length === first!.length)
        );
      };
      const selector = [...selectors.candidates(element, 0)].find(fits);
      if (!selector) throw refuse(`no stable selector matches the varying <${element.name}> in every sample`);
      for (const match of selectors.matches(selector)[0]!) covered.add(match);
      masks.add(selector + (tried.includes(selector + ending) ? (WIDER[ending] ?? '') : ending));
    }
  }
  return masks;
}

function measure(view: View): { letters: number; parts: number } {
  let [letters, parts] = [0, 0];
  walk(view.document, (node) => {
    const text = node.kind === 'text' && node.value !== MASKED ? node.value.replace(/\s+/g, '') : '';
    letters += text.length;
    if (text !== '' || (node.kind === 'element' && node.children.length === 0 && node.attributes.length > 0)) parts++;
  });
  return { letters, parts };
}

function refuseIfMostlyHidden(whole: View, masked: View, masks: string[]): void {
  if (!masks.some((mask) => !/::(?:time|attr\(.*\)|param\(.*\))$/.test(mask))) return;
  const [all, left] = [measure(whole), measure(masked)];
  const hidden = all.letters - left.letters;
  const countWords = (view: View): number =>
    rawText(view.document)
      .replaceAll(MASKED, ' ')
      .match(/(?<![\p{L}\d])\p{L}{3,}(?![\p{L}\d])/gu)?.length ?? 0;
  const wordy = countWords(masked) * 2 < countWords(whole);
  const most = hidden * 2 > all.letters && (hidden > SMALL_NOISE || (wordy && left.parts * 2 < all.parts));
  if (most || left.parts === 0 || (left.parts * 2 < all.parts && all.parts > 10 && hidden * 3 > all.letters)) {
    throw refuse(
      `the masks would hide most of the page (${all.parts - left.parts} of its ${all.parts} parts, ${hidden} of its ${all.letters} characters)`,
    );
  }
}

/** The narrowest masks that make two or more samples of an unchanged page equal, beyond the rules that they share. */
export function findNoise(samples: PreparedPage[]): string[] {
  const { rules } = samples[0]!;
  const whole = samples.map(({ view }) => view);
  const pages = whole.map(({ page }) => page);
  const asksPassword = whole.map(({ document }) => select(document, 'input[type=password]').length > 0);
  if (new Set(asksPassword).size > 1) throw refuse('the samples differ in that only some ask for a password');
  let [views, masks] = [whole, [] as string[]];
  for (let round = 0; views.some(({ text }) => text !== views[0]!.text); round++) {
    if (round === MAX_ROUNDS) throw refuse('no set of masks makes the samples equal');
    // One counter may show what another showed before. Taken for a move, that would hide their whole parent.
    const differences = views.flatMap((view, sample) =>
      view.text === views[0]!.text
        ? []
        : matchTrees(views[0]!.document, view.document, { textStays: true }).edits.map((edit) => ({ ...edit, sample })),
    );
    // Elements first: what is inside a hidden one needs no mask.
    const structural = differences.filter((difference) => !narrowestEndings(difference));
    const selectors = new NoiseSelectors(
      pages.map(({ document }) => document),
      { comesAndGoes: structural.length > 0 },
    );
    const found =
      structural.length > 0 ? elementMasks(structural, selectors) : valueMasks(differences, selectors, masks);
    masks = [...new Set([...masks, ...found])];
    if (masks.length > MAX_MASKS)
      throw refuse(`the samples differ in more than ${MAX_MASKS} places, so masks would hide most of the page`);
    views = pages.map((page) => viewOfParsed(page, mergeRules(rules, { mask: masks })));
    views.forEach((view, sample) => refuseIfMostlyHidden(whole[sample]!, view, masks));
  }
  return masks;
}
