import fc from 'fast-check';
import { PNG } from 'pngjs';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { inspectImages } from '../../src/image/compare-images.ts';
import { spotsIn } from '../../src/image/spots.ts';

const WIDTH = 320;
const WHITE = [255, 255, 255];

/** A row of pixels from a function of x. */
const row = (colourAt) => Buffer.from(Array.from({ length: WIDTH }, (_, x) => [...colourAt(x), 255]).flat());
const flat = (height, colour) => Array.from({ length: height }, () => row(() => colour));

/** Twenty rows: margins, and twelve rows of dashes that depend on the seed as the pixels of a text line do. */
function line(seed) {
  const ink = (x, y) => x >= 80 && Math.sin(seed * 91.7 + y * 12.9 + (x >> 3) * (seed + y + 3.3)) > 0.4;
  const text = Array.from({ length: 12 }, (_, y) => row((x) => (ink(x, y) ? [30, 30, 30] : WHITE)));
  return [...flat(4, WHITE), ...text, ...flat(4, WHITE)];
}
const lines = (from, to) => Array.from({ length: to - from }, (_, index) => line(from + index)).flat();
const BANNER = flat(37, [250, 200, 0]);
const png = (rows) => PNG.sync.write({ width: WIDTH, height: rows.length, data: Buffer.concat(rows) });

function painted(rows, { x, y, width, height }, colour = [0, 0, 255, 255]) {
  return rows.map((pixels, at) =>
    at >= y && at < y + height ? Buffer.from(pixels).fill(Buffer.from(colour), x * 4, (x + width) * 4) : pixels,
  );
}

async function diff(before, after, options) {
  const [old, now] = [before, after].map((side) => (Array.isArray(side) ? png(side) : side));
  const { comparison, diffPicture } = await inspectImages(old, now, options);
  const picture = await diffPicture();
  const { data, height } = PNG.sync.read(picture);
  let red = 0;
  for (let at = 0; at < data.length; at += 4) if (data.readUInt32BE(at) === 0xff0000ff) red++;
  return { comparison, height, red, spots: spotsIn(picture) };
}

test('an inserted banner reddens nothing, and the verdict stays strict', async () => {
  const { comparison, red, spots } = await diff(lines(0, 20), [...lines(0, 2), ...BANNER, ...lines(2, 20)]);
  expect([comparison.pass, comparison.rmse > 0.1, red]).toEqual([false, true, 0]);
  expect(spots).toEqual([{ kind: 'added', x: 0, y: 40, width: WIDTH, height: 37, beforeY: 40, afterY: 40 }]);
});

test('a change below the banner is found, with its row in each image', async () => {
  const after = painted([...BANNER, ...lines(0, 20)], { x: 10, y: 300, width: 6, height: 5 });
  const { red, spots } = await diff(lines(0, 20), after);
  expect(red).toBe(30);
  expect(spots[1]).toEqual({ kind: 'changed', x: 10, y: 300, width: 6, height: 5, beforeY: 263, afterY: 300 });
});

test('removed rows are drawn where they stood', async () => {
  const { red, spots, height } = await diff([...lines(0, 5), ...BANNER, ...lines(5, 20)], lines(0, 20));
  expect([red, height, spots]).toMatchObject([0, 437, [{ kind: 'removed', y: 100, height: 37 }]]);
});

test('in a viewport, the banner pushes rows out at the bottom', async () => {
  const { red, spots } = await diff(lines(0, 20), [...BANNER, ...lines(0, 20)].slice(0, 400));
  expect([red, spots.map(({ kind, height }) => `${kind} ${height}`)]).toEqual([0, ['added 37', 'removed 37']]);
});

test('a sidebar that stays beside the moving rows is no change', async () => {
  const withSidebar = (rows) =>
    [60, 110, 160, 210].reduce((all, y) => painted(all, { x: 5, y, width: y / 5, height: 10 }), rows);
  const page = [...lines(0, 20), ...flat(30, [40, 40, 40])];
  const besideSidebar = painted(BANNER, { x: 0, y: 0, width: 80, height: 37 }, [...WHITE, 255]);
  const { red, spots } = await diff(withSidebar(page), withSidebar([...besideSidebar, ...page]));
  expect([red, spots.map(({ kind }) => kind)]).toEqual([0, ['added']]);
});

test('a block of another colour is a change, and no shift', async () => {
  const page = (colour) => [...lines(0, 5), ...flat(150, colour), ...lines(5, 10)];
  const { red, spots } = await diff(page([0, 90, 0]), page([90, 0, 0]));
  expect([red, spots.map(({ kind }) => kind)]).toEqual([150 * WIDTH, ['changed']]);
});

test('what is ignored stays unmarked below a shift', async () => {
  const box = { x: 10, y: 300, width: 6, height: 5 };
  const after = painted([...lines(0, 2), ...lines(4, 20)], box);
  expect((await diff(lines(0, 20), after, { ignore: [box] })).red).toBe(0);
});

test('lossy images are lined up too', async () => {
  const webp = (rows) => sharp(png(rows)).webp({ quality: 92 }).toBuffer();
  const { spots, red } = await diff(await webp(lines(0, 20)), await webp([...BANNER, ...lines(0, 20)]));
  expect(spots[0]).toMatchObject({ kind: 'added', height: 37 });
  expect(red).toBeLessThan(3 * WIDTH);
});

test('no shift hides a changed pixel: it is red, or in rows that are marked as added', async () => {
  const before = lines(0, 12);
  const cases = fc.record({ at: fc.nat(240), gap: fc.integer({ min: -60, max: 37 }), x: fc.nat(319), y: fc.nat(179) });
  await fc.assert(
    fc.asyncProperty(cases, async ({ at, gap, x, y }) => {
      const shifted = before.toSpliced(at, Math.max(0, -gap), ...BANNER.slice(0, Math.max(0, gap)));
      const { spots } = await diff(before, painted(shifted, { x, y, width: 1, height: 1 }), { localThreshold: 0 });
      const holdsIt = (spot) =>
        spot.kind !== 'removed' &&
        x >= spot.x &&
        x < spot.x + spot.width &&
        y >= spot.afterY &&
        y < spot.afterY + spot.height;
      expect(spots.some(holdsIt)).toBe(true);
    }),
    { seed: 14, numRuns: Number(process.env.PROPERTY_RUNS ?? 30) },
  );
});
