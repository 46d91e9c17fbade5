import { RenderLoopError, ownError } from '../../base/errors.js';
import { type Box, type ImageComparison, type ImageOptions, inspectImages } from '../../image/compare-images.js';
import { asBuffer, imageFormat } from '../../image/image-bytes.js';
import { validateImage } from '../../image/validate-image.js';
import type { GoldenFile, GoldenKind, Verdict } from '../golden-kind.js';
import type { ImageDifference } from '../outcome.js';
import { type Target, rewritesFailures } from '../policy.js';
import { imageCause, imageLines } from './image-text.js';
import { type Evidence, borrowedCauses, borrowedLines, explainedBy, settleCauses } from './screenshot-causes.js';

/** An image under test. */
export interface Screenshot {
  bytes: Uint8Array;
  options: ImageOptions & { allowBlank?: boolean };
  /** Such as `chromium-linux`, for a live page: fonts are drawn differently on each. */
  platform?: string;
  /** Whether masks may have covered parts of it. */
  covered?: boolean;
  /** The element at each region, and the one under the mouse if a region lies in it. */
  namesAt?: (regions: Box[]) => Promise<{ elements: (string | null)[]; hovered?: string; onText?: boolean }>;
  /** What the other goldens of its page say. It is asked for only on a failure. */
  evidence?: () => Promise<Evidence>;
  /** Such as `the font Inter`. */
  failedToLoad?: string[];
  /** The golden was taken in an earlier way, so an update replaces it even if it matches. */
  outdatesGolden?: boolean;
  /** Why a match proves less than it should. */
  warning?: string;
}

const EXTENSIONS = { png: 'png', webp: 'webp', jpeg: 'jpg' };
const RECEIVED = 'the received image';
const MAX_FAILED_NAMES = 5;

/** The end of a screenshot's file name, with its platform if it has one. */
export const SCREENSHOT_ENDING: RegExp = /(?:\.((?:chromium|firefox|webkit)-[a-z\d]+))?\.(?:png|webp|jpg)$/;

export function imageDifference(comparison: ImageComparison, elements: (string | null)[] = []): ImageDifference {
  const { rmse, localRmse, exceeded, regions, beforeSize, afterSize } = comparison;
  return { rmse, localRmse, exceeded, regions, elements, sizes: [beforeSize, afterSize] };
}

/** A blank golden would pass every later blank page, and a page that failed to render is blank. */
async function whyBlank({ bytes, covered, options }: Screenshot): Promise<string | undefined> {
  const { blank } = await validateImage(bytes, { maxPixels: options.maxPixels, label: RECEIVED, covered });
  if (!blank || options.allowBlank) return undefined;
  const what = covered ? 'one flat colour beside its masks' : 'one flat colour';
  const next = covered ? 'Wait for the page to render, narrow the masks' : 'Wait for the page to render';
  return `The screenshot is blank (${what}), so it is not recorded. ${next}, or set allowBlank: true.`;
}

function otherPlatformHints({ store, name }: Target): string[] {
  const base = name.slice(name.lastIndexOf('/') + 1);
  const platforms = store
    .filesBeside(name)
    .filter((file) => file.replace(SCREENSHOT_ENDING, '') === base)
    .flatMap((file) => SCREENSHOT_ENDING.exec(file)?.[1] ?? []);
  if (platforms.length === 0) return [];
  return [`Goldens exist for other platforms: ${platforms.join(', ')}. Record one on this platform too.`];
}

function failedToLoadText({ failedToLoad = [] }: Screenshot): string[] {
  if (failedToLoad.length === 0) return [];
  const rest = failedToLoad.length - MAX_FAILED_NAMES;
  const names = [...failedToLoad.slice(0, MAX_FAILED_NAMES), ...(rest > 0 ? [`${rest} more`] : [])];
  return [`The page could not load ${names.join(', ')}.`];
}

function hoverHint(hovered: string): string {
  return `The mouse is over ${hovered}, perhaps from a click. If its hover style is the change, call page.mouse.move(0, 0) first.`;
}

async function compareImages(shot: Screenshot, golden: GoldenFile, updating: boolean): Promise<Verdict> {
  try {
    const labels = { before: golden.path, after: RECEIVED };
    const { comparison, diffPicture } = await inspectImages(golden.bytes, shot.bytes, shot.options, labels);
    if (comparison.pass) return { matches: true, outdated: shot.outdatesGolden, warning: shot.warning };
    const { elements, hovered, onText = false } = (await shot.namesAt?.(comparison.regions)) ?? {};
    const image = imageDifference(comparison, elements);
    const hints = [...failedToLoadText(shot), ...(hovered ? [hoverHint(hovered)] : [])];
    // What did not load changes a picture whatever else did.
    const evidence = shot.failedToLoad?.length ? undefined : await shot.evidence?.();
    const { hints: reasons = [], ...causes } = explainedBy(evidence ?? {}, onText);
    return { matches: false, image, ...causes, hints: [...hints, ...reasons], diffPicture: await diffPicture() };
  } catch (error) {
    // An update replaces a damaged golden, once the received image proves sound.
    if (updating && ownError(error).code === 'BAD_IMAGE') return { matches: false };
    throw error;
  }
}

async function compare(shot: Screenshot, golden: GoldenFile | null, target: Target): Promise<Verdict> {
  const updating = rewritesFailures(target.update);
  const verdict = golden
    ? await compareImages(shot, golden, updating)
    : { matches: false, hints: [...failedToLoadText(shot), ...otherPlatformHints(target)] };
  const blank = verdict.matches ? undefined : await whyBlank(shot);
  if (!blank) return verdict;
  if (!golden || updating) throw new RenderLoopError('EMPTY_PAGE', blank);
  return { ...verdict, hints: [...(verdict.hints ?? []), blank], blank: true };
}

/** A picture, compared by RMSE. */
export const SCREENSHOT: GoldenKind<Screenshot> = {
  name: 'screenshot',
  extensions: Object.values(EXTENSIONS),
  isText: false,
  isGolden: (bytes) => imageFormat(bytes) !== null,

  record: ({ bytes, platform }) => ({ content: bytes, extension: EXTENSIONS[imageFormat(bytes) ?? 'png'], platform }),
  warningsFor: (_, shot) => (shot ? failedToLoadText(shot) : []).map((text) => `${text} The golden shows it that way.`),
  compare,
  async compareVersions([before, after], { limits, withPicture }) {
    const options = { threshold: 0, localThreshold: 0, maxPixels: limits?.maxPixels };
    const labels = { before: before.path, after: after.path };
    const { comparison, diffPicture } = await inspectImages(before.bytes, after.bytes, options, labels);
    return {
      image: comparison.pass ? undefined : imageDifference(comparison),
      diffPicture: withPicture ? await diffPicture() : undefined,
    };
  },

  headline: () => 'The screenshot differs from its golden:',
  describe: (outcome, limit) => [...borrowedLines(outcome, limit), ...(outcome.image ? imageLines(outcome.image) : [])],
  causes(outcome) {
    const borrowed = borrowedCauses(outcome);
    return outcome.image && borrowed.length === 0 ? [imageCause(outcome.image)] : borrowed;
  },
  applyCauses: settleCauses,
  picture: (bytes) => `data:image/${imageFormat(bytes)};base64,${asBuffer(bytes).toString('base64')}`,
};
