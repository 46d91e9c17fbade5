import { resolve } from 'node:path';
import { imageDifference } from '../../check/screenshot.js';
import { imageLines } from '../../check/image-text.js';
import { type ImageOptions, inspectImages } from '../../image/compare-images.js';
import { displayPath, readRequired, writeOutput } from '../../system/files.js';
import { type Answer, type Invocation, type LinesAnswer, usage } from '../invocation/invocation.js';

export interface ImageFile {
  path: string;
  bytes: Uint8Array;
}

export function imageOptionsOf(cli: Invocation): ImageOptions {
  const { screenshot, rules } = cli.project;
  const local = cli.text('local-threshold') === 'off' ? false : cli.number('local-threshold', { max: 1 });
  return {
    threshold: cli.number('threshold', { max: 1 }) ?? screenshot.threshold,
    localThreshold: local ?? screenshot.localThreshold,
    ignore: screenshot.ignore,
    maxPixels: rules.limits?.maxPixels,
  };
}

export async function imagesAnswer(
  cli: Invocation,
  [before, after]: [ImageFile, ImageFile],
  diff: string | undefined,
): Promise<LinesAnswer> {
  if (diff && [before, after].some(({ path }) => resolve(path) === resolve(diff)))
    throw usage('--diff would overwrite one of the two images. Name another file.');
  const labels = { before: displayPath(before.path), after: displayPath(after.path) };
  const { comparison, diffPicture } = await inspectImages(before.bytes, after.bytes, imageOptionsOf(cli), labels);
  if (diff) writeOutput(diff, await diffPicture());
  const text = [
    comparison.pass ? 'The images match.' : 'The images differ.',
    ...imageLines(imageDifference(comparison)),
    ...(diff ? [`Diff: ${displayPath(diff)}`] : []),
  ];
  return { json: { ...comparison, diff: diff ? displayPath(diff) : null }, text, failed: !comparison.pass };
}

export function run(cli: Invocation): Promise<Answer> {
  if (cli.arguments.length !== 2)
    throw usage('compare-images needs two files: render-loop compare-images before.png after.png');
  const [before, after] = cli.arguments.map((path) => ({ path, bytes: readRequired(path) }));
  return imagesAnswer(cli, [before!, after!], cli.text('diff'));
}
