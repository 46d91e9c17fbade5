/** Has the plugin make the checks, in Node. */
import { attempt, isRenderLoopError } from '../../src/base/errors.js';
import type { CheckRequest } from '../../src/operations/check/request.js';
import type { Checker } from '../core/host.js';
import type { CheckMessage } from './protocol.js';
import { nodeCommands, sleep } from './vitest-api.js';
import { plainData, release, toWire } from './wire.js';

const NO_POLLING =
  'cannot be used with expect.element or expect.poll, which try again until the page fits. ' +
  'Wait for the page, then write: await expect(locator).';

/** Drawn at load, since a test may seed or mock the generator. */
const FRAME_ID = crypto.getRandomValues(new Uint32Array(2)).join('-');
const fileRuns = new WeakMap<object, string>();
let count = 0;

const newId = (): string => `${FRAME_ID}-${count++}`;

function messageOf(fileRun: object, given: CheckRequest, handles: unknown[]): CheckMessage {
  if (!fileRuns.has(fileRun)) fileRuns.set(fileRun, newId());
  const ids = { id: newId(), fileRun: fileRuns.get(fileRun)! };
  const request = plainData(given);
  const refused = (refusal: string): CheckMessage => ({ ...ids, request: { ...request, refusal }, values: [] });
  if (request.modifier === 'poll') {
    request.modifier = undefined;
    return refused(`${request.matcher} ${NO_POLLING}${request.matcher}(…)`);
  }
  if (request.refusal) return refused(request.refusal);
  const values = attempt(() => handles.map(toWire));
  return isRenderLoopError(values) ? refused(values.message) : { ...ids, request, values };
}

export const remoteChecker: Checker = async (host, request, { handles, signal }) => {
  const { renderLoopCheck, renderLoopAbort } = nodeCommands();
  const message = messageOf(host.fileRun, request, handles);
  let isUnderWay = false;
  signal.onAbort(() => void (isUnderWay && renderLoopAbort(message.id)));
  try {
    // A test that does not wait for the check ends first.
    await sleep(1);
    if (signal.aborted) throw signal.reason;
    isUnderWay = true;
    return await renderLoopCheck(message);
  } finally {
    release(message.values);
  }
};
