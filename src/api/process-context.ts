/** Where the library meets the process that it runs in. */
import { dirname } from 'node:path';
import { logLine } from '../base/safe-text.js';
import { Context, type Surroundings } from '../config/context.js';
import type { ProjectChoice } from '../config/project.js';

/** A key of the global object, since a runner's entry and the library may be two builds of this package. */
const TEST_FILE_FINDER = Symbol.for('render-loop.testFile');

const shared = globalThis as { [TEST_FILE_FINDER]?: () => string | undefined };
const warned = new Set<string>();

export function warnOnce(message: string): void {
  if (!warned.has(message)) console.warn(logLine(`render-loop: ${message}`));
  warned.add(message);
}

export function processContext(
  choice?: ProjectChoice,
  warn: Surroundings['warn'] = warnOnce,
  cwd: string = process.cwd(),
): Context {
  const surroundings = {
    cwd,
    warn,
    // A test may replace the whole object.
    get env() {
      return process.env;
    },
  };
  return new Context(surroundings, choice);
}

/** Lets the library see the project that the matchers see. */
export function setTestFileFinder(find: () => string | undefined): void {
  shared[TEST_FILE_FINDER] = find;
}

export function runningTestFile(): string | undefined {
  return shared[TEST_FILE_FINDER]?.();
}

/** The context of the running test file, or outside a test that of the working directory. */
export function callerContext(): Context {
  const file = runningTestFile();
  return processContext({ start: file && dirname(file) });
}
