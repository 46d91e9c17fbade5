import { join, resolve } from 'node:path';
import { processContext } from '../src/api/process-context.js';
import { currentScreen } from '../src/api/screen.js';
import { logLine, shellWord } from '../src/base/safe-text.js';
import type { Outcome } from '../src/check/outcome.js';
import { type Context, orWarn } from '../src/config/context.js';
import { LOCAL_FOLDER, projectFlag } from '../src/config/project.js';
import { annotations } from '../src/format/annotations.js';
import { markdownReport } from '../src/format/markdown.js';
import type { Report } from '../src/format/report.js';
import { terminalReport } from '../src/format/terminal.js';
import { finishRun } from '../src/operations/finish-run.js';
import type { Posted } from '../src/store/runs/run-channel.js';
import { wholeOutcome } from '../src/store/runs/run-contents.js';
import { fs, relativePath } from '../src/system/files.js';
import type { TestRun } from './test-run.js';

type Print = (text: string) => void;

function tellGitHub(context: Context, { report, root }: { report: Report; root: string }, print: Print): void {
  const { files, env } = context;
  const { GITHUB_WORKSPACE = files.cwd, GITHUB_STEP_SUMMARY } = env;
  for (const line of annotations(report, (file) => relativePath(GITHUB_WORKSPACE, resolve(root, file)))) print(line);
  if (!GITHUB_STEP_SUMMARY) return;
  const wholeOf = (outcome: Outcome): Outcome => wholeOutcome(context, join(root, LOCAL_FOLDER), outcome);
  const summary = markdownReport({ report, wholeOf });
  try {
    fs.appendFileSync(GITHUB_STEP_SUMMARY, `\n${summary}`);
  } catch (error) {
    throw files.accessError('write', GITHUB_STEP_SUMMARY, error);
  }
}

/** Saves a run for the command line and prints it, project by project. No trouble here may fail the run. */
export function reportRun(run: TestRun, output: NodeJS.WriteStream, startFolder?: string): void {
  const print: Print = (text) => void output.write(`${text}\n`);
  const context = processContext({}, (message) => print(logLine(`render-loop: ${message}`)), startFolder);
  const { files } = context;
  const roots = new Set([...run.posted, ...run.setAside].map(({ root }) => files.resolve(root)));
  if (roots.size === 0) roots.add(context.root);

  for (const root of roots) {
    const own = (entries: Posted[]): Outcome[] =>
      entries.filter((entry) => files.resolve(entry.root) === root).map(({ outcome }) => outcome);
    const report = finishRun(context, { ...run, root, outcomes: own(run.posted), setAside: own(run.setAside) });
    if (report.outcomes.length + report.passed + report.obsolete.length === 0) continue;

    const text = terminalReport(report, currentScreen(output));
    const flag = projectFlag(files, root);
    const advice =
      flag !== undefined && text.includes('\n') ? ` (add --project=${shellWord(flag)} to each command)` : '';
    const where = roots.size > 1 || advice ? logLine(`In ${relativePath(files.cwd, root) || '.'}${advice}:`) : '';
    print(text.includes('\n') || where ? `${where}\n${text}\n` : text);
    if (context.env.GITHUB_ACTIONS === 'true') orWarn(context, () => tellGitHub(context, { report, root }, print));
  }
}
