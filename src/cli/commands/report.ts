import { extname } from 'node:path';
import { currentScreen } from '../../api/screen.js';
import { usageError } from '../../base/errors.js';
import { jsonReport } from '../../format/json-report.js';
import { markdownReport } from '../../format/markdown.js';
import { type IllustratedReport, isClean } from '../../format/report.js';
import { terminalReport } from '../../format/terminal.js';
import { type ReportInput, report } from '../../operations/report.js';
import type { Command } from '../invocation/command.js';
import { type CommandOutput, Invocation } from '../invocation/invocation.js';

const FORMAT_BY_EXTENSION: Record<string, string> = {
  '.html': 'html',
  '.htm': 'html',
  '.md': 'markdown',
  '.markdown': 'markdown',
  '.json': 'json',
};

function inputOf(cli: Invocation): ReportInput {
  const input = { base: cli.text('base'), folders: cli.arguments, merge: cli.has('merge') };
  if (input.base && input.folders.length > 0)
    throw usageError('--base reports from git alone, so it takes no folders.');
  if (input.merge && input.folders.length === 0) {
    throw usageError('--merge needs the .render-loop folder of each shard: report --merge shard-1 shard-2');
  }
  return input;
}

async function render(cli: Invocation, found: IllustratedReport, format: string): Promise<string> {
  if (format === 'markdown') return markdownReport(found.report).trimEnd();
  if (format === 'json') return JSON.stringify(jsonReport(found.report), null, 4);
  if (format !== 'html') {
    return terminalReport(found.report, cli.text('out') ? { width: Infinity, colour: false } : currentScreen());
  }
  const { htmlReport } = await import('../../format/html/html-report.js');
  return htmlReport(found, { full: cli.has('full') }).trimEnd();
}

async function run(cli: Invocation): Promise<CommandOutput> {
  const out = cli.text('out');
  const format = cli.text('format') ?? FORMAT_BY_EXTENSION[extname(out ?? '').toLowerCase()] ?? 'table';
  const found = await report(cli.context, { ...inputOf(cli), illustrated: format === 'html' });
  const text = await render(cli, found, format);
  const failed = cli.has('exit-code') && !isClean(found.report);
  if (!out) return { json: cli.json ? jsonReport(found.report) : null, text, failed };

  const { files } = cli.context;
  const path = files.resolve(out);
  files.writeOutput(path, `${text}\n`);
  return { json: { out: files.display(path) }, text: [`Report written to ${files.display(path)}`], failed };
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
