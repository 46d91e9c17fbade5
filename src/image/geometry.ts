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

/** A size as messages show it: `1280×720`. */
export function showSize({ width, height }: Size): string {
  return `${width}×${height}`;
}

/** Sets the part of a box that lies on a plane of one byte per pixel. A partly covered pixel counts. */
export function fillBox(plane: Uint8Array, { width, height }: Size, box: Box, value: number): void {
  const left = Math.max(0, Math.floor(box.x));
  const right = Math.min(width, Math.ceil(box.x + box.width));
  const bottom = Math.min(height, Math.ceil(box.y + box.height));
  if (left >= right) return;
  for (let y = Math.max(0, Math.floor(box.y)); y < bottom; y++) plane.fill(value, y * width + left, y * width + right);
}

/** One byte per pixel, 1 where a box covers it. Null without boxes, so the usual case allocates nothing. */
export function boxMask(boxes: Box[], size: Size): Uint8Array | null {
  if (boxes.length === 0) return null;
  const mask = new Uint8Array(size.width * size.height);
  for (const box of boxes) fillBox(mask, size, box, 1);
  return mask;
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
