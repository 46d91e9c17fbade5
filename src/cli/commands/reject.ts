import { count } from '../../base/safe-text.js';
import { choosePending } from '../../operations/pending.js';
import { reject } from '../../operations/reject.js';
import { localFolders } from '../../store/runs/local-folders.js';
import type { Command } from '../invocation/command.js';
import { PENDING_FLAGS } from '../invocation/flags.js';
import { type CommandOutput, Invocation } from '../invocation/invocation.js';
import { pendingChoiceOf } from '../invocation/pending-flags.js';

function run(cli: Invocation): CommandOutput {
  const { context } = cli;
  const choice = pendingChoiceOf(cli);
  const { covered, held } = choosePending(context, choice);
  const wholeFolders = choice.all ? localFolders(context, choice.folders) : [];
  const json = reject(context, { pending: [...covered, ...held], wholeFolders });
  return { json, text: [`Rejected ${count(json.rejected.length, 'pending golden')}. The goldens are as they were.`] };
}

export const rejectCommand: Command = {
  name: 'reject',
  summary: 'Throw received output away.',
  required: [],
  optional: PENDING_FLAGS,
  arguments: '[NAME…]',
  output: '{rejected}',
  run,
};
