import { accept } from '../../operations/accept.js';
import { choosePending } from '../../operations/pending.js';
import type { Command } from '../invocation/command.js';
import { PENDING_FLAGS } from '../invocation/flags.js';
import { type CommandOutput, Invocation } from '../invocation/invocation.js';
import { pendingChoiceOf } from '../invocation/pending-flags.js';
import { NOTHING_PENDING, acceptedOutput } from '../output/accepted.js';

function run(cli: Invocation): CommandOutput {
  const { covered, held } = choosePending(cli.context, pendingChoiceOf(cli));
  const output = acceptedOutput(cli, accept(cli.context, { pending: covered }), held);
  if (covered.length > 0) return output;
  return held.length > 0 ? { ...output, failed: true } : { ...output, text: [...output.text, NOTHING_PENDING] };
}

export const acceptCommand: Command = {
  name: 'accept',
  summary: 'Make received output the golden, with no rerun.',
  required: [],
  optional: PENDING_FLAGS,
  arguments: '[NAME…]',
  output: '{accepted, held, refused: [{name, reason}]}',
  fails: 'a golden changed since its check, or none could be accepted',
  run,
};
