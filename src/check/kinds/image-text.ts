import { count } from '../../base/safe-text.js';
import { type Cause, plainCause } from '../../diff/causes/cause.js';
import type { Box, Size } from '../../image/geometry.js';
import type { ImageDifference } from '../outcome.js';

const MAX_REGIONS = 5;

function scoreText(score: number): string {
  if (score === 0) return '0';
  return score < 0.0001 ? score.toExponential(1) : score.toFixed(4);
}

function sizeText({ width, height }: Size): string {
  return `${width}×${height}`;
}

function regionText(region: Box): string {
  return `${sizeText(region)} at ${region.x},${region.y}`;
}

/** Such as `1280×720 → 1280×800`. Undefined when the size is the same. */
function sizeChangeText({ sizes }: ImageDifference): string | undefined {
  const [before, after] = sizes.map(sizeText);
  return before === after ? undefined : `${before} → ${after}`;
}

/** A difference as JSON reports and stored outcomes hold it. */
export function imageJson(image: ImageDifference): Omit<ImageDifference, 'sizes'> & { sizes: string[] } {
  return { ...image, sizes: image.sizes.map(sizeText) };
}

/** Both scores, the limits that tripped, and where the images differ. */
export function imageLines(image: ImageDifference): string[] {
  const { rmse, localRmse, exceeded, regions, elements } = image;
  const sizeChange = sizeChangeText(image);
  const lines = sizeChange ? [`Size: ${sizeChange}`] : [];
  lines.push(`RMSE ${scoreText(rmse)} over the whole image, ${scoreText(localRmse)} in the worst 8×8 window`);
  for (const { limit, score, allowed } of exceeded) {
    lines.push(
      limit === 'faintThreshold'
        ? `A faint line or area changed: ${scoreText(score)} > ${allowed}. Setting localThreshold turns this limit off.`
        : `Over the limit: ${scoreText(score)} > ${limit} ${allowed}`,
    );
  }
  for (const [index, region] of regions.slice(0, MAX_REGIONS).entries()) {
    lines.push(`Region ${regionText(region)}${elements[index] ? `: ${elements[index]}` : ''}`);
  }
  if (regions.length > MAX_REGIONS) lines.push(`… and ${count(regions.length - MAX_REGIONS, 'more region')}`);
  return lines;
}

export function imageCause(image: ImageDifference): Cause {
  const { sizes, regions, elements, rmse, localRmse } = image;
  const others = regions.length > 1 ? ` and ${count(regions.length - 1, 'more region')}` : '';
  const effect = [
    sizeChangeText(image),
    regions[0] && regionText(regions[0]) + others,
    `local RMSE ${scoreText(localRmse)}`,
  ];
  // The total error does not depend on the size of the page, and tells apart two changes in the same region.
  const totalError = (rmse ** 2 * (sizes[1].width * sizes[1].height)).toPrecision(3);
  return plainCause(`screenshot ${elements[0] ?? ''}`.trim(), effect.filter(Boolean).join(', '), regions, totalError);
}
