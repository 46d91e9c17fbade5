/** One frame of a screenshot in Vitest's browser mode, where the page under test is an iframe. */
import { usageError } from '../../base/errors.js';
import { type PngPart, joinPngs } from '../../image/png-parts.js';
import { finishTiles, nextFrame, showTile, startTiles, tileStayed } from '../in-page/screenshot/steps.js';
import type { AttachedTarget } from './attach.js';

export async function captureTestFrame(
  { page, frame, helpers }: AttachedTarget,
  fullPage: boolean,
  driverOptions: object,
): Promise<Uint8Array> {
  try {
    const { parts, scale, ...size } = await helpers.evaluate(startTiles, fullPage);
    if (size.width === 0 || size.height === 0) {
      throw usageError(
        'The element takes up no room, so it has no screenshot. If its content is hidden or positioned elsewhere, pass that content or the page.',
      );
    }
    const taken: PngPart[] = [];
    // The browser takes a frame to find that nothing is under the mouse now.
    if (parts.length > 1) await frame.evaluate(nextFrame);
    while (taken.length < parts.length) {
      const tile = await helpers.evaluate(showTile, parts[taken.length]);
      if (!tile) {
        throw usageError(
          'A part of the element lies where no scrolling reaches, so its screenshot would be cut off. Enlarge the viewport with page.viewport(), or pass the page.',
        );
      }
      const bytes = await page.screenshot({ ...driverOptions, fullPage: true, clip: tile.clip });
      if (await helpers.evaluate(tileStayed)) taken.push({ bytes, x: tile.x, y: tile.y });
    }
    return taken.length === 1 ? taken[0]!.bytes : joinPngs(taken, size, scale);
  } finally {
    await helpers.evaluate(finishTiles);
  }
}
