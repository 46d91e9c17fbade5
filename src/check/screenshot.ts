import { RenderLoopError, isRenderLoopError } from '../base/errors.js';
import { type Box, type ImageComparison, type ImageOptions, inspectImages } from '../image/compare-images.js';
import { imageFormat } from '../image/image-bytes.js';
import { validateImage } from '../image/validate-image.js';
import { baseName } from './names.js';
import { type ImageDifference, type Outcome, plainOutcome } from './outcome.js';
import { type Received, type Target, settle } from './policy.js';

export interface Picture {
  bytes: Uint8Array;
  /** Such as `chromium-linux`, for a live page: fonts are drawn differently on each. */
  platform?: string;
  /** Whether masks may have covered parts of it. */
  covered?: boolean;
  elementsAt?: (regions: Box[]) => Promise<(string | null)[]>;
}

export interface ScreenshotCheck extends ImageOptions {
  allowBlank?: boolean;
}

const EXTENSIONS = { png: 'png', webp: 'webp', jpeg: 'jpg' };
const RECEIVED = 'the received image';

export function imageDifference(comparison: ImageComparison, elements: (string | null)[] = []): ImageDifference {
  const { rmse, localRmse, exceeded, regions, beforeSize, afterSize } = comparison;
  const sizes: [string, string] = [
    `${beforeSize.width}×${beforeSize.height}`,
    `${afterSize.width}×${afterSize.height}`,
  ];
  return { rmse, localRmse, exceeded, regions, elements, sizes };
}

/** A blank golden would pass every later blank page, and a page that failed to render is blank. */
async function whyBlank({ bytes, covered }: Picture, options: ScreenshotCheck): Promise<string | undefined> {
  const { blank } = await validateImage(bytes, { maxPixels: options.maxPixels, label: RECEIVED, covered });
  if (!blank || options.allowBlank) return undefined;
  const [what, next] = covered ? [' beside its masks', ', narrow the masks'] : ['', ''];
  return `The screenshot is blank (one flat colour${what}), so it is not recorded. Wait for the page to render${next}, or set allowBlank: true.`;
}

function otherPlatforms({ store, name }: Target, file: string): string[] {
  const own = name.slice(name.lastIndexOf('/') + 1);
  const platforms = store.siblings(file).flatMap((sibling) => {
    const platform = baseName(sibling) === own ? sibling.slice(own.length + 1, sibling.lastIndexOf('.')) : '';
    return platform || [];
  });
  return platforms.length > 0
    ? [`Goldens exist for other platforms: ${platforms.join(', ')}. Record one on this platform too.`]
    : [];
}

/** Compares an image with its golden. `proceed` may stop the check just before anything is written. */
export async function checkScreenshot(
  picture: Picture,
  options: ScreenshotCheck,
  target: Target & { proceed(): void },
): Promise<Outcome> {
  const { store, name } = target;
  const { bytes, platform } = picture;
  const stem = platform ? `${name}.${platform}` : name;
  const file = `${stem}.${EXTENSIONS[imageFormat(bytes) ?? 'png']}`;
  const stored = [file, ...Object.values(EXTENSIONS).map((extension) => `${stem}.${extension}`)];
  let before: Buffer | null = null;
  const storedFile = stored.find((candidate) => (before = store.read(candidate))) ?? file;
  const golden = store.locate(storedFile);
  const received: Received = { content: bytes, before, replaces: storedFile === file ? undefined : storedFile };
  let outcome = plainOutcome({ kind: 'screenshot', name: stem, golden }, 'passed');

  if (!before) {
    outcome = { ...outcome, status: 'missing', hints: otherPlatforms(target, file) };
  } else {
    try {
      const { comparison, diffPicture } = await inspectImages(before, bytes, options, {
        before: golden,
        after: RECEIVED,
      });
      if (!comparison.pass) {
        const image = imageDifference(comparison, await picture.elementsAt?.(comparison.regions));
        outcome = { ...outcome, status: 'failed', image };
        if (target.update !== 'all') received.diffPicture = await diffPicture();
      }
    } catch (error) {
      // An update replaces a damaged golden, once the received image proves sound.
      if (target.update !== 'all' || !isRenderLoopError(error) || error.code !== 'BAD_IMAGE') throw error;
      outcome = { ...outcome, status: 'failed' };
    }
  }
  const blank = outcome.status === 'passed' ? undefined : await whyBlank(picture, options);
  if (blank) {
    if (!before || target.update === 'all') throw new RenderLoopError('EMPTY_PAGE', blank);
    outcome.hints = [blank];
    received.blank = true;
  }
  target.proceed();
  const settled = settle(target, file, outcome, received);
  if (settled === 'raced') return checkScreenshot(picture, options, target);
  return settled.status === 'updated' ? { ...settled, golden: store.locate(file) } : settled;
}
