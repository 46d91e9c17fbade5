import { readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import { crc32 } from 'node:zlib';
import fc from 'fast-check';
import { PNG } from 'pngjs';
import sharp from 'sharp';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { compareImages, inspectImages } from '../../src/image/compare-images.js';
import { imageBytes, imageFormat } from '../../src/image/image-bytes.js';
import { loadSharp } from '../../src/image/load-sharp.js';
import { validateImage } from '../../src/image/validate-image.js';

vi.mock('../../src/image/load-sharp.js', { spy: true });
afterEach(() => void vi.mocked(loadSharp).mockReset());
const removeSharp = () => vi.mocked(loadSharp).mockReturnValue({ error: { code: 'MODULE_NOT_FOUND' } });

const fixture = (name) => readFileSync(new URL(`../../fixtures/images/${name}`, import.meta.url));
const base = fixture('base.png');
const card = () => sharp(base).extract({ left: 40, top: 470, width: 61, height: 53 });
const flat = (background) => sharp({ create: { width: 20, height: 20, channels: 4, background } }).png();
const SMALL = {
  png: await card().toBuffer(),
  webp: await card().webp().toBuffer(),
  jpeg: await card().jpeg().toBuffer(),
};
const LABELS = { before: 'a.png', after: 'b.png' };

/** A whole PNG whose header states another size. */
function claiming(png, width, height) {
  const copy = Buffer.from(png);
  copy.writeUInt32BE(width, 16);
  copy.writeUInt32BE(height, 20);
  copy.writeUInt32BE(crc32(copy.subarray(12, 29)), 29);
  return copy;
}

describe('inputs', () => {
  const { png } = SMALL;
  test.each([
    ['bytes of another realm', runInNewContext('Uint8Array.from(png)', { png })],
    ['an ArrayBuffer of another realm', runInNewContext('Uint8Array.from(png).buffer', { png })],
    ['a view into a larger buffer', Buffer.concat([Buffer.alloc(3), png, Buffer.alloc(3)]).subarray(3, -3)],
    ['a data URL', `data:image/png;base64,${png.toString('base64')}`],
    ['a percent-encoded data URL', `data:image/png,${png.toString('hex').replace(/../g, '%$&')}`],
  ])('%s', (_, input) => expect(png.equals(imageBytes(input))).toBe(true));

  test.each([
    ['shot.png', 'got the string "shot.png". Pass the bytes of a PNG, WebP or JPEG file, or a data URL. For a path,'],
    [undefined, 'got a value of type undefined.'],
    [Promise.resolve(png), 'got a value of type promise. Await it first.'],
    ['data:image/png;base64,<html>', 'the data URL is malformed.'],
  ])('%s is refused', (input, why) => expect(() => imageBytes(input, 'it')).toThrow(`Cannot read it: ${why}`));

  test('the format comes from the bytes', () => {
    expect([...Object.values(SMALL), Buffer.from('GIF89a')].map(imageFormat)).toEqual(['png', 'webp', 'jpeg', null]);
  });
});

describe('kinds of PNG', () => {
  const KINDS = {
    grey: (image) => image.toColourspace('b-w').png(),
    'grey with alpha': (image) => image.ensureAlpha(0.5).toColourspace('b-w').png(),
    palette: (image) => image.png({ palette: true, effort: 1 }),
    '2-bit palette with alpha': (image) => image.ensureAlpha(0.5).png({ colours: 4, effort: 1 }),
    interlaced: (image) => image.png({ progressive: true }),
    '16-bit': (image) => image.toColourspace('rgb16').png(),
    'with a colour profile': (image) => image.withIccProfile('p3').png(),
  };

  test.each(Object.entries(KINDS))('%s gives the same pixels with and without sharp', async (_, encode) => {
    const kind = await encode(sharp(base)).toBuffer();
    const plain = PNG.sync.write(PNG.sync.read(kind), { filterType: 0 });
    const small = await encode(card()).toBuffer();
    expect((await compareImages(small, PNG.sync.write(PNG.sync.read(small)))).localRmse).toBeLessThan(0.5 / 255);
    const withSharp = await compareImages(plain, kind);
    expect(withSharp.localRmse).toBeLessThan(0.5 / 255);
    removeSharp();
    expect(await compareImages(plain, kind)).toEqual(withSharp);
  });

  test('16 bits are compared in full', async () => {
    const deep = (value) => {
      const data = Buffer.from(Uint16Array.of(value, value, value).buffer);
      return PNG.sync.write(
        { width: 1, height: 1, data },
        { bitDepth: 16, colorType: 2, inputHasAlpha: false, inputColorType: 2 },
      );
    };
    expect((await compareImages(deep(1000), deep(1010))).rmse).toBeCloseTo(10 / 65535, 10);
  });
});

describe('lossy and lossless', () => {
  test('a lossless WebP gets the strict limit', async () => {
    const webp = (name) => sharp(fixture(name)).webp({ lossless: true, effort: 0 }).toBuffer();
    expect(await compareImages(base, await webp('base.png'))).toMatchObject({ pass: true, rmse: 0 });
    const { exceeded } = await compareImages(base, await webp('border.png'));
    expect(exceeded).toMatchObject([{ limit: 'localThreshold', allowed: 0.02 }]);
  });

  test.each([false, true])('a JPEG passes on noise and fails on a digit (progressive: %s)', async (progressive) => {
    const jpeg = (name) => sharp(fixture(name)).jpeg({ quality: 92, progressive }).toBuffer();
    expect((await compareImages(base, await jpeg('base.png'))).pass).toBe(true);
    expect((await compareImages(base, await jpeg('digit.png'))).pass).toBe(false);
  });
});

describe('without sharp', () => {
  test('WebP says what to install, unless equal bytes make decoding needless', async () => {
    removeSharp();
    await expect(compareImages(SMALL.png, SMALL.webp)).rejects.toThrow(
      'Cannot read the after image: WebP needs the package sharp, which is not installed. ' +
        'Run `npm install --save-dev sharp`, or use PNG.',
    );
    expect((await compareImages(SMALL.webp, Buffer.from(SMALL.webp))).pass).toBe(true);
  });
});

describe('bad files are errors, even on both sides', async () => {
  const frames = await Promise.all(['red', 'blue'].map((colour) => flat(colour).toBuffer()));
  const animated = await sharp(frames, { join: { animated: true } })
    .webp()
    .toBuffer();
  test.each([
    [Buffer.alloc(0), 'it is empty. Restore the file, or take the screenshot again.'],
    [Buffer.from('<html>'), 'it is not a PNG, WebP or JPEG (it starts with the bytes 3c 68 74 6d 6c 3e). Use one of'],
    [
      Buffer.from('version https://git-lfs.github.com/spec/v1\n'),
      'it is a Git LFS pointer, not the image. Run `git lfs',
    ],
    [base.subarray(0, 9000), 'the PNG is cut short after 9000 bytes. Restore the file, or take the screenshot again.'],
    [Buffer.from(base).fill(7, 900, 910), 'the PNG is damaged (wrong checksum at byte'],
    [Buffer.from(base.toString('latin1').replace('\r\n', '\n'), 'latin1'), 'the PNG was altered as if it were text.'],
    [claiming(base, 0, 5), 'the PNG is damaged (its size is 0×5).'],
    [
      claiming(base, 10_001, 10_000),
      'it is 10001×10000, over the limit of 100,000,000 pixels. Shoot a part of the page,',
    ],
    [claiming(base, 2_000_000, 1), 'it is 2000000×1, over the limit of 1,000,000 pixels a side.'],
    [animated, 'it is animated, and only one frame would be compared. Use a still image.'],
  ])('%#', async (bytes, why) => {
    await expect(inspectImages(bytes, bytes, {}, LABELS)).rejects.toThrow(`Cannot read a.png: ${why}`);
  });

  test.each(Object.entries(SMALL))('%s cut at any byte', async (_, bytes) => {
    for (let length = 0; length < bytes.length; length++) {
      const cut = bytes.subarray(0, length);
      await expect(compareImages(cut, cut)).rejects.toMatchObject({ code: 'BAD_IMAGE' });
    }
  });

  test.each(Object.entries(SMALL))('%s over maxPixels', async (_, bytes) => {
    await expect(compareImages(bytes, bytes, { maxPixels: 61 * 53 - 1 })).rejects.toMatchObject({ code: 'TOO_LARGE' });
    expect((await compareImages(bytes, bytes, { maxPixels: 61 * 53 })).afterSize).toEqual({ width: 61, height: 53 });
  });

  test('a PNG with fewer rows than it states, under either decoder', async () => {
    for (const short of [claiming(SMALL.png, 61, 54), claiming(base, 1280, 721)]) {
      await expect(validateImage(short, { label: 'a.png' })).rejects.toThrow('Cannot read a.png: the PNG is damaged');
    }
  });

  test('a changed byte gives a verdict or an error of ours', async () => {
    const files = fc.constantFrom(...Object.values(SMALL));
    const property = fc.asyncProperty(files, fc.nat(400), fc.nat(255), async (bytes, at, value) => {
      const changed = Buffer.from(bytes);
      changed[at] = value;
      const outcome = await compareImages(bytes, changed, { maxPixels: 1e5 }).catch((error) => error);
      expect(outcome.name ?? typeof outcome.pass).toMatch(/^(RenderLoopError|boolean)$/);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

test('blank means one flat colour or fully transparent', async () => {
  const unseen = PNG.sync.write({ width: 2, height: 1, data: Buffer.of(1, 2, 3, 0, 9, 9, 9, 0) });
  const alphaOnly = PNG.sync.write({ width: 2, height: 1, data: Buffer.of(0, 0, 0, 0, 0, 0, 0, 255) });
  const images = [await flat('teal').toBuffer(), await flat('white').jpeg().toBuffer(), unseen, alphaOnly, base];
  const results = await Promise.all(images.map((bytes) => validateImage(bytes)));
  expect(results.map(({ blank }) => blank)).toEqual([true, true, true, false, false]);
});
