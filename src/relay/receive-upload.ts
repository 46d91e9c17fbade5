import { messageOf } from '../base/errors.js';
import { Files } from '../system/files.js';
import { type ActiveRequest, type Broker, requestForUpload } from './broker.js';
import { type IncomingRequest, type Reply, errorReply, jsonReply } from './http-messages.js';
import { QUERY } from './protocol.js';
import { saveScreenshot } from './screenshot-store.js';
import type { Settings } from './settings.js';
import { type Upload, readUpload } from './upload.js';

const IMAGE_FOR_HTML =
  'The tab sent an image when asked for its HTML: its client takes screenshots only. ' +
  'Load render-loop/client or the script tag of the relay in the page.';
const HTML_FOR_IMAGE = 'The tab sent HTML where a screenshot was expected. Post JSON with a "dataUrl".';

function deliver(upload: Upload, active: ActiveRequest | null, settings: Settings): Reply {
  const fail = (status: number, error: string): Reply => {
    active?.settle(errorReply(502, error));
    return errorReply(status, error);
  };
  if (upload.kind === 'refused') return fail(upload.status, upload.error);
  // The tab did right to report it, so its own request succeeds.
  if (upload.kind === 'error') return fail(200, upload.error);
  if (upload.kind === 'html') {
    if (active?.kind !== 'html') return fail(400, HTML_FOR_IMAGE);
    active.settle(jsonReply(200, { ok: true, html: upload.html, url: upload.url }));
    return jsonReply(200, { ok: true });
  }
  if (active?.kind === 'html') return fail(400, IMAGE_FOR_HTML);
  try {
    const params = active?.params ?? upload.params;
    const saved = saveScreenshot(upload.image, params, { folder: settings.dir, files: new Files(settings.cwd()) });
    const result = { ok: true, ...saved, url: upload.url };
    const base64 = active?.withBytes ? upload.image.bytes.toString('base64') : undefined;
    active?.settle(jsonReply(200, { ...result, base64 }));
    return jsonReply(200, result);
  } catch (error) {
    active?.settle(errorReply(500, messageOf(error)));
    throw error;
  }
}

/** Handles a tab's POST: stores a picture, and tells the waiting caller the outcome, good or bad. */
export async function receiveUpload(request: IncomingRequest, broker: Broker, settings: Settings): Promise<Reply> {
  const orderId = request.query.get(QUERY.order);
  // The request is chosen before the body is read, so that a slow upload cannot land on one that began meanwhile.
  const active = request.query.has(QUERY.unasked) ? null : requestForUpload(broker, orderId);
  const upload = await readUpload(request);
  const late = active ? broker.active !== active : orderId !== null;
  if (late) return errorReply(410, 'The request for this answer has ended, so nothing was saved. Ask again.');
  return deliver(upload, active, settings);
}
