import { readIfPresent } from '../src/io/files.js';
import { CHANNEL, type Posted } from '../src/io/run-channel.js';
import { type Run, lastTry } from './run.js';

interface Filters {
  grep?: RegExp | RegExp[];
  grepInvert?: RegExp | RegExp[] | null;
}

interface TestCase {
  expectedStatus: string;
  location: { file: string };
  parent: { project(): (Filters & { name: string }) | undefined };
  results: { retry: number; status: string; attachments: { name: string; body?: Buffer }[] }[];
}

export interface PlaywrightPlan {
  config: Filters & { shard: unknown };
  suite: { allTests(): TestCase[] };
}

/** Playwright leaves filtered tests out of its plan with no trace, so only a plain command line proves a file whole. */
const HARMLESS_FLAG =
  /^(?:-[cju]|--(?:config|workers|project|reporter|retries|timeout|headed|trace|quiet|update-snapshots|forbid-only|fully-parallel))(?:=|$)/;

function filters({ grep = /.*/, grepInvert }: Filters): boolean {
  return String(grep) !== '/.*/' || Boolean(grepInvert);
}

export function fromPlaywright({ config, suite }: PlaywrightPlan): Run {
  const [command, ...args] = process.argv.slice(2);
  const plain =
    command === 'test' && args.every((arg) => (arg.startsWith('-') ? HARMLESS_FLAG.test(arg) : !/:\d+$/.test(arg)));
  const posted: Posted[] = [];
  const files = new Map<string, { path: string; project: string; whole: boolean }>();
  for (const test of suite.allTests()) {
    const last = test.results.at(-1);
    const entries = (last?.attachments ?? []).flatMap(({ name, body }) =>
      name === CHANNEL && body ? (JSON.parse(body.toString()) as Posted) : [],
    );
    if (last) posted.push(...lastTry(entries, { retry: last.retry, passed: last.status === test.expectedStatus }));
    const project = test.parent.project();
    const key = `${project?.name} ${test.location.file}`;
    const whole = (files.get(key)?.whole ?? true) && last?.status === 'passed' && !filters(project ?? {});
    files.set(key, { path: test.location.file, project: project?.name ?? '', whole });
  }
  const unfiltered = plain && !config.shard && !filters(config);
  const complete = [...files.values()].filter(
    ({ path, whole }) => unfiltered && whole && !readIfPresent(path)?.includes('.only'),
  );
  return { posted, complete };
}
