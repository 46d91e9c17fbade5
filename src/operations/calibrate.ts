import { plain } from '../base/safe-text.js';
import { sleep } from '../base/timers.js';
import { DEFAULT_INTERVAL_MS } from '../capture/sampling.js';
import type { Context } from '../config/context.js';
import { findNoise } from '../diff/calibrate/calibrate.js';
import type { FoundMask } from '../diff/calibrate/found-mask.js';
import { type PreparedPage, prepareSample, refuseAppShell } from '../page/prepare.js';
import { type Rules, mergeRules } from '../page/tree/rules.js';
import type { StyleReading } from '../style/reading.js';
import { type PageInput, type ReadPage, renderingOf, rulesOf, withPage } from './page-source.js';
import { styleDifference } from './style-difference.js';
import { warnOfLoginForm } from './wrong-page.js';

export interface CalibrateInput extends PageInput {
  samples: number;
  /** Milliseconds between samples. */
  interval?: number;
}

const MAX_CAUSES = 3;

/** The mask for these would hide the element's markup too, so it is left to the user. */
async function warnOfVaryingStyles(context: Context, [first, ...others]: StyleReading[], rules: Rules): Promise<void> {
  for (const reading of others) {
    const { causes } = await styleDifference([first!, { reading }], { rules, markupDiffers: false });
    if (causes.length === 0) continue;
    const places = causes
      .slice(0, MAX_CAUSES)
      .map(({ selector, properties }) => `${selector} (${properties[0]!.name})`);
    context.warn(
      `Styles vary between the samples, so a recheck will report them: ${plain(places.join(', '))}. ` +
        'Make them steady, or hide the whole element with mask-add.',
    );
    return;
  }
}

/** Samples an unchanged page, and answers the masks that it needs beyond the rules. */
export async function calibrate(context: Context, input: CalibrateInput): Promise<FoundMask[]> {
  const { samples, interval = DEFAULT_INTERVAL_MS } = input;
  const rules = mergeRules(rulesOf(context, input));
  const now = Date.now();
  const pages: PreparedPage[] = [];
  const readings: StyleReading[] = [];
  const addSample = async ({ captured, visit }: ReadPage): Promise<void> => {
    pages.push(prepareSample(captured, rules, pages));
    refuseAppShell(pages.at(-1)!);
    const { rendering } = await renderingOf(input, visit);
    if (rendering) readings.push(rendering.styles);
  };
  while (pages.length < samples) {
    if (pages.length > 0) await sleep(interval);
    await withPage(context, input, addSample);
  }
  warnOfLoginForm(context, input, pages[0]!);
  const masks = findNoise(pages, now);
  await warnOfVaryingStyles(context, readings, mergeRules(rules, { mask: masks.map(({ mask }) => mask) }));
  return masks;
}
