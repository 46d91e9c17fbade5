import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { compareImages, inspectImages } from '../../src/image/compare-images.js';

const fixture = (name) => readFileSync(new URL(`../../fixtures/images/${name}`, import.meta.url));
const WHITE = [255, 255, 255, 255];
const BLACK = [0, 0, 0, 255];
const inside = (box, x, y) => x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;

function png(width, height, pixelAt = () => WHITE) {
  const image = new PNG({ width, height });
  for (let at = 0; at < width * height; at++) image.data.set(pixelAt(at % width, Math.floor(at / width)), at * 4);
  return PNG.sync.write(image);
}
const marked = (width, height, boxes, colour = BLACK) =>
  png(width, height, (x, y) => (boxes.some((box) => inside(box, x, y)) ? colour : WHITE));

describe('real screenshots', () => {
  test.each(JSON.parse(fixture('pairs.json')))('$change', async ({ before, after, pass, imageMagickRmse }) => {
    const result = await compareImages(fixture(before), fixture(after));
    expect(result.pass).toBe(pass);
    expect(Math.abs(result.rmse - imageMagickRmse)).toBeLessThan(1e-5);
    expect(result.regions.length > 0).toBe(!pass);
    expect(JSON.parse(JSON.stringify(result))).toEqual(result);
  });

  test.each(['digit.png', 'digit-q92.webp'])('the digit in %s is the only region', async (name) => {
    const { regions, exceeded } = await compareImages(fixture('base.png'), fixture(name));
    expect(regions).toHaveLength(1);
    expect(inside(regions[0], 84, 483) && regions[0].width <= 32 && regions[0].height <= 32).toBe(true);
    expect(exceeded.map(({ limit }) => limit)).not.toContain('threshold');
  });

  test.each([false, 0.9])('localThreshold %s replaces every local limit', async (localThreshold) => {
    for (const name of ['digit.png', 'digit-q92.webp']) {
      expect((await compareImages(fixture('base.png'), fixture(name), { localThreshold })).pass).toBe(true);
    }
  });

  test('lossy noise over the whole limit still gets a region', async () => {
    const result = await compareImages(fixture('base.png'), fixture('same-q92.webp'), { threshold: 0.001 });
    expect(result.exceeded).toEqual([{ limit: 'threshold', score: result.rmse, allowed: 0.001 }]);
    expect(result.regions).not.toEqual([]);
  });
});

describe('scores', () => {
  test.each([
    ['black against white', BLACK, WHITE, 1],
    ['white turning transparent', WHITE, [255, 255, 255, 0], 1],
    ['black turning transparent', BLACK, [0, 0, 0, 0], 1],
    ['a fifth less alpha', BLACK, [0, 0, 0, 204], 0.2],
    ['a colour under alpha 0', [9, 9, 9, 0], [200, 0, 0, 0], 0],
  ])('%s', async (_, before, after, score) => {
    const { rmse, localRmse } = await compareImages(...[before, after].map((colour) => png(9, 9, () => colour)));
    expect([rmse, localRmse]).toEqual([expect.closeTo(score, 8), expect.closeTo(score, 8)]);
  });

  const side = fc.integer({ min: 1, max: 40 });
  const place = fc.nat(39);
  const box = fc.record({ x: place, y: place, width: fc.integer({ min: 1, max: 12 }), height: side });
  const patch = fc.record({ box, colour: fc.tuple(fc.nat(255), fc.nat(255), fc.nat(255), fc.constant(255)) });

  test('equal their definitions, and the regions hold every changed pixel', async () => {
    const [patches, boxes] = [fc.array(patch, { maxLength: 4 }), fc.array(box, { maxLength: 2 })];
    const property = fc.asyncProperty(side, side, patches, boxes, async (width, height, patches, ignore) => {
      const colourAt = (x, y) => patches.find(({ box }) => inside(box, x, y))?.colour ?? WHITE;
      const compared = Array.from({ length: width * height }, (_, at) => [at % width, Math.floor(at / width)])
        .filter(([x, y]) => !ignore.some((box) => inside(box, x, y)))
        .map(([x, y]) => ({ x, y, error: colourAt(x, y).reduce((sum, value) => sum + (1 - value / 255) ** 2, 0) / 3 }));
      fc.pre(compared.length > 0);
      const rmseOf = (pixels) => Math.sqrt(pixels.reduce((sum, { error }) => sum + error, 0) / (pixels.length || 1));
      let worst = 0;
      for (let y = 0; y <= Math.max(0, height - 8); y++) {
        for (let x = 0; x <= Math.max(0, width - 8); x++) {
          const window = { x, y, width: 8, height: 8 };
          worst = Math.max(worst, rmseOf(compared.filter((pixel) => inside(window, pixel.x, pixel.y))));
        }
      }

      const result = await compareImages(png(width, height), png(width, height, colourAt), { ignore, threshold: 0 });
      expect(result.rmse).toBeCloseTo(rmseOf(compared), 10);
      expect(result.localRmse).toBeCloseTo(worst, 10);
      expect(result.pass).toBe(worst === 0);
      const missed = compared.filter(
        ({ x, y, error }) => error > 0 && !result.regions.some((box) => inside(box, x, y)),
      );
      expect(missed).toEqual([]);
    });
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });

  test('ignored pixels do not dilute a change in the rest', async () => {
    const after = marked(100, 100, [{ x: 99, y: 0, width: 1, height: 100 }], [247, 247, 247, 255]);
    const result = await compareImages(png(100, 100), after, { ignore: [{ x: -5, y: 0, width: 103.5, height: 200 }] });
    expect(result.exceeded.map(({ score }) => score)).toEqual([expect.closeTo(8 / 255), expect.closeTo(8 / 255)]);
  });
});

describe('regions', () => {
  test('near changes merge, and the worst region comes first', async () => {
    const speck = { x: 3, y: 3, width: 2, height: 2 };
    const words = [50, 66].map((x) => ({ x, y: 61, width: 10, height: 9 }));
    const { regions } = await compareImages(png(100, 100), marked(100, 100, [speck, ...words]));
    expect(regions).toEqual([{ x: 50, y: 61, width: 26, height: 9 }, speck]);
  });

  test('are capped, and counted', async () => {
    const dots = png(400, 400, (x, y) => (x % 40 === 0 && y % 40 === 0 ? BLACK : WHITE));
    const { regions, regionCount } = await compareImages(png(400, 400), dots);
    expect([regions.length, regionCount]).toEqual([20, 100]);
  });

  test('different sizes fail under any limits, and what is not shared is a region', async () => {
    expect(await compareImages(png(30, 20), png(20, 25), { threshold: 1, localThreshold: false })).toMatchObject({
      pass: false,
      sizeChanged: true,
      beforeSize: { width: 30, height: 20 },
      afterSize: { width: 20, height: 25 },
      regions: [
        { x: 20, y: 0, width: 10, height: 20 },
        { x: 0, y: 20, width: 20, height: 5 },
      ],
    });
  });
});

describe('the diff picture', () => {
  async function picture(...args) {
    const { width, height, data } = PNG.sync.read(await (await inspectImages(...args)).diffPicture());
    return { width, height, at: (x, y) => data.toString('hex', (y * width + x) * 4, (y * width + x) * 4 + 3) };
  }

  test('marks even a faint change, outlines it, and tints what is ignored', async () => {
    const ignore = [{ x: 0, y: 0, width: 5, height: 5 }];
    const after = marked(40, 140, [{ x: 20, y: 20, width: 8, height: 100 }, ...ignore], [248, 248, 248, 255]);
    const { at } = await picture(png(40, 140), after, { ignore });
    expect([at(20, 20), at(27, 119), at(15, 50), at(2, 2), at(38, 2)]).toEqual([
      'ff0000',
      'ff0000',
      '0050ff',
      'd7f0dc',
      'ffffff',
    ]);
  });

  test('leaves codec noise unmarked', async () => {
    const { at } = await picture(fixture('base.png'), fixture('digit-q92.webp'));
    const redIn = (y) => Array.from({ length: 1280 }, (_, x) => at(x, y)).includes('ff0000');
    const [price, button] = [483, 528];
    expect([redIn(price), redIn(button)]).toEqual([true, false]);
  });

  test('holds both of two different sizes', async () => {
    const { width, height, at } = await picture(png(60, 30), marked(30, 60, [{ x: 2, y: 3, width: 1, height: 1 }]));
    expect([width, height]).toEqual([60, 60]);
    expect([at(2, 3), at(45, 10), at(10, 45), at(50, 50)]).toEqual(['ff0000', 'ffdca0', 'ffdca0', '5a5a5a']);
  });

  test('stays within the pixel limit', async () => {
    expect(await picture(png(90, 1), png(1, 90), { maxPixels: 100 })).toMatchObject({ width: 1, height: 90 });
  });
});

describe('options that could pass anything are refused', () => {
  const halves = [0, 5].map((x) => ({ x, y: 0, width: 5, height: 10 }));
  const bad = (problem) => `Bad image options: ${problem}`;
  test.each([
    [{ threshold: NaN }, bad('"threshold" must be a number from 0 to 1.')],
    [{ threshold: 5 }, bad('"threshold" must be a number from 0 to 1.')],
    [{ threshold: '0.1' }, bad('"threshold" must be a number from 0 to 1.')],
    [{ localThreshold: -1 }, bad('"localThreshold" must be a number from 0 to 1, or false.')],
    [{ localThreshold: true }, bad('"localThreshold" must be a number from 0 to 1, or false.')],
    [{ maxPixels: NaN }, bad('"maxPixels" must be a number of pixels, at least 1.')],
    [{ ignore: '.ad' }, bad('"ignore" must be a list of rectangles.')],
    [{ ignore: [null] }, bad('"ignore[0]" must be a rectangle, { x, y, width, height }.')],
    [{ ignore: [{ x: 0, y: 0, width: 2 }] }, bad('it has no "ignore[0].height". Add one.')],
    [{ ignore: [{ x: 0, y: 0, width: 0, height: 2 }] }, bad('"ignore[0].width" must be a number of pixels above 0.')],
    [
      { ignore: halves },
      '`ignore` covers all of the before image (10×10), so nothing would be compared. Make it smaller.',
    ],
    [0.1, bad('it must be an object.')],
  ])('%o', async (options, message) => {
    await expect(compareImages(png(10, 10), png(10, 10), options)).rejects.toMatchObject({ code: 'USAGE', message });
  });

  test('null leaves a limit at its default, and does not turn it off', async () => {
    const [before, after] = ['base.png', 'digit.png'].map((name) => readFileSync(`fixtures/images/${name}`));
    const unset = { threshold: null, localThreshold: null, ignore: null, maxPixels: null };
    expect(await compareImages(before, after, unset)).toMatchObject({
      pass: false,
      threshold: 0.01,
      exceeded: [{ limit: 'localThreshold', allowed: 0.02 }],
    });
  });
});
