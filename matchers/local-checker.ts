/** Makes the checks in the process of the test. */
import { resolve } from 'node:path';
import { processContext, warnOnce } from '../src/api/process-context.js';
import { type MaybePromise, andThen } from '../src/base/maybe-promise.js';
import { logLine, logLines } from '../src/base/safe-text.js';
import { kindOfOutcome } from '../src/check/kinds/all.js';
import { causesOnly, isFailure } from '../src/check/outcome.js';
import type { Context } from '../src/config/context.js';
import { projectFlag } from '../src/config/project.js';
import { failureMessage } from '../src/format/failure.js';
import { maskLines } from '../src/format/mask-text.js';
import { check } from '../src/operations/check/check.js';
import { FileRun } from '../src/operations/check/file-run.js';
import { GoldenPlaces } from '../src/operations/check/golden-place.js';
import type { Attachments, CheckRequest, CheckResponse } from '../src/operations/check/request.js';
import { Files } from '../src/system/files.js';
import type { CheckReply, Host } from './core/host.js';
import { runFolder, startFolder } from './runner-process.js';

type Caller = Pick<Host, 'site' | 'fileRun'>;

interface FileState {
  /** Undefined where no runner says which test file this is. */
  places?: GoldenPlaces;
  /** By their project roots. */
  contexts: Map<string, Context>;
  fileRun: FileRun;
}

const states = new WeakMap<object, FileState>();

function warn(message: string): void {
  console.warn(logLine(`render-loop: ${message}`));
}

/** Made anew for each run of a test file, so that watch mode sees an edited config. */
function stateOf({ fileRun, site: { file, project = '' } }: Caller): FileState {
  const state = states.get(fileRun) ?? {
    places: file ? new GoldenPlaces(new Files(startFolder), { path: file, project }, process.cwd()) : undefined,
    contexts: new Map<string, Context>(),
    fileRun: new FileRun(),
  };
  states.set(fileRun, state);
  return state;
}

/** A script with no test file has only its working directory to go by. */
function contextOf({ contexts }: FileState, root: string = process.cwd()): Context {
  const context = contexts.get(root) ?? processContext({ folder: root }, warn, startFolder);
  contexts.set(root, context);
  return context;
}

function failureText(files: Files, { outcome, root, refused }: CheckResponse): string {
  if (!isFailure(outcome)) return '';
  if (refused) return logLine(outcome.reason!);
  return failureMessage(outcome, {
    project: projectFlag(files, root),
    brief: runFolder !== undefined,
    locate: (path) => files.display(resolve(root, path)),
  });
}

function picturePaths({ outcome, root }: CheckResponse): CheckReply['pictures'] {
  if (!kindOfOutcome(outcome).picture) return {};
  return Object.fromEntries(Object.entries(outcome.pending ?? {}).map(([label, path]) => [label, resolve(root, path)]));
}

export function localChecker(host: Caller, asked: CheckRequest, attachments: Attachments): MaybePromise<CheckReply> {
  const state = stateOf(host);
  const place = state.places?.placeOf(asked);
  if (place?.warning) warnOnce(place.warning);
  const request: CheckRequest = { ...asked, update: place?.update ?? asked.update };
  const context = contextOf(state, place?.root);
  return andThen(check(context, { ...attachments, request, fileRun: state.fileRun }), (response) => {
    const { masksAdded = [], outcome } = response;
    if (place?.hint?.status === outcome.status) outcome.hints = [place.hint.text, ...outcome.hints];
    const lines = maskLines(masksAdded, ({ mask, to }) => `render-loop: added the mask ${mask} to ${to}`);
    if (lines.length > 0) console.log(logLines(lines));
    // A runner holds every outcome until its run ends, and a suite may have thousands.
    const posted = outcome.suite !== undefined && outcome.pending ? causesOnly(outcome) : outcome;
    return {
      ...response,
      outcome: posted,
      message: failureText(context.files, response),
      pictures: picturePaths(response),
    };
  });
}
