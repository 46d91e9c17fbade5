/** A report in the format and the place that the flags ask for. */
import { extname } from 'node:path';
import { currentScreen } from '../../api/screen.js';
import { jsonReport } from '../../format/json-report.js';
import { markdownReport } from '../../format/markdown.js';
import type { IllustratedReport } from '../../format/report.js';
import { terminalReport } from '../../format/terminal.js';
import { type CommandOutput, Invocation } from '../invocation/invocation.js';

const FORMAT_BY_EXTENSION: Record<string, string> = {
  '.html': 'html',
  '.htm': 'html',
  '.md': 'markdown',
  '.markdown': 'markdown',
  '.json': 'json',
};

export function reportFormatOf(cli: Invocation): string {
  return cli.text('format') ?? FORMAT_BY_EXTENSION[extname(cli.text('out') ?? '').toLowerCase()] ?? 'table';
}

async function render(cli: Invocation, found: IllustratedReport): Promise<string> {
  const format = reportFormatOf(cli);
  if (format === 'markdown') return markdownReport(found).trimEnd();
  if (format === 'json') return JSON.stringify(jsonReport(found), null, 4);
  if (format !== 'html') {
    return terminalReport(found.report, cli.text('out') ? { width: Infinity, colour: false } : currentScreen());
  }
  const { htmlReport } = await import('../../format/html/html-report.js');
  return htmlReport(found, { full: cli.has('full') }).trimEnd();
}

export async function reportOutput(cli: Invocation, found: IllustratedReport): Promise<CommandOutput> {
  const out = cli.text('out');
  if (!out) return cli.json ? { json: jsonReport(found), text: '' } : { json: null, text: await render(cli, found) };
  const { files } = cli.context;
  const path = files.resolve(out);
  files.writeOutput(path, `${await render(cli, found)}\n`);
  return { json: { out: files.display(path) }, text: [`Report written to ${files.display(path)}`] };
}
