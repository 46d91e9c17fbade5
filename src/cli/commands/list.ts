import { clip } from '../../base/safe-text.js';
import type { Answer, Invocation } from '../invocation/invocation.js';
import { storeOf } from '../invocation/page-source.js';
import { entryOf } from '../invocation/snapshot-entry.js';

const MAX_URL = 50;

export function run(cli: Invocation): Answer {
  const entries = storeOf(cli)
    .list({ url: cli.text('url'), onCorrupt: (message) => cli.warn(message) })
    .map(entryOf);
  const rows = [
    ['Id', 'Date', 'Tag', 'URL'],
    ...entries.map(({ id, datetime, tag, url }) => [id, datetime, tag ?? '-', clip(url, MAX_URL)]),
  ];
  const widths = rows[0]!.map((_, column) => rows.reduce((widest, row) => Math.max(widest, row[column]!.length), 0));
  const lines = rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column]!))
      .join('  ')
      .trimEnd(),
  );
  return { json: entries, text: entries.length > 0 ? lines : ['No snapshot.'] };
}
