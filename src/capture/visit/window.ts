import * as v from 'valibot';
import type { Schema } from '../../base/validate.js';

export interface Viewport {
  width: number;
  height: number;
}

/** How a page is opened in a browser. */
export interface WindowSettings {
  viewport?: Viewport;
  /** A selector that must match before the page counts as rendered. */
  waitFor?: string;
}

/** Playwright's own, so that a suite and a Playwright test see the same page. */
export const DEFAULT_VIEWPORT: Viewport = { width: 1280, height: 720 };

const SIZE = /^\s*(\d+)\s*[x×]\s*(\d+)\s*$/i;
const SIDE = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(10_000));

function sidesOf(value: unknown): unknown {
  const match = typeof value === 'string' ? SIZE.exec(value) : null;
  return match ? { width: Number(match[1]), height: Number(match[2]) } : value;
}

/** `"1280x720"` or `{ width, height }` */
export const VIEWPORT: Schema<Viewport> = v.message(
  v.pipe(v.unknown(), v.transform(sidesOf), v.object({ width: SIDE, height: SIDE })),
  'a width and a height of 1 to 10000 pixels, such as "1280x720"',
);

export function viewportText({ width, height }: Viewport): string {
  return `${width}x${height}`;
}

export function sameViewport(a: Viewport, b: Viewport): boolean {
  return a.width === b.width && a.height === b.height;
}
