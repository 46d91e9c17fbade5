import { isRenderLoopError, ownError, usageError } from '../../base/errors.js';
import { sleep } from '../../base/timers.js';
import { DEFAULT_INTERVAL_MS } from '../../capture/sampling.js';
import {
  type RecheckInput,
  type RecheckResult,
  recheck,
  recheckIfChanged,
  referenceOf,
} from '../../operations/recheck.js';
import type { Command } from '../invocation/command.js';
import { DIFF_FLAGS, PAGE_FLAGS } from '../invocation/flags.js';
import { type CommandOutput, Invocation } from '../invocation/invocation.js';
import { expectedScope, pageInputOf, snapshotsOf } from '../invocation/page-flags.js';
import { DIFFERENCE_FAILS, DIFFERENCE_JSON, differenceOutput } from '../output/difference.js';

function outputOf(cli: Invocation, result: RecheckResult): CommandOutput {
  return differenceOutput(cli, result, [result.reference.id, result.snapshot.id]);
}

/** Runs until the process is stopped or its reader leaves. A server that is down for a while does not end it. */
async function watch(cli: Invocation, input: RecheckInput): Promise<CommandOutput> {
  const interval = cli.milliseconds('interval', 0.01) ?? DEFAULT_INTERVAL_MS;
  referenceOf(cli.context, input);
  let hasReader = true;
  process.stdout.once('error', () => {
    hasReader = false;
  });
  for (let state = ''; hasReader; await sleep(interval)) {
    const round = await recheckIfChanged(cli.context, { ...input, state }).catch(ownError);
    if (isRenderLoopError(round)) {
      if (round.message !== state) cli.error(round.message);
      state = round.message;
    } else {
      if (round.result) cli.print(outputOf(cli, round.result), { oneLine: true });
      state = round.state;
    }
  }
  return { json: null, text: '' };
}

async function run(cli: Invocation): Promise<CommandOutput> {
  if (cli.has('watch') && cli.has('stdin')) {
    throw usageError('--watch cannot read standard input again and again. Leave out one of the two.');
  }
  const input = { ...pageInputOf(cli), snapshots: snapshotsOf(cli), scope: expectedScope(cli) };
  return cli.has('watch') ? watch(cli, input) : outputOf(cli, await recheck(cli.context, input));
}

export const recheckCommand: Command = {
  name: 'recheck',
  summary: 'Capture a page again and show what changed since its reference.',
  required: ['url'],
  optional: [...DIFF_FLAGS, 'stdin', 'watch', 'interval', ...PAGE_FLAGS],
  positional: ['url'],
  output: DIFFERENCE_JSON,
  fails: DIFFERENCE_FAILS,
  php: true,
  run,
};
