import { CHANNEL, type Posted } from '../src/store/runs/run-channel.js';
import { mayMention } from './test-file.js';
import { type TestRun, addTest, emptyRun } from './test-run.js';

interface Filters {
  grep?: RegExp | RegExp[];
  grepInvert?: RegExp | RegExp[] | null;
}

interface Suite {
  type: string;
  location?: { file: string };
  parent?: Suite;
  project(): (Filters & { name: string }) | undefined;
}

interface TestCase {
  expectedStatus: string;
  location: { file: string };
  parent: Suite;
  results: { retry: number; status: string; attachments: { name: string; body?: Buffer }[] }[];
}

export interface PlaywrightPlan {
  config: Filters & { shard: { current: number; total: number } | null };
  suite: { allTests(): TestCase[] };
}

/** Playwright leaves filtered tests out of its plan with no trace, so only a plain command line proves a file whole. */
const HARMLESS_FLAG =
  /^(?:-[cju]|--(?:config|workers|project|reporter|retries|timeout|headed|trace|quiet|update-snapshots|forbid-only|fully-parallel))(?:=|$)/;

function filters({ grep = /.*/, grepInvert }: Filters): boolean {
  return String(grep) !== '/.*/' || Boolean(grepInvert);
}

/** Tests declared in a shared module keep their goldens under its name, whichever spec files of many have run. */
function inOwnFile({ parent, location }: TestCase): boolean {
  let suite: Suite | undefined = parent;
  while (suite && suite.type !== 'file') suite = suite.parent;
  return suite?.location?.file === location.file;
}

export function fromPlaywright({ config, suite }: PlaywrightPlan): TestRun {
  const [command, ...args] = process.argv.slice(2);
  const plain =
    command === 'test' &&
    !process.env.PWTEST_WATCH &&
    args.every((arg) => (arg.startsWith('-') ? HARMLESS_FLAG.test(arg) : !/:\d+$/.test(arg)));
  const run = emptyRun();
  const files = new Map<string, { path: string; project: string; whole: boolean }>();
  for (const test of suite.allTests()) {
    const last = test.results.at(-1);
    const entries = test.results
      .flatMap(({ attachments }) => attachments)
      .flatMap(({ name, body }) => (name === CHANNEL && body ? (JSON.parse(body.toString()) as Posted) : []));
    if (last) addTest(run, entries, { retry: last.retry, passed: last.status === test.expectedStatus });
    const project = test.parent.project();
    const key = `${project?.name} ${test.location.file}`;
    const whole =
      (files.get(key)?.whole ?? true) && last?.status === 'passed' && inOwnFile(test) && !filters(project ?? {});
    files.set(key, { path: test.location.file, project: project?.name ?? '', whole });
  }
  const unfiltered = plain && !config.shard && !filters(config);
  const complete = [...files.values()].filter(({ path, whole }) => unfiltered && whole && !mayMention(path, '.only'));
  return {
    ...run,
    complete,
    shard: config.shard ? { index: config.shard.current, count: config.shard.total } : undefined,
  };
}
