import { relative } from 'node:path';
import type { TestInfo } from '@playwright/test';
import { messageOf } from '../src/base/errors.js';
import type { RunningTest } from '../src/operations/check/request.js';
import { CHANNEL, type Posted } from '../src/store/runs/run-channel.js';
import type { Host } from './core/host.js';
import { runnerId, updateMode } from './runner-process.js';

const MODES: Record<string, string> = { all: 'all', changed: 'all', none: 'none' };
const fileRuns = new Map<string, object>();
const outsideAnyTest = {};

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
  (info as { _onDidFinishTestFunctionCallbacks?: Set<() => void> })._onDidFinishTestFunctionCallbacks?.add(fail);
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
      update: info?.expectedStatus === 'failed' ? 'none' : updateMode(MODES[info?.config.updateSnapshots ?? '']),
      modifier: isNot ? 'not' : undefined,
    },
    fileRun: info ? fileRuns.get(key)! : outsideAnyTest,
    updateCommand: (path) => `npx playwright test ${path} --update-snapshots`,
    report(outcome, root) {
      const posted: Posted = { outcome, root: relative(process.cwd(), root), retry: info?.retry ?? 0 };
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
