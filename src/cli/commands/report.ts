import { type Outcome, isFailure } from '../../check/outcome.js';
import type { Pictures } from '../../format/html/html-report.js';
import { jsonReport } from '../../format/json-report.js';
import { markdownReport } from '../../format/markdown.js';
import type { Report } from '../../format/report.js';
import { terminalReport } from '../../format/terminal.js';
import { displayPath, readIfPresent, writeOutput } from '../../system/files.js';
import { gitReport } from '../../store/history/git-report.js';
import { pendingFile } from '../../store/goldens/pending.js';
import { localFoldersIn, mergeRuns } from '../../store/runs/run-report.js';
import { currentScreen } from '../../api/screen.js';
import { type Answer, type Invocation, usage } from '../invocation/invocation.js';

interface Gathered {
  report: Report;
  picturesOf: (outcome: Outcome) => Pictures;
}

const FORMAT_BY_EXTENSION: Record<string, string> = { html: 'html', md: 'markdown', json: 'json' };

function fromRuns(cli: Invocation): Gathered {
  const folders = cli.arguments.length > 0 ? localFoldersIn(cli.arguments) : [cli.localFolder];
  const { report, folderOf } = mergeRuns(folders, cli.has('merge') || folders.length > 1);
  const picturesOf = (outcome: Outcome): Pictures => {
    const read = (path?: string): Buffer | null => {
      const file = path && outcome.kind === 'screenshot' ? pendingFile(folderOf.get(outcome)!, path) : null;
      return file ? readIfPresent(file) : null;
    };
    return {
      before: read(outcome.pending?.before),
      after: read(outcome.pending?.received),
      changes: read(outcome.pending?.diff),
    };
  };
  return { report, picturesOf };
}

async function gather(cli: Invocation, format: string): Promise<Gathered> {
  const base = cli.text('base');
  if (base && cli.arguments.length > 0) throw usage('--base reports from git alone, so it takes no folders.');
  if (cli.has('merge') && cli.arguments.length === 0)
    throw usage('--merge needs the .render-loop folder of each shard: report --merge shard-1 shard-2');
  if (!base) return fromRuns(cli);
  const { report, pictures } = await gitReport(cli.project, base, format === 'html');
  return { report, picturesOf: (outcome) => pictures.get(outcome) ?? {} };
}

async function render({ report, picturesOf }: Gathered, format: string, toFile: boolean): Promise<string> {
  if (format === 'html')
    return (await import('../../format/html/html-report.js')).htmlReport(report, picturesOf).trimEnd();
  if (format === 'markdown') return markdownReport(report).trimEnd();
  if (format === 'json') return JSON.stringify(jsonReport(report), null, 4);
  return terminalReport(report, toFile ? { width: Infinity, colour: false } : currentScreen());
}

/** A run that checked nothing, or lacks a shard, proves nothing. */
function isClean({ base, outcomes, passed, removed, renamed, masksAdded, missingShards }: Report): boolean {
  if (base !== undefined) return outcomes.length + removed.length + renamed.length + masksAdded.length === 0;
  return !outcomes.some(isFailure) && outcomes.length + passed > 0 && missingShards.length === 0;
}

export async function run(cli: Invocation): Promise<Answer> {
  const out = cli.text('out');
  const format = cli.text('format') ?? FORMAT_BY_EXTENSION[/\.(html|md|json)$/.exec(out ?? '')?.[1] ?? ''] ?? 'table';
  const gathered = await gather(cli, format);
  const { report } = gathered;
  const text = await render(gathered, format, out !== undefined);
  const failed = cli.has('exit-code') && !isClean(report);
  if (!out) return { json: cli.json ? jsonReport(report) : null, text, failed };
  writeOutput(out, `${text}\n`);
  return { json: { out: displayPath(out) }, text: [`Report written to ${displayPath(out)}`], failed };
}
