/** A size in image pixels. */
export interface Size {
  width: number;
  height: number;
}

/** A rectangle in image pixels, from the top left corner. */
export interface Box extends Size {
  x: number;
  y: number;
}

/** One byte for each pixel, row by row. */
export interface Plane extends Size {
  data: Uint8Array;
}

/** A size as messages show it: `1280×720`. */
export function showSize({ width, height }: Size): string {
  return `${width}×${height}`;
}

export function createPlane({ width, height }: Size): Plane {
  return { width, height, data: new Uint8Array(width * height) };
}

/** Sets the part of a box that lies on a plane. A partly covered pixel counts. */
export function fillBox({ data, width, height }: Plane, box: Box, value: number): void {
  const left = Math.max(0, Math.floor(box.x));
  const right = Math.min(width, Math.ceil(box.x + box.width));
  const bottom = Math.min(height, Math.ceil(box.y + box.height));
  if (left >= right) return;
  for (let y = Math.max(0, Math.floor(box.y)); y < bottom; y++) data.fill(value, y * width + left, y * width + right);
}

/** One byte per pixel, 1 where a box covers it. It is null without boxes, so the usual case allocates nothing. */
export function boxMask(boxes: Box[], size: Size): Uint8Array | null {
  if (boxes.length === 0) return null;
  const mask = createPlane(size);
  for (const box of boxes) fillBox(mask, box, 1);
  return mask.data;
}

/** What only one of two images covers: a strip at the right, a strip at the bottom, or both. */
export function unsharedStrips(a: Size, b: Size): Box[] {
  const [narrow, wide] = a.width < b.width ? [a, b] : [b, a];
  const [short, tall] = a.height < b.height ? [a, b] : [b, a];
  return [
    { x: narrow.width, y: 0, width: wide.width - narrow.width, height: wide.height },
    { x: 0, y: short.height, width: tall.width, height: tall.height - short.height },
  ].filter((strip) => strip.width > 0 && strip.height > 0);
}
