import { relative, resolve, sep } from 'node:path';
import { isRenderLoopError } from '../src/errors.js';
import { annotations } from '../src/format/annotations.js';
import { markdownReport } from '../src/format/markdown.js';
import type { Report } from '../src/format/report.js';
import { logLine } from '../src/format/safe-text.js';
import { terminalReport } from '../src/format/terminal.js';
import { fileError, fs } from '../src/io/files.js';
import { orphanedGoldens, unclaimedGoldens } from '../src/io/obsolete.js';
import { loadProject } from '../src/io/project.js';
import { type RunRecord, recordOf, reportOf, writeRunRecord } from '../src/io/run-record.js';
import { currentScreen } from '../src/io/screen.js';
import type { Run } from './run.js';

const print = (text: string): boolean => process.stdout.write(`${text}\n`);

/** A report that cannot be saved is still worth printing, and must not fail the run. */
function orWarn<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (!isRenderLoopError(error)) throw error;
    print(logLine(`render-loop: ${error.message}`));
    return undefined;
  }
}

function recordProject(root: string, { posted, complete }: Run): RunRecord {
  const outcomes = posted.filter((entry) => resolve(entry.root) === root).map(({ outcome }) => outcome);
  const unclaimed = orWarn(() => {
    const project = loadProject(root);
    const claimed = new Set(outcomes.map(({ golden }) => golden));
    return [
      ...unclaimedGoldens(project, complete, outcomes),
      ...orphanedGoldens(project).filter(({ golden }) => !claimed.has(golden)),
    ];
  });
  const record = recordOf(outcomes, unclaimed);
  if (outcomes.length + record.unclaimed.length > 0 || fs.existsSync(resolve(root, '.render-loop')))
    orWarn(() => writeRunRecord(root, record));
  return record;
}

function tellGitHub(report: Report, root: string): void {
  const { GITHUB_WORKSPACE = process.cwd(), GITHUB_STEP_SUMMARY } = process.env;
  for (const line of annotations(report, (file) =>
    relative(GITHUB_WORKSPACE, resolve(root, file)).split(sep).join('/'),
  ))
    print(line);
  try {
    if (GITHUB_STEP_SUMMARY) fs.appendFileSync(GITHUB_STEP_SUMMARY, `\n${markdownReport(report)}`);
  } catch (error) {
    throw fileError('write', GITHUB_STEP_SUMMARY!, error);
  }
}

/** Saves a run for the command line, and prints it. */
export function finishRun(run: Run): void {
  const roots = new Set(run.posted.map(({ root }) => resolve(root)));
  if (roots.size === 0) roots.add(orWarn(() => loadProject().root) ?? process.cwd());
  for (const root of roots) {
    const report = reportOf([recordProject(root, run)]);
    if (report.outcomes.length + report.passed + report.obsolete.length === 0) continue;
    const where = roots.size > 1 ? logLine(`In ${relative(process.cwd(), root) || '.'}:`) : '';
    const text = terminalReport(report, currentScreen());
    print(text.includes('\n') || where ? `${where}\n${text}\n` : text);
    if (process.env.GITHUB_ACTIONS === 'true') orWarn(() => tellGitHub(report, root));
  }
}
