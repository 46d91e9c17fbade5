import { addMasks } from '../../operations/add-masks.js';
import { calibrate } from '../../operations/calibrate.js';
import type { Command } from '../invocation/command.js';
import { REQUEST_FLAGS, TAB_FLAGS } from '../invocation/flags.js';
import { type CommandOutput, Invocation } from '../invocation/invocation.js';
import { pageInputOf } from '../invocation/page-flags.js';
import { addedMaskLines } from '../output/added-masks.js';

async function run(cli: Invocation): Promise<CommandOutput> {
  const samples = cli.count('samples', 2, 2);
  const candidates = await calibrate(cli.context, {
    ...pageInputOf(cli),
    samples,
    interval: cli.milliseconds('interval'),
  });
  const json = { candidates, applied: [] };
  if (candidates.length === 0) return { json, text: [`No noise detected: the ${samples} samples are equal.`] };

  const found = [`Candidate noise selectors (from ${samples} samples):`, ...candidates.map((mask) => `  - ${mask}`)];
  if (!cli.has('apply')) return { json, text: [...found, 'Run again with --apply to write them into the config.'] };
  const result = addMasks(cli.context, { masks: candidates, config: cli.text('config') });
  return { json: { candidates, applied: result.added }, text: [...found, ...addedMaskLines(cli, candidates, result)] };
}

export const calibrateCommand: Command = {
  name: 'calibrate',
  summary: 'Sample an unchanged page and find the masks that quiet it.',
  required: ['url'],
  optional: ['samples', 'interval', 'apply', ...REQUEST_FLAGS, ...TAB_FLAGS],
  positional: ['url'],
  output: '{candidates, applied}',
  php: true,
  run,
};
