/** What every runner's process tells in the same way. */
import { isCI } from 'ci-info';
import type { UpdateMode } from '../src/check/policy.js';
import { RUN_FOLDER_VARIABLE, START_FOLDER_VARIABLE } from '../src/store/runs/run-channel.js';
import { relativePath } from '../src/system/files.js';

// These are read as the matchers load, since a test may change the working directory or replace the environment.
export const startFolder: string = process.cwd();
/** Set if our reporter takes part in the run. */
export const runFolder: string | undefined = process.env[RUN_FOLDER_VARIABLE];
const reporterFolder = process.env[START_FOLDER_VARIABLE] ?? startFolder;

function isOn(value: string | undefined): boolean {
  return value !== undefined && !/^(?:|0|false)$/i.test(value);
}

/** Some services, such as Azure Pipelines and Jenkins, set only variables of their own. */
function inCi(): boolean {
  return process.env.CI ? isOn(process.env.CI) : isCI;
}

/** The runner's mode, unless RENDERLOOP_UPDATE asks for more. With no runner to ask, CI decides. */
export function updateMode(runnerMode: unknown = inCi() ? 'none' : 'new'): UpdateMode {
  if (isOn(process.env.RENDERLOOP_UPDATE)) return 'all';
  return runnerMode === 'all' || runnerMode === 'new' ? runnerMode : 'none';
}

/** The process id of the runner: this process, or its parent if this is a worker. */
export function runnerId(isWorker: boolean): string {
  return String(isWorker ? process.ppid : process.pid);
}

/** A project root as the reporter is told it. */
export function postedRoot(root: string): string {
  return relativePath(reporterFolder, root);
}
