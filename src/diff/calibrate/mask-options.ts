/** From the noise on one page to the masks that could hide it. */
import { addTo } from '../../base/group-by.js';
import { parseMasks } from '../../page/masks/masks.js';
import { type Element, findAll, sourceOf } from '../../page/tree/tree.js';
import type { View } from '../../page/view/view.js';
import { escapeName } from '../describe/selector-steps.js';
import type { Span } from '../../page/masks/holes.js';
import { type NoiseByElement, namesThatVary, noiseUnder } from '../noise/coverage.js';
import { endingsFor } from '../noise/endings.js';
import { isDuration } from '../noise/evidence.js';
import { type NoisyValue, attributeName } from '../noise/noisy-values.js';
import type { VaryingSpan } from '../noise/varying-spans.js';
import type { FoundMask } from './found-mask.js';
import { NoiseSelectors } from './noise-selectors.js';
import { MAX_MASKS } from './too-noisy.js';

/** A mask that hides noise on a page, and nothing else there. */
export interface MaskOption {
  mask: string;
  /** It hides a whole text or element. */
  whole: boolean;
  /** It names a measured time by its words. That varies on other pages too, though their samples may agree. */
  isDuration?: boolean;
  /** The pieces of noise that it hides, as indexes of `MaskOptions.noise`. */
  covers: number[];
}

/** Plain data, so that a large suite need not keep its trees. */
export interface MaskOptions {
  /** For each piece of noise, the values that were seen. */
  noise: string[][];
  /** Of two that hide as much, the first is the better. */
  options: MaskOption[];
}

/** Where two findings overlap in a value, the first stands. */
function byElement(values: NoisyValue[]): NoiseByElement {
  const noise: NoiseByElement = new Map();
  for (const value of values) {
    const known = noise.get(value.element)?.find(({ place }) => place === value.place);
    const isNew = (span: Span): boolean =>
      known!.spans.every(({ start, end }) => span.end <= start || end <= span.start);
    if (known) known.spans.push(...value.spans.filter(isNew));
    else addTo(noise, value.element, { ...value, spans: [...value.spans] });
  }
  return noise;
}

/** Selectors that name no part of the page. They suit an attribute, whose name and pattern say enough. */
function widestSelectors(value: NoisyValue, ending: string): string[] {
  const tag = escapeName(value.element.name);
  if (attributeName(value) === undefined) return tag === 'time' ? [tag] : [];
  // A field that is added later may well hold a date that matters.
  if (ending.includes('{number}') || (tag === 'input' && ending.includes('{time}'))) return [];
  const hasName = /".*\p{L}/u.test(ending.replace(/\{\w+\}/, ''));
  return hasName ? [tag, '*'] : [tag];
}

class OptionFinder {
  readonly found: MaskOptions;
  private readonly noise: NoiseByElement;
  private readonly indexes = new Map<VaryingSpan, number>();
  private readonly copies: Map<Element | null, Element>;
  private readonly selectors: NoiseSelectors;
  private readonly tried: Set<string>;

  constructor(views: View[], values: NoisyValue[], banned: Iterable<string>) {
    this.noise = byElement(values);
    const merged = [...this.noise.values()].flat();
    const spans = merged.flatMap((value) => value.spans);
    spans.forEach((span, index) => this.indexes.set(span, index));
    this.found = { noise: spans.map((span) => [...new Set(span.values)]), options: [] };
    this.copies = new Map(findAll(views[0]!.document).map((element) => [element.origin, element]));
    this.selectors = new NoiseSelectors(views, { varying: merged.flatMap(namesThatVary) });
    this.tried = new Set(banned);
  }

  /** Looks for options around each piece of noise that the best so far leave out. */
  search(): MaskOptions {
    const covered = new Set<number>();
    let masks = 0;
    for (const value of [...this.noise.values()].flat()) {
      for (const span of value.spans) {
        if (covered.has(this.indexes.get(span)!) || masks > MAX_MASKS) continue;
        const best = mostCovering(this.optionsFor(value, span), (index) => !covered.has(index));
        for (const index of best?.covers ?? []) covered.add(index);
        masks++;
      }
    }
    return this.found;
  }

  private optionsFor(value: NoisyValue, span: VaryingSpan): MaskOption[] {
    const near = [...this.selectors.candidates(sourceOf(value.element), 0)];
    for (const ending of endingsFor(value, span)) {
      const isNamedDuration = isDuration(value, span) && /"[^{]*\p{L}[^{]*\{/u.test(ending);
      for (const selector of [...near, ...widestSelectors(value, ending)])
        this.consider(selector, ending, isNamedDuration);
    }
    return this.found.options.filter(({ covers }) => covers.includes(this.indexes.get(span)!));
  }

  private consider(selector: string, ending: string, isNamedDuration: boolean): void {
    const mask = selector + ending;
    if (this.tried.has(mask)) return;
    this.tried.add(mask);
    const elements = this.selectors.matches(selector)[0]!.flatMap((source) => this.copies.get(source) ?? []);
    const spans = noiseUnder(parseMasks([`*${ending}`])[0]!, elements, this.noise) ?? [];
    if (spans.length === 0) return;
    const covers = spans.map((span) => this.indexes.get(span)!);
    this.found.options.push({ mask, whole: false, covers, isDuration: isNamedDuration });
  }
}

/** The first of the options that hide the most of what is still `wanted`. */
export function mostCovering(options: MaskOption[], wanted: (index: number) => boolean): MaskOption | undefined {
  let best: MaskOption | undefined;
  let most = 0;
  for (const option of options) {
    const amount = option.covers.filter(wanted).length;
    if (amount <= most) continue;
    best = option;
    most = amount;
  }
  return best;
}

/** `views` are versions of one page, and `values` belong to the first. No option is one of the `banned` masks. */
export function maskOptions(views: View[], values: NoisyValue[], banned: Iterable<string> = []): MaskOptions {
  return values.length > 0 ? new OptionFinder(views, values, banned).search() : { noise: [], options: [] };
}

/** Adds a piece of noise that any one of these masks hides. */
export function addNoise(page: MaskOptions, masks: FoundMask[]): void {
  if (masks.length === 0) return;
  page.noise.push(masks[0]!.hides);
  for (const { mask, whole } of masks) page.options.push({ mask, whole, covers: [page.noise.length - 1] });
}
