import { messageOf } from '../base/errors.js';
import { type Broker, type Waiting, addresseeOf } from './broker.js';
import { type Exchange, type Reply, failure, jsonReply } from './exchange.js';
import { type PostedAnswer, readPostedAnswer } from './posted-answer.js';
import { QUERY } from './protocol.js';
import { saveScreenshot } from './screenshot-store.js';

const IMAGE_FOR_HTML =
  'The tab sent an image when asked for its HTML: its client takes screenshots only. ' +
  'Load render-loop/client or the script tag of the relay in the page.';
const HTML_UNASKED = 'The tab sent HTML where a screenshot was expected. Post JSON with a "dataUrl".';

function deliver(answer: PostedAnswer, waiting: Waiting | null, folder: string): Reply {
  const fail = (status: number, error: string): Reply => {
    waiting?.settle(failure(502, error));
    return failure(status, error);
  };
  if (answer.kind === 'refused') return fail(answer.status, answer.error);
  // The tab did right to report it, so its own request succeeds.
  if (answer.kind === 'error') return fail(200, answer.error);
  if (answer.kind === 'html') {
    if (waiting?.kind !== 'html') return fail(400, HTML_UNASKED);
    waiting.settle(jsonReply(200, { ok: true, html: answer.html, url: answer.url }));
    return jsonReply(200, { ok: true });
  }
  if (waiting?.kind === 'html') return fail(400, IMAGE_FOR_HTML);
  try {
    const saved = saveScreenshot(folder, answer.picture, waiting?.params ?? answer.params);
    const result = { ok: true, ...saved, url: answer.url };
    const base64 = waiting?.withBytes ? answer.picture.bytes.toString('base64') : undefined;
    waiting?.settle(jsonReply(200, { ...result, base64 }));
    return jsonReply(200, result);
  } catch (error) {
    waiting?.settle(failure(500, messageOf(error)));
    throw error;
  }
}

/** Handles a tab's POST: stores a picture, and tells the waiting caller the outcome, good or bad. */
export async function receiveAnswer(request: Exchange, broker: Broker, folder: string): Promise<Reply> {
  const orderId = request.query.get(QUERY.order);
  // Chosen before the upload, so that a slow one cannot land on a request that began meanwhile.
  const waiting = request.query.has(QUERY.unasked) ? null : addresseeOf(broker, orderId);
  const answer = await readPostedAnswer(request);
  const late = waiting ? broker.waiting !== waiting : orderId !== null;
  if (late) return failure(410, 'The request for this answer has ended, so nothing was saved. Ask again.');
  return deliver(answer, waiting, folder);
}
