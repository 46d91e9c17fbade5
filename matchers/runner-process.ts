/** What every runner's process tells in the same way. */
import type { UpdateMode } from '../src/check/policy.js';

function isOn(value: string | undefined): boolean {
  return value !== undefined && !/^(?:|0|false)$/i.test(value);
}

/** The runner's mode, unless RENDERLOOP_UPDATE asks for more. With no runner to ask, CI decides. */
export function updateMode(runnerMode: unknown = isOn(process.env.CI) ? 'none' : 'new'): UpdateMode {
  if (isOn(process.env.RENDERLOOP_UPDATE)) return 'all';
  return runnerMode === 'all' || runnerMode === 'new' ? runnerMode : 'none';
}

/** The process id of the runner: this process, or its parent if this is a worker. */
export function runnerId(isWorker: boolean): string {
  return String(isWorker ? process.ppid : process.pid);
}
