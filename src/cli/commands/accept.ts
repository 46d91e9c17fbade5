import { usageError } from '../../base/errors.js';
import { accept } from '../../operations/accept.js';
import type { Command } from '../invocation/command.js';
import { PENDING_FLAGS } from '../invocation/flags.js';
import { type CommandOutput, Invocation } from '../invocation/invocation.js';
import { pendingChoiceOf } from '../invocation/pending-flags.js';
import { NOTHING_PENDING, acceptedOutput } from '../output/accepted.js';

const SETTLED = 'All that the report showed of it has been accepted or rejected.';

function run(cli: Invocation): CommandOutput {
  const choice = { ...pendingChoiceOf(cli), partial: cli.has('partial'), shown: cli.list('shown') };
  if (choice.partial && !choice.groups?.length) {
    throw usageError('--partial accepts causes, so it needs --group ID. "render-loop report" lists the groups.');
  }
  if (choice.all && choice.shown.length > 0)
    throw usageError('--shown goes with a name or --group, and not with --all.');
  const result = accept(cli.context, choice);
  const output = acceptedOutput(cli, result);
  const { accepted, partial, held, refused } = result;
  if (held.length > 0) output.text.push('Add --partial to accept the group there too.');
  if (accepted.length + partial.length + refused.length > 0) return output;
  if (held.length > 0) return { ...output, failed: true };
  return { ...output, text: [...output.text, choice.shown.length > 0 ? SETTLED : NOTHING_PENDING] };
}

export const acceptCommand: Command = {
  name: 'accept',
  summary: 'Make received output the golden, with no rerun.',
  required: [],
  optional: [...PENDING_FLAGS, 'partial', 'shown'],
  arguments: '[NAME…]',
  output: '{accepted, partial, held, refused: [{name, reason}]}',
  fails: 'a golden changed since its check, the report did not show its output, or none could be accepted',
  run,
};
