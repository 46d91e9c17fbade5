import { calibrate } from '../../api/engine.js';
import { DEFAULT_INTERVAL_MS, sleep } from '../../base/timers.js';
import type { Page } from '../../capture/page-at-hand.js';
import type { Answer, Invocation } from '../invocation/invocation.js';
import { requestOf, sourceOf } from '../invocation/page-source.js';
import { applyMasks } from './mask-add.js';

export async function run(cli: Invocation): Promise<Answer> {
  const [wanted, interval] = [cli.count('samples', 2, 2), cli.milliseconds('interval') ?? DEFAULT_INTERVAL_MS];
  const source = await sourceOf(cli);
  const samples: Page[] = [];
  while (samples.push(await source.read(requestOf(cli))) < wanted) await sleep(interval);
  const candidates = calibrate(samples, cli.project.rules);
  if (candidates.length === 0)
    return { json: { candidates, applied: [] }, text: [`No noise detected: the ${wanted} samples are equal.`] };
  const { applied, text } = cli.has('apply')
    ? applyMasks(cli, candidates)
    : { applied: [], text: ['Run again with --apply to write them into the config.'] };
  return {
    json: { candidates, applied },
    text: [`Candidate noise selectors (from ${wanted} samples):`, ...candidates.map((mask) => `  - ${mask}`), ...text],
  };
}
