import type { MaybePromise } from '../../base/maybe-promise.js';
import { sleep } from '../../base/timers.js';
import type { Origin } from '../../check/outcome.js';
import { projectPath } from '../../config/project.js';
import { FileRun } from './file-run.js';
import type { Attachments, CallSite, CheckRequest, CheckResponse, SentValue } from './request.js';

export interface CheckInput extends Attachments {
  request: CheckRequest;
  fileRun: FileRun;
}

/** A check whose options are valid and whose golden has its name. */
export interface Plan extends Pick<CheckResponse, 'call'>, Pick<Origin, 'suite'> {
  /** The golden's name, unless it comes from the test. */
  name?: string;
  run(this: void): MaybePromise<Pick<CheckResponse, 'outcome' | 'masksAdded'>>;
}

export function originOf(root: string, { file, test, project }: CallSite): Origin {
  if (!file) return {};
  const { name = '', line } = typeof test === 'string' ? {} : test;
  return { test: { file: projectPath({ root }, file), name, line, project: project || undefined } };
}

/** Starts work that the test must await. The timer lets a test that does not wait end first, however quick the work. */
export async function whenAwaited<T>({ signal }: Attachments, work: () => Promise<T>): Promise<T> {
  await sleep(1);
  if (signal.aborted) throw signal.reason;
  return work();
}

/** The value that was sent, for all that is not a DOM node. */
export function valueOf({ handles }: Attachments, sent: SentValue): unknown {
  if ('handle' in sent) return handles[sent.handle];
  if ('url' in sent) return new URL(sent.url);
  return 'text' in sent ? sent.text : sent.dom;
}
