import { usageError } from '../../base/errors.js';
import { isClean } from '../../format/report.js';
import { type ReportInput, report } from '../../operations/report.js';
import type { Command } from '../invocation/command.js';
import { type CommandOutput, Invocation } from '../invocation/invocation.js';
import { reportFormatOf, reportOutput } from '../output/report-output.js';

function inputOf(cli: Invocation): ReportInput {
  const input = { base: cli.text('base'), folders: cli.arguments, merge: cli.has('merge') };
  if (input.base && input.folders.length > 0)
    throw usageError('--base reports from git alone, so it takes no folders.');
  if (input.merge && input.folders.length === 0) {
    throw usageError('--merge needs the .render-loop folder of each shard: report --merge shard-1 shard-2');
  }
  return input;
}

async function run(cli: Invocation): Promise<CommandOutput> {
  const found = await report(cli.context, { ...inputOf(cli), illustrated: reportFormatOf(cli) === 'html' });
  return { ...(await reportOutput(cli, found)), failed: cli.has('exit-code') && !isClean(found.report) };
}

export const reportCommand: Command = {
  name: 'report',
  summary: 'Report the last run, merged shards, or the goldens against git.',
  required: [],
  optional: ['base', 'merge', 'out', 'full', 'exit-code', 'golden-dir'],
  arguments: '[DIR…]',
  formats: ['markdown', 'html'],
  output: '{base, totals, groups, goldens, removed, renamed, masksAdded, obsolete, missingShards}',
  fails: 'under --exit-code, a check failed, none ran or a shard is missing; with --base, a golden or a mask changed',
  run,
};
