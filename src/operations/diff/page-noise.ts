/** Learns the noise of a page that differs, by fetching one side again. */
import { performance } from 'node:perf_hooks';
import { attempt, isRenderLoopError } from '../../base/errors.js';
import { sleep } from '../../base/timers.js';
import { findNoise, viewUnder } from '../../diff/calibrate/calibrate.js';
import type { FoundMask } from '../../diff/calibrate/found-mask.js';
import { type Explanation, explain } from '../../diff/describe/explain.js';
import { type PreparedPage, prepareSample } from '../../page/prepare.js';
import type { CapturedPage } from '../../page/view/captured-page.js';
import type { View } from '../../page/view/view.js';
import type { Both, Side } from './sides.js';

/** "3 ms" may well come twice in a row, so a change that looks like noise gets this many more samples. */
const EXTRA_SAMPLES = 2;

export interface Sampling {
  side: Side;
  /** When a clock has surely moved, by `performance.now()`. */
  notBefore: number;
  again(this: void): Promise<CapturedPage | undefined>;
}

/** Two pages without their noise. */
export interface QuietPair {
  views: Both<View>;
  explanation: Explanation;
  masks: FoundMask[];
  hints: string[];
}

function under(pages: Both<PreparedPage>, masks: FoundMask[]): QuietPair {
  const views: Both<View> = [viewUnder(pages[0], masks), viewUnder(pages[1], masks)];
  return { views, explanation: explain(...views), masks, hints: [] };
}

export async function withoutNoise(pages: Both<PreparedPage>, sampling: Sampling | undefined): Promise<QuietPair> {
  if (!sampling || pages[0].view.text === pages[1].view.text) return under(pages, []);
  const samples = [pages[sampling.side]];
  let quiet: QuietPair | undefined;
  await sleep(Math.max(0, sampling.notBefore - performance.now()));
  for (let taken = 0; taken <= EXTRA_SAMPLES; taken++) {
    const captured = await sampling.again();
    if (!captured) break;
    if (!samples.some(({ captured: { body } }) => body === captured.body)) {
      const masks = attempt(() => {
        samples.push(prepareSample(captured, samples[0]!.rules, [...pages, ...samples]));
        return findNoise(samples);
      });
      if (isRenderLoopError(masks)) return { ...under(pages, []), hints: [`No noise was hidden. ${masks.message}`] };
      quiet = under(pages, masks);
    }
    quiet ??= under(pages, []);
    if (quiet.explanation.suggestedMasks.length === 0) break;
  }
  return quiet ?? under(pages, []);
}
