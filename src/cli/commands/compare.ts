import { compareSnapshots } from '../../operations/compare.js';
import type { Command } from '../invocation/command.js';
import { DIFF_FLAGS } from '../invocation/flags.js';
import { type CommandOutput, Invocation } from '../invocation/invocation.js';
import { expectedScope, snapshotsOf } from '../invocation/page-flags.js';
import { DIFFERENCE_FAILS, DIFFERENCE_JSON, differenceOutput } from '../output/difference.js';

async function run(cli: Invocation): Promise<CommandOutput> {
  const ids: [string, string] = [cli.text('from')!, cli.text('to')!];
  const difference = await compareSnapshots(cli.context, {
    snapshots: snapshotsOf(cli),
    ids,
    scope: expectedScope(cli),
  });
  return differenceOutput(cli, difference, ids);
}

export const compareCommand: Command = {
  name: 'compare',
  summary: 'Show what changed between two snapshots.',
  required: ['from', 'to'],
  optional: DIFF_FLAGS,
  positional: ['from', 'to'],
  output: DIFFERENCE_JSON,
  fails: DIFFERENCE_FAILS,
  php: true,
  run,
};
