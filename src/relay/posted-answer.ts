import { imageFormat } from '../image/image-bytes.js';
import { readCapped } from '../base/read-capped.js';
import type { Exchange } from './exchange.js';
import type { Params } from './protocol.js';

const MAX_BODY_MIB = 64;
const MAX_BODY_BYTES = MAX_BODY_MIB * 1024 ** 2;

export interface Picture {
  bytes: Buffer;
  format: 'png' | 'webp' | 'jpeg';
}

/** A tab's POST after checking. An `error` is the tab's own report; `refused` is ours about what it sent. */
export type PostedAnswer =
  | { kind: 'screenshot'; picture: Picture; url?: string; params: Params }
  | { kind: 'html'; html: string; url: string }
  | { kind: 'error'; error: string }
  | { kind: 'refused'; status: number; error: string };

function refused(status: number, error: string): PostedAnswer {
  return { kind: 'refused', status, error };
}

async function bodyWithinLimit(request: Exchange): Promise<string | null> {
  if (Number(request.header('content-length')) > MAX_BODY_BYTES) return null;
  return (await readCapped(request.body(), MAX_BODY_BYTES))?.toString() ?? null;
}

function fieldsOf(body: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(body)) as Record<string, unknown>;
  } catch {
    return {};
  }
}

function pictureOf(dataUrl: unknown): Picture | null {
  if (typeof dataUrl !== 'string') return null;
  const prefix = /^data:image\/[\w.+-]+;base64,/i.exec(dataUrl)?.[0];
  if (prefix === undefined) return null;
  const bytes = Buffer.from(dataUrl.slice(prefix.length), 'base64');
  const format = imageFormat(bytes);
  return format && { bytes, format };
}

function paramsOf(value: unknown): Params {
  const entries = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  return Object.fromEntries(entries.filter((entry): entry is [string, string] => typeof entry[1] === 'string'));
}

export async function readPostedAnswer(request: Exchange): Promise<PostedAnswer> {
  const body = await bodyWithinLimit(request);
  if (body === null) {
    return refused(413, `The tab posted more than ${MAX_BODY_MIB} MiB. Capture a smaller part of the page.`);
  }
  const { dataUrl, html, error, url, params } = fieldsOf(body);
  if (error) return { kind: 'error', error: typeof error === 'string' ? error : JSON.stringify(error) };
  if (typeof html === 'string' && typeof url === 'string') return { kind: 'html', html, url };
  if (dataUrl === undefined) {
    return refused(400, 'The tab posted no answer. Post JSON with a "dataUrl", or with an "error" that says why not.');
  }
  const picture = pictureOf(dataUrl);
  if (picture === null) {
    return refused(415, 'The tab posted a "dataUrl" that is not a PNG, WebP or JPEG image. Post canvas.toDataURL().');
  }
  return { kind: 'screenshot', picture, url: typeof url === 'string' ? url : undefined, params: paramsOf(params) };
}
