/** Makes the checks in the process of the test. */
import { dirname, resolve } from 'node:path';
import { processContext } from '../src/api/process-context.js';
import { andThen } from '../src/base/maybe-promise.js';
import { logLine, logLines, shellWord } from '../src/base/safe-text.js';
import { kindOfOutcome } from '../src/check/kinds/all.js';
import { isFailure } from '../src/check/outcome.js';
import type { Context } from '../src/config/context.js';
import { failureMessage } from '../src/format/failure.js';
import { maskLines } from '../src/format/mask-text.js';
import { check } from '../src/operations/check/check.js';
import { FileRun } from '../src/operations/check/file-run.js';
import type { CheckResponse } from '../src/operations/check/request.js';
import { RUN_FOLDER_VARIABLE } from '../src/store/runs/run-channel.js';
import type { AddedMask } from '../src/suite/manifest-masks.js';
import type { Files } from '../src/system/files.js';
import type { CheckReply, Checker, Host } from './core/host.js';

interface FileState {
  context: Context;
  fileRun: FileRun;
}

const states = new WeakMap<object, FileState>();

/** Made anew for each run of a test file, so that watch mode sees an edited config. */
function stateOf({ fileRun, site: { file } }: Host): FileState {
  const warn = (message: string): void => console.warn(logLine(`render-loop: ${message}`));
  const state = states.get(fileRun) ?? {
    context: processContext({ start: file && dirname(file) }, warn),
    fileRun: new FileRun(),
  };
  states.set(fileRun, state);
  return state;
}

function failureText(files: Files, host: Host, { outcome, root, refused }: CheckResponse): string {
  if (!isFailure(outcome)) return '';
  if (refused) return logLine(outcome.reason!);
  const { file } = host.site;
  return failureMessage(outcome, {
    updateCommand: host.updateCommand(file ? shellWord(files.display(file)) : ''),
    brief: process.env[RUN_FOLDER_VARIABLE] !== undefined,
    locate: (path) => files.display(resolve(root, path)),
  });
}

function picturePaths({ outcome, root }: CheckResponse): CheckReply['pictures'] {
  if (!kindOfOutcome(outcome).picture) return {};
  return Object.fromEntries(Object.entries(outcome.pending ?? {}).map(([label, path]) => [label, resolve(root, path)]));
}

export const localChecker: Checker = (host, request, attachments) => {
  const { context, fileRun } = stateOf(host);
  return andThen(check(context, { ...attachments, request, fileRun }), (response) => {
    const { masksAdded = [], outcome } = response;
    const title = (found: AddedMask): string =>
      `render-loop: added the mask ${found.mask} to ${found.case === undefined ? outcome.suite : outcome.name}`;
    if (masksAdded.length > 0) console.log(logLines(maskLines(masksAdded, title)));
    return { ...response, message: failureText(context.files, host, response), pictures: picturePaths(response) };
  });
};
