import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { imageLines } from '../../src/check/kinds/image-text.js';
import { imageDifference } from '../../src/check/kinds/screenshot.js';
import { compareImages } from '../../src/image/compare-images.js';

const fixture = (name) => readFileSync(new URL(`../../fixtures/images-faint/${name}`, import.meta.url));
const SIZE = 120;
const PROPERTY = { seed: 13, numRuns: Number(process.env.PROPERTY_RUNS ?? 60) };
const inside = (box, x, y) => x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;

/** A grey image, with `shift(x, y)` levels added to one channel. */
function grey(shift = () => 0, channel = 1) {
  const image = new PNG({ width: SIZE, height: SIZE });
  for (let at = 0; at < SIZE * SIZE; at++) {
    image.data.set([128, 128, 128, channel === 3 ? 128 : 255], at * 4);
    image.data[at * 4 + channel] += shift(at % SIZE, Math.floor(at / SIZE));
  }
  return PNG.sync.write(image);
}

describe('real screenshots', () => {
  test.each(JSON.parse(fixture('pairs.json')))('$change', async ({ before, after, pass }) => {
    const result = await compareImages(fixture(before), fixture(after));
    expect(result.exceeded.map(({ limit }) => limit)).toEqual(pass ? [] : ['faintThreshold']);
    expect([result.pass, result.regions.length > 0]).toEqual([pass, !pass]);
  });

  const divider = ['a', 'b'].map((side) => fixture(`divider-gray-100-goes.${side}.png`));

  test.each([
    [{ localThreshold: 0.02 }, true],
    [{ localThreshold: false }, true],
    [{ threshold: 0.05 }, false],
  ])('with %j, a divider that goes passes: %s', async (options, pass) => {
    expect((await compareImages(...divider, options)).pass).toBe(pass);
  });

  test('an ignored divider passes', async () => {
    const { regions } = await compareImages(...divider);
    expect((await compareImages(...divider, { ignore: regions })).pass).toBe(true);
  });

  test('the failure says how to turn the limit off', async () => {
    expect(imageLines(imageDifference(await compareImages(...divider)))[1]).toBe(
      'A faint line or area changed: 0.0314 > 0.01. Setting localThreshold turns this limit off.',
    );
  });
});

test('a line of 40 pixels or a square of 15 fails at 3 levels, anywhere and in any channel', async () => {
  const place = fc.integer({ min: 0, max: SIZE - 40 });
  const shape = fc.constantFrom([40, 1], [1, 40], [15, 15]);
  await fc.assert(
    fc.asyncProperty(place, place, shape, fc.constantFrom(-3, 3), fc.nat(3), async (x, y, size, levels, channel) => {
      const box = { x, y, width: size[0], height: size[1] };
      const after = grey((...pixel) => (inside(box, ...pixel) ? levels : 0), channel);
      const { pass, regions } = await compareImages(grey(undefined, channel), after);
      expect([pass, regions]).toEqual([false, [box]]);
    }),
    PROPERTY,
  );
});

test.each([
  ['a dashed line', (x, y) => (y === 30 && x % 6 < 3 ? -10 : 0), false],
  ['a whole image rounded the other way', () => 2, true],
  ['dithering', (x, y) => ((x + y) % 2 ? 4 : -4), true],
  ['the stem of a letter', (x, y) => (x === 30 && y > 7 && y < 26 ? 4 : 0), true],
  ['a few strong pixels in a row', (x, y) => (y === 30 && x % 9 === 0 ? 38 : 0), true],
])('%s', async (_, shift, pass) => {
  expect((await compareImages(grey(), grey(shift))).pass).toBe(pass);
});

test('scattered noise of up to 4 levels passes', async () => {
  const pixel = fc.tuple(fc.nat(SIZE * SIZE - 1), fc.integer({ min: -4, max: 4 }));
  await fc.assert(
    fc.asyncProperty(fc.array(pixel, { minLength: 300, maxLength: 600 }), async (pixels) => {
      const noise = new Map(pixels);
      const after = grey((x, y) => noise.get(y * SIZE + x) ?? 0);
      expect((await compareImages(grey(), after)).pass).toBe(true);
    }),
    PROPERTY,
  );
});
