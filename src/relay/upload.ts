// Reads what a tab posts.
import * as v from 'valibot';
import { readCapped } from '../base/read-capped.js';
import { isRecord, parseJson } from '../base/validate.js';
import { type ImageFormat, imageFormat } from '../image/image-bytes.js';
import type { IncomingRequest } from './http-messages.js';
import type { Params } from './protocol.js';

const MAX_BODY_MIB = 64;
const MAX_BODY_BYTES = MAX_BODY_MIB * 1024 ** 2;
const DATA_URL_PREFIX = /^data:image\/[\w.+-]+;base64,/i;

export interface UploadedImage {
  bytes: Buffer;
  format: ImageFormat;
}

/** A tab's POST after checking. An `error` is the tab's own report, and `refused` is ours about what it sent. */
export type Upload =
  | { kind: 'screenshot'; image: UploadedImage; url?: string; params: Params }
  | { kind: 'html'; html: string; url: string }
  | { kind: 'error'; error: string }
  | { kind: 'refused'; status: number; error: string };

const TEXT_OR_NOTHING = v.fallback(v.optional(v.string()), undefined);

/** Not `v.record`, which drops names such as "constructor". */
const PARAMS = v.pipe(
  v.custom<Record<string, unknown>>(isRecord),
  v.transform((params): Params => {
    const entries = Object.entries(params);
    return Object.fromEntries(entries.filter((entry): entry is [string, string] => v.is(v.string(), entry[1])));
  }),
);

/** Apps write their own clients, so a detail of the wrong type is dropped and does not cost the picture. */
const BODY = v.object({
  error: v.optional(v.unknown()),
  dataUrl: v.optional(v.unknown()),
  html: TEXT_OR_NOTHING,
  url: TEXT_OR_NOTHING,
  params: v.fallback(v.optional(PARAMS), undefined),
});

const IMAGE_DATA_URL = v.pipe(v.string(), v.regex(DATA_URL_PREFIX));

function refused(status: number, error: string): Upload {
  return { kind: 'refused', status, error };
}

/** Null when the body is over the limit. */
async function readBody(request: IncomingRequest): Promise<string | null> {
  if (Number(request.header('content-length')) > MAX_BODY_BYTES) return null;
  const bytes = await readCapped(request.body(), MAX_BODY_BYTES);
  return bytes ? bytes.toString() : null;
}

function decodeImage(dataUrl: unknown): UploadedImage | null {
  if (!v.is(IMAGE_DATA_URL, dataUrl)) return null;
  const bytes = Buffer.from(dataUrl.slice(dataUrl.indexOf(',') + 1), 'base64');
  const format = imageFormat(bytes);
  return format ? { bytes, format } : null;
}

export async function readUpload(request: IncomingRequest): Promise<Upload> {
  const body = await readBody(request);
  if (body === null) {
    return refused(413, `The tab posted more than ${MAX_BODY_MIB} MiB. Capture a smaller part of the page.`);
  }
  const { dataUrl, html, error, url, params = {} } = parseJson(BODY, body) ?? {};
  if (error) return { kind: 'error', error: typeof error === 'string' ? error : JSON.stringify(error) };
  if (html !== undefined && url !== undefined) return { kind: 'html', html, url };
  if (dataUrl === undefined) {
    return refused(400, 'The tab posted no answer. Post JSON with a "dataUrl", or with an "error" that says why not.');
  }
  const image = decodeImage(dataUrl);
  if (image === null) {
    return refused(415, 'The tab posted a "dataUrl" that is not a PNG, WebP or JPEG image. Post canvas.toDataURL().');
  }
  return { kind: 'screenshot', image, url, params };
}
