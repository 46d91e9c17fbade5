import { count } from '../../base/safe-text.js';
import { prune } from '../../operations/prune.js';
import type { Command } from '../invocation/command.js';
import { type CommandOutput, Invocation } from '../invocation/invocation.js';

const NONE_KNOWN =
  'No obsolete goldens are known. Run the tests with render-loop/reporter to find those of renamed tests.';

function run(cli: Invocation): CommandOutput {
  const { obsolete, deleted, knowsRun } = prune(cli.context, { delete: cli.has('yes') });
  const json = { obsolete, deleted };
  if (obsolete.length === 0) return { json, text: [knowsRun ? 'No obsolete goldens.' : NONE_KNOWN] };
  const amount = count(obsolete.length, 'obsolete golden');
  const summary = cli.has('yes') ? `Deleted ${amount}.` : `${amount}. Delete with: npx render-loop prune --yes`;
  return { json, text: [...obsolete, summary] };
}

export const pruneCommand: Command = {
  name: 'prune',
  summary: 'List the goldens that no test or case uses.',
  required: [],
  optional: ['yes', 'golden-dir'],
  output: '{obsolete, deleted}',
  run,
};
