import { uptime } from 'node:os';
import { generatedName, testFolder } from '../src/check/names.js';
import { RenderLoopError } from '../src/base/errors.js';
import { type Project, projectPath } from '../src/config/project.js';
import type { Claimant } from '../src/store/goldens/shared-names.js';
import type { Host } from './host.js';

/** What is remembered while one test file runs. */
interface FileRun {
  id: string;
  startedAt: number;
  /** For each test and kind of golden, the calls of its current attempt. */
  calls: Map<string, { attempt: number; count: number; failed?: string }>;
  /** For each generated path in lower case, the test that has it. */
  owners: Map<string, { id: string; name: string }>;
}

const fileRuns = new WeakMap<object, FileRun>();

function fileRunOf({ fileRun }: Host): FileRun {
  let run = fileRuns.get(fileRun);
  if (!run) {
    const startedAt = uptime();
    run = { id: `${process.pid} ${startedAt} ${Math.random()}`, startedAt, calls: new Map(), owners: new Map() };
    fileRuns.set(fileRun, run);
  }
  return run;
}

/** The next golden of the running test. Counting starts again with each attempt, so a retry meets the same goldens. */
export function nextGeneratedName(
  host: Host,
  project: Project,
  kind: 'html' | 'image',
  exists: (name: string) => boolean,
): string {
  const { test, file } = host;
  if (typeof test === 'string' || !file) {
    const why = typeof test === 'string' ? test : 'the test file is not known';
    throw new RenderLoopError(
      'USAGE',
      `This golden cannot be named after its test, because ${why}. Give it an explicit name, such as "shop/catalog".`,
    );
  }
  const { calls, owners } = fileRunOf(host);
  const last = calls.get(`${kind} ${test.id}`);
  const state = last?.attempt === test.attempt ? last : { attempt: test.attempt, count: 0 };
  calls.set(`${kind} ${test.id}`, state);
  const name = generatedName(testFolder(projectPath(project, file), host.project), test.name, state.count + 1);
  // A call after a failed one may be a loop such as waitFor trying again. A fresh golden would let any page pass.
  if (state.failed !== undefined && !exists(name)) return state.failed;
  state.count++;

  const key = `${kind} ${name.toLowerCase()}`;
  const owner = owners.get(key) ?? test;
  owners.set(key, owner);
  if (owner.id === test.id) return name;
  throw new RenderLoopError(
    'NAME_CLASH',
    `Two tests claim the same golden, ${name}: "${owner.name}" and "${test.name}"${owner.name === test.name ? '' : ' (case does not count)'}. ` +
      'Give them different titles, or pass an explicit name.',
  );
}

export function noteFailure(host: Host, kind: 'html' | 'image', name: string): void {
  const state = typeof host.test === 'string' ? undefined : fileRunOf(host).calls.get(`${kind} ${host.test.id}`);
  if (state) state.failed = name;
}

export function claimantOf(host: Host): Claimant {
  const { id, startedAt } = fileRunOf(host);
  const test = typeof host.test === 'string' ? { id: '', name: 'a check outside a test', attempt: 0 } : host.test;
  const testFile = `${host.project ?? ''} ${host.file ?? process.argv[1]} ${host.runsAlone ? test.id : ''}`;
  return {
    runner: host.runner,
    testFile,
    fileRun: id,
    startedAt,
    test: test.id,
    label: test.name,
    attempt: test.attempt,
  };
}
