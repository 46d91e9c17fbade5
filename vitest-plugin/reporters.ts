import RenderLoopReporter from '../reporter/index.js';
import { GoldenWatcher } from './golden-watcher.js';
import type { Vitest } from './vitest-shapes.js';

/** These print what a program reads, unless they are given a file. */
const FOR_PROGRAMS = /^(?:json|junit|tap|tap-flat)$/;

/** Each project of one run calls for the reporters, and gets them only once. */
const served = new WeakSet<unknown[]>();

function isOurs(reporter: unknown): boolean {
  return Array.isArray(reporter)
    ? reporter[0] === 'render-loop/reporter'
    : reporter?.constructor?.name === RenderLoopReporter.name;
}

function isStdoutTaken({ reporters, outputFile }: Vitest['config']): boolean {
  return reporters.some((reporter) => {
    if (!Array.isArray(reporter)) return false;
    const [name, options] = reporter as [string, { outputFile?: string }?];
    const file = options?.outputFile ?? (typeof outputFile === 'string' ? outputFile : outputFile?.[name]);
    return FOR_PROGRAMS.test(name) && (!file || name.startsWith('tap'));
  });
}

/** Adds to the reporters that Vitest has settled on, so that its default and `--reporter` keep working. */
export function addReporters(vitest: Vitest): void {
  const { config } = vitest;
  if (served.has(config.reporters)) return;
  served.add(config.reporters);
  if (!config.reporters.some(isOurs))
    config.reporters.push(new RenderLoopReporter({ useStderr: isStdoutTaken(config) }));
  if (config.watch) config.reporters.push(new GoldenWatcher(vitest.vite.watcher));
}
