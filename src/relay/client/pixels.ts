import { pageState } from './page-state.js';

type Source = HTMLCanvasElement | OffscreenCanvas | ImageBitmap;

const WEBGL_ADVICE =
  'Create the WebGL context with preserveDrawingBuffer: true, or draw the scene in capture() and return its canvas.';

export function createContext2d(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error(`The browser cannot hold a picture of ${width}x${height}. Capture a smaller part.`);
  return context;
}

/** A copy that stays readable, whatever kind of context drew the source. */
export function copyPixels(source: Source): CanvasRenderingContext2D {
  const { width, height } = source;
  if (width === 0 || height === 0) {
    throw new Error(`The capture is blank: it measures ${width}x${height}. Give it a size.`);
  }
  const context = createContext2d(width, height);
  context.drawImage(source, 0, 0);
  return context;
}

/** The RGBA value that all pixels share, or null when they differ. */
export function uniformColour(context: CanvasRenderingContext2D): number[] | null {
  let data: Uint8ClampedArray;
  try {
    data = context.getImageData(0, 0, context.canvas.width, context.canvas.height).data;
  } catch (error) {
    if ((error as Error).name !== 'SecurityError') throw error;
    throw new Error('A canvas shows an image from another origin, so it cannot be read. Load that image with CORS.');
  }
  const pixels = new Uint32Array(data.buffer);
  return pixels.every((pixel) => pixel === pixels[0]) ? Array.from(data.subarray(0, 4)) : null;
}

/** All transparent, all black or all white is what a failed render leaves. Any other colour was drawn on purpose. */
export function isBlank(context: CanvasRenderingContext2D): boolean {
  const colour = uniformColour(context);
  if (colour === null) return false;
  const [red, green, blue, alpha] = colour;
  const isBlackOrWhite = red === green && green === blue && (red === 0 || red === 255);
  return alpha === 0 || (alpha === 255 && isBlackOrWhite);
}

export function assertNotBlank(context: CanvasRenderingContext2D, what: string): void {
  if (!isBlank(context)) return;
  throw new Error(`The capture is blank: ${what} shows nothing. Check that it was drawn. Is it WebGL? ${WEBGL_ADVICE}`);
}

/** Notes WebGL contexts as they are made. Asking a canvas later would give a context to one that has none yet. */
export function watchWebGl(): void {
  const state = pageState();
  if (state.fleeting) return;
  const unpreserved = new WeakSet<HTMLCanvasElement>();
  state.fleeting = unpreserved;
  const prototype: { getContext: (...args: never[]) => unknown } = HTMLCanvasElement.prototype;
  prototype.getContext = new Proxy(prototype.getContext, {
    apply(getContext, canvas: HTMLCanvasElement, args: unknown[]) {
      const context = Reflect.apply(getContext, canvas, args) as Partial<WebGLRenderingContext> | null;
      if (context?.getContextAttributes?.()?.preserveDrawingBuffer === false) unpreserved.add(canvas);
      return context;
    },
  });
}

/** A canvas that cannot be read would leave a hole in a picture that otherwise looks right. */
export function assertCanvasesReadable(root: Element): void {
  for (const canvas of root.querySelectorAll('canvas')) {
    if (canvas.width * canvas.height === 0 || canvas.getClientRects().length === 0) continue;
    if (isBlank(copyPixels(canvas)) && pageState().fleeting?.has(canvas)) {
      const name = canvas.id ? `canvas #${canvas.id}` : 'canvas';
      throw new Error(`The WebGL ${name} in the page reads as blank. ${WEBGL_ADVICE}`);
    }
  }
}
