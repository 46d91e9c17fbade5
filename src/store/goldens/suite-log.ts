/** What this checkout did for each suite. A manifest says only what its cases are now. */
import { join } from 'node:path';
import * as v from 'valibot';
import { portableSegment } from '../../check/names.js';
import type { Context } from '../../config/context.js';
import { projectPath } from '../../config/project.js';
import { parseStored } from '../stored-file.js';

/** `golden`: a case had the golden of this name. `page`: a crawl made a case of this path. */
export type SuiteFact = 'golden' | 'page';

type LogContext = Pick<Context, 'files' | 'project'>;

const FOLDER = 'suites';
const FORMAT = {
  version: 1,
  schema: v.object({ manifest: v.string(), golden: v.array(v.string()), page: v.array(v.string()) }),
};

export type SuiteLog = Record<SuiteFact, string[]>;

function logPath({ project }: LogContext, manifest: string): string {
  const name = portableSegment(projectPath(project, manifest).replace(/\.json$/, ''));
  return join(project.localDir, FOLDER, `${name}.jsonl`);
}

/** `manifest` is the absolute path of the suite's. */
export function readSuiteLog(context: LogContext, manifest: string): SuiteLog {
  const path = logPath(context, manifest);
  const text = context.files.read(path)?.toString();
  return text === undefined ? { golden: [], page: [] } : parseStored(context.files, { path, text }, FORMAT);
}

/** Replaces one list with what `change` makes of it. */
export function changeSuiteLog(
  context: LogContext,
  manifest: string,
  fact: SuiteFact,
  change: (known: string[]) => string[],
): void {
  const { files, project } = context;
  const log = readSuiteLog(context, manifest);
  const now = [...new Set(change(log[fact]))];
  if (now.join('\n') === log[fact].join('\n')) return;
  files.makeIgnoredFolder(project.localDir);
  const stored = {
    version: FORMAT.version,
    manifest: projectPath(project, manifest),
    golden: log.golden,
    page: log.page,
    [fact]: now,
  };
  files.write(logPath(context, manifest), `${JSON.stringify(stored)}\n`);
}
