import { sleep } from '../base/timers.js';
import { DEFAULT_INTERVAL_MS } from '../capture/sampling.js';
import type { Context } from '../config/context.js';
import { findNoise } from '../diff/calibrate/calibrate.js';
import type { FoundMask } from '../diff/calibrate/found-mask.js';
import { type PreparedPage, prepare, refuseAppShell } from '../page/prepare.js';
import { mergeRules } from '../page/tree/rules.js';
import { type PageInput, type ReadPage, rulesOf, withPage } from './page-source.js';
import { warnOfLoginForm } from './wrong-page.js';

export interface CalibrateInput extends PageInput {
  samples: number;
  /** Milliseconds between samples. */
  interval?: number;
}

/** Samples an unchanged page, and answers the masks that it needs beyond the rules. */
export async function calibrate(context: Context, input: CalibrateInput): Promise<FoundMask[]> {
  const { samples, interval = DEFAULT_INTERVAL_MS } = input;
  const rules = mergeRules(rulesOf(context, input));
  const now = Date.now();
  const pages: PreparedPage[] = [];
  const addSample = ({ captured }: ReadPage): void => {
    pages.push(prepare(captured, rules));
    refuseAppShell(pages.at(-1)!);
  };
  while (pages.length < samples) {
    if (pages.length > 0) await sleep(interval);
    await withPage(context, input, addSample);
  }
  warnOfLoginForm(context, input, pages[0]!);
  return findNoise(pages, now);
}
