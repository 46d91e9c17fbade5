import { capture } from '../../operations/capture.js';
import type { Command } from '../invocation/command.js';
import { type CommandOutput, Invocation } from '../invocation/invocation.js';
import { pageInputOf, snapshotsOf } from '../invocation/page-flags.js';
import { SNAPSHOT_JSON, entryOf } from '../output/snapshot-entry.js';

async function run(cli: Invocation): Promise<CommandOutput> {
  const page = pageInputOf(cli, { stdin: true });
  const snapshot = await capture(cli.context, {
    ...page,
    snapshots: snapshotsOf(cli),
    tag: cli.text('tag') ?? 'store',
  });
  return { json: entryOf(snapshot), text: [`Pushed HTML saved: ${snapshot.id}`] };
}

export const storeCommand: Command = {
  name: 'store',
  summary: 'Store HTML from standard input as the reference for a URL.',
  required: ['url'],
  optional: ['tag', 'dir', 'method', 'data', 'allow-blank'],
  positional: ['url'],
  output: SNAPSHOT_JSON,
  php: true,
  run,
};
