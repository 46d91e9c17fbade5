import { RenderLoopError } from '../base/errors.js';
import type { ImageComparison, ImageInspection, ImageLabels } from './comparison.js';
import { decode } from './decode.js';
import { faintScore } from './faint.js';
import { type Box, boxMask, showSize, unsharedStrips } from './geometry.js';
import {
  DEFAULT_MAX_PIXELS,
  type ImageOptions,
  type ScoreLimits,
  limitsFor,
  readImageOptions,
} from './image-options.js';
import { type ImageFile, openImage } from './open-image.js';
import { type Raster, sharedPart } from './raster.js';
import { type Scores, score } from './score.js';

/** This is more than anyone reads. The diff picture shows them all. */
const MAX_REGIONS = 20;

type Pair<T> = [before: T, after: T];

function assertNotAllIgnored(file: ImageFile, ignore: Box[]): void {
  const ignored = boxMask(ignore, file);
  if (ignored === null || ignored.includes(0)) return;
  throw new RenderLoopError(
    'USAGE',
    `\`ignore\` covers all of ${file.label} (${showSize(file)}), so nothing would be compared. Make it smaller.`,
  );
}

function verdict([before, after]: Pair<ImageFile>, scores: Scores, limits: ScoreLimits): ImageComparison {
  const sizeChanged = before.width !== after.width || before.height !== after.height;
  const checks: ImageComparison['exceeded'] = [
    { limit: 'threshold', score: scores.rmse, allowed: limits.whole },
    { limit: 'localThreshold', score: scores.localRmse, allowed: limits.local },
    { limit: 'localLumaThreshold', score: scores.localLumaRmse, allowed: limits.localLuma },
  ];
  // Written this way round, a score of NaN exceeds its limit.
  const exceeded = checks.filter((check) => !(check.score <= check.allowed));
  return {
    pass: !sizeChanged && exceeded.length === 0,
    rmse: scores.rmse,
    localRmse: scores.localRmse,
    regions: [],
    regionCount: 0,
    sizeChanged,
    beforeSize: { width: before.width, height: before.height },
    afterSize: { width: after.width, height: after.height },
    threshold: limits.whole,
    exceeded,
  };
}

function compareRasters(files: Pair<ImageFile>, rasters: Pair<Raster>, options: ImageOptions): ImageComparison {
  const lossy = files.some((file) => file.lossy);
  const limits = limitsFor(options, lossy);
  const shared = sharedPart(...rasters);
  const ignored = boxMask(options.ignore ?? [], shared[0]);
  const { scores, grid } = score(shared, ignored, limits);
  const comparison = verdict(files, scores, limits);
  const faint = comparison.pass && limits.faint < Infinity ? faintScore(shared, ignored) : 0;
  if (faint > limits.faint) {
    comparison.pass = false;
    comparison.exceeded.push({ limit: 'faintThreshold', score: faint, allowed: limits.faint });
  }
  if (comparison.pass) return comparison;

  let changed = grid.regions(lossy ? 'over-limit' : 'changed');
  if (changed.length === 0 && comparison.exceeded.length > 0) changed = grid.regions('changed');
  const regions = [...unsharedStrips(...files), ...changed];
  return { ...comparison, regions, regionCount: regions.length };
}

/** The work behind `inspectImages`, apart from it so that importing the package loads none of this. */
export async function inspectPair(
  [before, after]: Pair<unknown>,
  given: ImageOptions,
  labels: ImageLabels,
): Promise<ImageInspection> {
  const options = readImageOptions(given);
  const { ignore = [], maxPixels = DEFAULT_MAX_PIXELS } = options;
  const files: Pair<ImageFile> = [
    openImage(before, labels.before, maxPixels),
    openImage(after, labels.after, maxPixels),
  ];
  for (const file of files) assertNotAllIgnored(file, ignore);
  const lossy = files.some((file) => file.lossy);

  let decoded: Promise<Pair<Raster>> | undefined;
  const rasters = (): Promise<Pair<Raster>> => {
    decoded ??= Promise.all([decode(files[0]), decode(files[1])]);
    return decoded;
  };
  const comparison = files[0].bytes.equals(files[1].bytes)
    ? verdict(files, { rmse: 0, localRmse: 0, localLumaRmse: 0 }, limitsFor(options, lossy))
    : compareRasters(files, await rasters(), options);

  const diffPicture = async (): Promise<Uint8Array> => {
    const [{ drawDiff }, pair] = await Promise.all([import('./diff-picture.js'), rasters()]);
    return drawDiff({ before: pair[0], after: pair[1], regions: comparison.regions, ignore, lossy, maxPixels });
  };
  return { comparison: { ...comparison, regions: comparison.regions.slice(0, MAX_REGIONS) }, diffPicture };
}
