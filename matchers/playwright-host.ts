/** The one file that touches Playwright's private members. Each is looked for before it is used. */
import type { TestInfo } from '@playwright/test';
import { messageOf } from '../src/base/errors.js';
import type { RunningTest } from '../src/operations/check/request.js';
import { CHANNEL, IGNORED_MARK, type Posted } from '../src/store/runs/run-channel.js';
import type { Host } from './core/host.js';
import { postedRoot, runnerId, updateMode } from './runner-process.js';

interface Internals {
  /** 1.50 to 1.55 */
  _onDidFinishTestFunction?: () => unknown;
  /** 1.56 */
  _onDidFinishTestFunctions?: (() => unknown)[];
  /** 1.57 and 1.58 */
  _onDidFinishTestFunctionCallback?: () => unknown;
  /** From 1.59 */
  _onDidFinishTestFunctionCallbacks?: Set<() => unknown>;
  /** Stopped in every version after the last hook of a test, and before its result is sent. */
  _tracing?: { stopIfNeeded?: () => unknown };
  /** Up to 1.58 */
  _projectInternal?: { ignoreSnapshots?: boolean };
}

const MISSING_FLAG = / (?:-u ?|--update-snapshots[= ])missing(?: |$)/;
const MISSING_VARIABLE = 'RENDERLOOP_PLAYWRIGHT_MISSING';
// To a worker of an older Playwright, this flag looks like no flag. But the runner loads each test file itself first.
if (MISSING_FLAG.test(process.argv.join(' '))) process.env[MISSING_VARIABLE] = '1';
const askedForMissing = process.env[MISSING_VARIABLE] === '1';

const MODES: Record<string, string> = { all: 'all', changed: 'all', none: 'none' };
const fileRuns = new Map<string, object>();
const outsideAnyTest = {};

/** Undefined where the user asked for nothing, so that CI decides. */
function runnerMode({ config: { updateSnapshots } }: TestInfo): string | undefined {
  return updateSnapshots === 'missing' && askedForMissing ? 'new' : MODES[updateSnapshots];
}

export function ignoresSnapshots(info: TestInfo): boolean {
  return (info as Internals)._projectInternal?.ignoreSnapshots ?? info.project.ignoreSnapshots;
}

/** Tells the reporter that this test passes without having made its checks. */
export function markIgnored(info: TestInfo): void {
  info.attachments.push({ name: IGNORED_MARK, contentType: 'text/plain', body: Buffer.from('ignored') });
}

function callBefore<Key extends string>(owner: { [key in Key]?: () => unknown }, key: Key, first: () => void): void {
  const original = owner[key];
  owner[key] = () => {
    first();
    return original?.call(owner);
  };
}

/** A matcher cannot add a hook in Playwright, so this listens where the runner's own fixtures do. */
function whenTestEnds(info: TestInfo, check: () => void): void {
  const fail = (): void => {
    try {
      check();
    } catch (error) {
      info.errors.push({ message: messageOf(error) });
      if (info.status === 'passed') info.status = 'failed';
    }
  };
  const internals = info as Internals;
  internals._onDidFinishTestFunctionCallbacks?.add(fail);
  internals._onDidFinishTestFunctions?.unshift(fail);
  callBefore(internals, '_onDidFinishTestFunction', fail);
  callBefore(internals, '_onDidFinishTestFunctionCallback', fail);
  // For a call in afterEach or afterAll, all of the above have passed.
  if (internals._tracing) callBefore(internals._tracing, 'stopIfNeeded', fail);
}

/** Each repeat is a test of its own to Playwright, and shares its golden with the others. */
function runningTest({ titlePath, repeatEachIndex, retry, line }: TestInfo): RunningTest {
  return {
    name: titlePath.slice(1).join(' '),
    id: JSON.stringify(titlePath),
    attempt: repeatEachIndex * 1e6 + retry,
    line,
  };
}

export function playwrightHost({ isNot }: { isNot?: boolean }, info: TestInfo | undefined): Host {
  const key = `${info?.project.name} ${info?.file}`;
  if (!fileRuns.has(key)) fileRuns.set(key, {});
  return {
    site: {
      file: info?.file,
      project: info?.project.name,
      test: info ? runningTest(info) : 'no test is running',
      runsAlone: true,
      runner: runnerId(true),
      update: info?.expectedStatus === 'failed' ? 'none' : updateMode(info && runnerMode(info)),
      modifier: isNot ? 'not' : undefined,
    },
    fileRun: info ? fileRuns.get(key)! : outsideAnyTest,
    report(outcome, root) {
      const posted: Posted = { outcome, root: postedRoot(root), retry: info?.retry ?? 0 };
      info?.attachments.push({
        name: CHANNEL,
        contentType: 'application/json',
        body: Buffer.from(JSON.stringify(posted)),
      });
    },
    attach: (label, path) => info?.attach(label, { path }),
    atTestEnd: (check) => info && whenTestEnds(info, check),
  };
}
