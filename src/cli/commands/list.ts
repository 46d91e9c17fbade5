import { clip } from '../../base/safe-text.js';
import type { Command } from '../invocation/command.js';
import { type CommandOutput, Invocation } from '../invocation/invocation.js';
import { snapshotsOf } from '../invocation/page-flags.js';
import { alignColumns } from '../output/columns.js';
import { SNAPSHOT_JSON, entryOf } from '../output/snapshot-entry.js';

const MAX_URL = 50;

function run(cli: Invocation): CommandOutput {
  const entries = snapshotsOf(cli)
    .list({ url: cli.text('url'), onCorrupt: cli.context.warn })
    .map(entryOf);
  if (entries.length === 0) return { json: entries, text: ['No snapshot.'] };
  const rows = entries.map(({ id, datetime, tag, url }) => [id, datetime, tag ?? '-', clip(url, MAX_URL)]);
  return { json: entries, text: alignColumns([['Id', 'Date', 'Tag', 'URL'], ...rows]) };
}

export const listCommand: Command = {
  name: 'list',
  summary: 'List the snapshots, newest first.',
  required: [],
  optional: ['url', 'dir'],
  positional: ['url'],
  output: `[${SNAPSHOT_JSON}]`,
  php: true,
  run,
};
