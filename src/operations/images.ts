import { join } from 'node:path';
import { usageError } from '../base/errors.js';
import type { Context } from '../config/context.js';
import { SCREENSHOT_FOLDER } from '../config/project.js';
import { inspectImages } from '../image/compare-images.js';
import type { ImageComparison } from '../image/comparison.js';
import type { ImageOptions } from '../image/image-options.js';
import { type TabRequest, tabScreenshot } from '../relay/request.js';
import type { Files } from '../system/files.js';

export interface ImageFile {
  path: string;
  bytes: Uint8Array;
}

export interface ImageSettings extends Pick<ImageOptions, 'threshold' | 'localThreshold'> {
  /** Where to write the diff picture. */
  diff?: string;
}

export interface ImagesResult {
  comparison: ImageComparison;
  /** Where the diff picture is. */
  diff?: string;
}

export interface ScreenshotInput extends ImageSettings {
  tab: TabRequest;
  /** An image to compare the screenshot with. */
  against?: string;
}

function readImage(files: Files, given: string): ImageFile {
  const path = files.resolve(given);
  return { path, bytes: files.readRequired(path) };
}

async function comparePair(
  { files, project }: Context,
  [before, after]: [ImageFile, ImageFile],
  settings: ImageSettings,
): Promise<ImagesResult> {
  const diff = settings.diff && files.resolve(settings.diff);
  if (diff === before.path || diff === after.path) {
    throw usageError('--diff would overwrite one of the two images. Name another file.');
  }
  const options = {
    threshold: settings.threshold ?? project.screenshot.threshold,
    localThreshold: settings.localThreshold ?? project.screenshot.localThreshold,
    ignore: project.screenshot.ignore,
    maxPixels: project.rules.limits?.maxPixels,
  };
  const labels = { before: files.display(before.path), after: files.display(after.path) };
  const { comparison, diffPicture } = await inspectImages(before.bytes, after.bytes, options, labels);
  if (diff) files.writeOutput(diff, await diffPicture());
  return { comparison, diff };
}

export function compareImageFiles(
  context: Context,
  input: ImageSettings & { before: string; after: string },
): Promise<ImagesResult> {
  return comparePair(context, [readImage(context.files, input.before), readImage(context.files, input.after)], input);
}

/** Takes a screenshot in the open browser tab. */
export async function screenshot(
  context: Context,
  input: ScreenshotInput,
): Promise<{ path: string; latest: string; compared?: ImagesResult }> {
  const folder = join(context.project.root, SCREENSHOT_FOLDER);
  // Read first: it may be the `latest` file, which the capture replaces.
  const before = input.against === undefined ? undefined : readImage(context.files, input.against);
  const { path, latest, bytes } = await tabScreenshot(context, input.tab);
  if (!before) return { path, latest };
  if (!input.diff) context.files.makeIgnoredFolder(folder);
  const diff = input.diff ?? join(folder, 'diff.png');
  return { path, latest, compared: await comparePair(context, [before, { path, bytes }], { ...input, diff }) };
}
