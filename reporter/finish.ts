import { relative, resolve, sep } from 'node:path';
import { type Outcome, isFailure } from '../src/check/outcome.js';
import { isRenderLoopError } from '../src/base/errors.js';
import { annotations } from '../src/format/annotations.js';
import { markdownReport } from '../src/format/markdown.js';
import type { Report } from '../src/format/report.js';
import { logLine } from '../src/base/safe-text.js';
import { terminalReport } from '../src/format/terminal.js';
import { fileError, fs } from '../src/system/files.js';
import { obsoleteAfterRun } from '../src/store/goldens/obsolete.js';
import { discard, listPending } from '../src/store/goldens/pending.js';
import { LOCAL_FOLDER, loadProject } from '../src/config/project.js';
import type { Posted } from '../src/store/runs/run-channel.js';
import { type RunRecord, findingOf, recordOf, writeRunRecord } from '../src/store/runs/run-record.js';
import { reportOf } from '../src/store/runs/run-report.js';
import { currentScreen } from '../src/api/screen.js';
import type { Run } from './run.js';

type Print = (text: string) => void;

/** A report that cannot be saved is still worth printing, and must not fail the run. */
function orWarn<T>(print: Print, work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (!isRenderLoopError(error)) throw error;
    print(logLine(`render-loop: ${error.message}`));
    return undefined;
  }
}

/** What a test was meant to fail on, or got past on a later try, must not wait to be accepted. */
function discardSetAside(root: string, setAside: Outcome[], counted: Outcome[]): void {
  const unwanted = new Set(setAside.filter(({ pending }) => pending).map(findingOf));
  if (unwanted.size === 0) return;
  for (const outcome of counted.filter(isFailure)) unwanted.delete(findingOf(outcome));
  for (const pending of listPending(resolve(root, LOCAL_FOLDER)))
    if (unwanted.has(findingOf(pending.outcome))) discard(pending);
}

function recordProject(root: string, run: Run, print: Print): RunRecord {
  const own = (entries: Posted[]): Outcome[] =>
    entries.filter((entry) => resolve(entry.root) === root).map(({ outcome }) => outcome);
  const [outcomes, setAside] = [own(run.posted), own(run.setAside)];
  orWarn(print, () => discardSetAside(root, setAside, outcomes));
  const unclaimed = orWarn(print, () => obsoleteAfterRun(loadProject(root), run.complete, [...outcomes, ...setAside]));
  const record = { ...recordOf(outcomes, unclaimed), shard: run.shard };
  // A shard with no checks leaves a record too, or a merge would miss it.
  if (outcomes.length + record.unclaimed.length > 0 || run.shard || fs.existsSync(resolve(root, LOCAL_FOLDER)))
    orWarn(print, () => writeRunRecord(root, record));
  return record;
}

function tellGitHub(report: Report, root: string, print: Print): void {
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
export function finishRun(run: Run, output: NodeJS.WriteStream): void {
  const print: Print = (text) => void output.write(`${text}\n`);
  const roots = new Set([...run.posted, ...run.setAside].map(({ root }) => resolve(root)));
  if (roots.size === 0) roots.add(orWarn(print, () => loadProject().root) ?? process.cwd());
  for (const root of roots) {
    const report = reportOf([recordProject(root, run, print)]);
    if (report.outcomes.length + report.passed + report.obsolete.length === 0) continue;
    const where = roots.size > 1 ? logLine(`In ${relative(process.cwd(), root) || '.'}:`) : '';
    const text = terminalReport(report, currentScreen(output));
    print(text.includes('\n') || where ? `${where}\n${text}\n` : text);
    if (process.env.GITHUB_ACTIONS === 'true') orWarn(print, () => tellGitHub(report, root, print));
  }
}
