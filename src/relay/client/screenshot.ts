import type { Params } from '../protocol.js';
import { drawElement } from './draw-element.js';
import type { ClientOptions } from './options.js';
import { copyPixels, assertNotBlank } from './pixels.js';
import { nextFrame, select } from './readiness.js';

const FROM_APP = 'the result of capture()';

function isCanvas(value: unknown): value is HTMLCanvasElement | OffscreenCanvas {
  return (
    value instanceof HTMLCanvasElement || (typeof OffscreenCanvas === 'function' && value instanceof OffscreenCanvas)
  );
}

async function fromCanvas(canvas: HTMLCanvasElement | OffscreenCanvas, what: string): Promise<string> {
  const copy = copyPixels(canvas);
  assertNotBlank(copy, what);
  return copy.canvas.toDataURL('image/png');
}

async function fromDataUrl(dataUrl: string): Promise<string> {
  let bitmap: ImageBitmap;
  try {
    const bytes = Uint8Array.from(atob(dataUrl.slice(dataUrl.indexOf(',') + 1)), (letter) => letter.charCodeAt(0));
    bitmap = await createImageBitmap(new Blob([bytes]));
  } catch {
    throw new Error(`capture() returned "${dataUrl.slice(0, 40)}", which is no image. Return a PNG, WebP or JPEG.`);
  }
  assertNotBlank(copyPixels(bitmap), FROM_APP);
  return dataUrl;
}

function dataUrlOf(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

async function fromApp(captured: unknown): Promise<string> {
  // A canvas is read without waiting for a frame, which would clear a WebGL scene that capture() has just drawn.
  if (isCanvas(captured)) return fromCanvas(captured, FROM_APP);
  if (captured instanceof Element) return (await drawElement(captured, FROM_APP)).toDataURL('image/png');
  if (captured instanceof Blob) return fromDataUrl(await dataUrlOf(captured));
  if (typeof captured === 'string') return fromDataUrl(captured);
  const kind = captured === null ? 'null' : `a value of type ${typeof captured}`;
  throw new Error(`capture() returned ${kind}. Return a canvas, an element, a Blob or a data URL.`);
}

/** The picture for a request, as a data URL. It throws rather than return a blank one. */
export async function takeScreenshot(params: Params, options: ClientOptions): Promise<string> {
  const captured = await options.capture?.(params);
  if (captured !== undefined) return fromApp(captured);

  const selector = params.selector ?? options.selector;
  const element = selector === undefined ? document.documentElement : select(selector);
  if (!element) {
    throw new Error(`"${selector}" matches nothing in ${location.href}. Check it, or set "waitFor" if it comes late.`);
  }
  const what = selector === undefined ? location.href : `"${selector}" in ${location.href}`;
  if (!isCanvas(element)) return (await drawElement(element, what)).toDataURL('image/png');
  await nextFrame();
  return fromCanvas(element, what);
}
