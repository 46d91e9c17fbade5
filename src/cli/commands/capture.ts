import { capture } from '../../operations/capture.js';
import type { Command } from '../invocation/command.js';
import { PAGE_FLAGS } from '../invocation/flags.js';
import { type CommandOutput, Invocation } from '../invocation/invocation.js';
import { pageInputOf, snapshotsOf } from '../invocation/page-flags.js';
import { SNAPSHOT_JSON, entryOf } from '../output/snapshot-entry.js';

async function run(cli: Invocation): Promise<CommandOutput> {
  const snapshot = await capture(cli.context, {
    ...pageInputOf(cli),
    snapshots: snapshotsOf(cli),
    tag: cli.text('tag'),
  });
  return { json: entryOf(snapshot), text: [`Snapshot saved: ${snapshot.id}`] };
}

export const captureCommand: Command = {
  name: 'capture',
  summary: 'Fetch a page and store it as the reference for later rechecks.',
  required: ['url'],
  optional: ['tag', 'dir', ...PAGE_FLAGS],
  positional: ['url'],
  output: SNAPSHOT_JSON,
  php: true,
  run,
};
