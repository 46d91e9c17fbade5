import { imageLines } from '../../check/kinds/image-text.js';
import { imageDifference } from '../../check/kinds/screenshot.js';
import type { ImagesResult } from '../../operations/images.js';
import { Invocation, type LinesOutput } from '../invocation/invocation.js';

export const IMAGE_JSON_KEYS = 'pass, rmse, localRmse, regions, sizeChanged, exceeded, diff';

export function imagesOutput({ context }: Invocation, { comparison, diff }: ImagesResult): LinesOutput {
  const shown = diff ? context.files.display(diff) : null;
  const text = [
    comparison.pass ? 'The images match.' : 'The images differ.',
    ...imageLines(imageDifference(comparison)),
    ...(shown ? [`Diff: ${shown}`] : []),
  ];
  return { json: { ...comparison, diff: shown }, text, failed: !comparison.pass };
}
