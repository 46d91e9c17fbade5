/** Finds the noise in samples of an unchanged page. */
import { groupBy } from '../../base/group-by.js';
import type { PreparedPage } from '../../page/prepare.js';
import { mergeRules } from '../../page/tree/rules.js';
import { select } from '../../page/tree/select.js';
import { type View, viewOfParsed } from '../../page/view/view.js';
import { matchViews } from '../match/match-views.js';
import { type NoisyValue, noisyValuesOf } from '../noise/noisy-values.js';
import { chooseMasks } from './choose-masks.js';
import { type Clocks, findClocks } from './clocks.js';
import type { FoundMask } from './found-mask.js';
import { type MaskOptions, addNoise, maskOptions } from './mask-options.js';
import { MAX_MASKS, assertEnoughIsLeft, assertFewNumbersVary, tooNoisyError } from './too-noisy.js';
import { type Difference, elementMasks, isStructural, masksOfElement, valueMasks } from './wide-masks.js';

const MAX_ROUNDS = 8;
const NO_CLOCKS: Clocks = { values: [], selects: [] };

/** Samples under their own rules and some more masks. */
class MaskedSamples {
  readonly masks: FoundMask[];
  readonly views: View[];
  private readonly samples: PreparedPage[];

  constructor(samples: PreparedPage[], masks: FoundMask[]) {
    if (masks.length > MAX_MASKS) {
      throw tooNoisyError(`the samples differ in more than ${MAX_MASKS} places, so masks would hide most of the page`);
    }
    this.samples = samples;
    this.masks = masks;
    this.views = samples.map((sample) => viewUnder(sample, masks));
    this.views.forEach((view, index) => assertEnoughIsLeft(samples[index]!.view, view, masks));
  }

  differences(): Difference[] {
    const first = this.views[0]!;
    return this.views.flatMap((view, sample) => {
      if (view.text === first.text) return [];
      // One counter may show what another showed before. Taken for a move, that would hide their whole parent.
      const { edits } = matchViews([first, view], { textStays: true });
      return edits.map((edit) => ({ ...edit, sample }));
    });
  }

  areEqual(): boolean {
    return this.views.every(({ text }) => text === this.views[0]!.text);
  }

  with(more: FoundMask[]): MaskedSamples {
    return new MaskedSamples(this.samples, [
      ...new Map([...this.masks, ...more].map((found) => [found.mask, found])).values(),
    ]);
  }
}

export function viewUnder({ view, rules }: PreparedPage, masks: Pick<FoundMask, 'mask'>[]): View {
  if (masks.length === 0) return view;
  return viewOfParsed(view.page, mergeRules(rules, { mask: masks.map(({ mask }) => mask) }));
}

/** Parts the differences that patterns can take from the rest. */
function byPatterns(differences: Difference[]): { values: NoisyValue[]; rest: Difference[] } {
  const values: NoisyValue[] = [];
  const rest: Difference[] = [];
  for (const [element, ofElement] of groupBy(differences, ({ before }) => before!)) {
    for (const [attribute, alike] of groupBy(ofElement, (difference) => difference.attribute)) {
      const found = noisyValuesOf([element, ...alike.map(({ after }) => after!)], attribute);
      if (found) values.push(...found);
      else rest.push(...alike);
    }
  }
  return { values, rest };
}

/** Adds wide masks until the samples are equal, or differ only in what `usePatterns` leaves to patterns. */
function maskWidely(start: MaskedSamples, usePatterns: boolean): { masked: MaskedSamples; values: NoisyValue[] } {
  let masked = start;
  for (let round = 0; !masked.areEqual(); round++) {
    if (round === MAX_ROUNDS) throw tooNoisyError('no set of masks makes the samples equal');
    const all = masked.differences();
    // Elements come first, since what is inside a hidden one needs no mask.
    const structural = all.filter(isStructural);
    if (structural.length > 0) {
      masked = masked.with(elementMasks(structural, masked.views));
      continue;
    }
    const { values, rest } = usePatterns ? byPatterns(all) : { values: [], rest: all };
    if (rest.length === 0 && values.length > 0) return { masked, values };
    masked = masked.with(
      valueMasks(
        { wanted: rest, all },
        masked.views,
        masked.masks.map(({ mask }) => mask),
      ),
    );
  }
  return { masked, values: [] };
}

/** The masks that samples need beyond `chosen` to be equal. There are none unless a pattern has failed. */
export function missingMasks(samples: PreparedPage[], chosen: FoundMask[]): FoundMask[] {
  return maskWidely(new MaskedSamples(samples, chosen), false).masked.masks.slice(chosen.length);
}

/** All masks that could quiet a page. `now` is when it was sampled, in Unix milliseconds. */
export function optionsForSamples(samples: PreparedPage[], now?: number): MaskOptions {
  const asksPassword = samples.map(({ view }) => select(view.document, 'input[type=password]').length > 0);
  if (new Set(asksPassword).size > 1) throw tooNoisyError('the samples differ in that only some ask for a password');

  const { masked, values } = maskWidely(new MaskedSamples(samples, []), true);
  const { views } = masked;
  assertFewNumbersVary(views[0]!, values);
  const optionsWith = (clocks: Clocks): MaskOptions => {
    const options = maskOptions(views, [...values, ...clocks.values]);
    for (const wide of masked.masks) addNoise(options, [wide]);
    for (const list of clocks.selects) addNoise(options, masksOfElement(list, views));
    return options;
  };
  const withClocks = optionsWith(now === undefined ? NO_CLOCKS : findClocks(views[0]!.document, now));
  // A page with today's date in more places than could be reviewed is still worth recording.
  const found = chooseMasks(withClocks).length > MAX_MASKS ? optionsWith(NO_CLOCKS) : withClocks;
  for (const wide of missingMasks(samples, chooseMasks(found))) addNoise(found, [wide]);
  return found;
}

/** The narrowest masks that make two or more samples of a page equal, beyond the rules that they share. */
export function findNoise(samples: PreparedPage[], now?: number): FoundMask[] {
  return chooseMasks(optionsForSamples(samples, now));
}
