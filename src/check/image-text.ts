import type { ImageDifference } from './outcome.js';
import type { Box } from '../image/compare-images.js';
import { count } from '../base/safe-text.js';

const MAX_REGIONS = 5;

export function scoreText(score: number): string {
  return score === 0 ? '0' : score < 0.0001 ? score.toExponential(1) : score.toFixed(4);
}

export function regionText({ x, y, width, height }: Box): string {
  return `${width}×${height} at ${x},${y}`;
}

/** Both scores, the limits that tripped, and where the images differ. */
export function imageLines({ rmse, localRmse, exceeded, regions, elements, sizes }: ImageDifference): string[] {
  const lines = sizes[0] === sizes[1] ? [] : [`Size: ${sizes[0]} → ${sizes[1]}`];
  lines.push(`RMSE ${scoreText(rmse)} over the whole image, ${scoreText(localRmse)} in the worst 8×8 window`);
  for (const { limit, score, allowed } of exceeded)
    lines.push(`Over the limit: ${scoreText(score)} > ${limit} ${allowed}`);
  regions
    .slice(0, MAX_REGIONS)
    .forEach((region, index) =>
      lines.push(`Region ${regionText(region)}${elements[index] ? `: ${elements[index]}` : ''}`),
    );
  if (regions.length > MAX_REGIONS) lines.push(`… and ${count(regions.length - MAX_REGIONS, 'more region')}`);
  return lines;
}
