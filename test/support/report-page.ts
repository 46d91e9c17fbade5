import { chromium } from 'playwright-core';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, expect } from 'vitest';
import { launchOptions } from '../../.tools/chromium.mjs';

/** Opens pages in one Chromium. Each page lists its `requests`, and the `errors` of its console. */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch(launchOptions());
  });
  afterAll(() => browser?.close());
  return async (url) => {
    const page = await browser.newPage({ permissions: ['clipboard-read', 'clipboard-write'] });
    const seen = { requests: [], errors: [] };
    page.on('request', (request) => seen.requests.push(request.url()));
    page.on('pageerror', (error) => seen.errors.push(error.message));
    page.on('console', (message) => seen.errors.push(message.text()));
    await page.goto(url);
    await page.waitForSelector('main');
    return Object.assign(page, seen);
  };
}

export const eventually = (read) => expect.poll(read, { timeout: 20_000 });

export const goldenRow = (page, name) =>
  page.locator('details').filter({ has: page.locator('summary code').getByText(name, { exact: true }) });

export const shownGoldens = (page) => page.locator('details:visible > summary > code').allTextContents();

/** A screenshot of 1280×5545 with lines of dashes. `mark` is the row of a blue box, and `banner` that of 60 new rows. */
export function tallShot({ mark, banner, footer = 0 } = {}) {
  const width = 1280;
  const rows = Array.from({ length: 5545 }, (_, y) => {
    const row = Buffer.alloc(width * 4, 255);
    for (let x = 40; y % 30 < 12 && x < 1200; x += 40) {
      if (Math.sin(x * 1.7 + y * x * 0.013) > 0.3) row.fill(Buffer.from([60, 60, 60, 255]), x * 4, (x + 30) * 4);
    }
    if (y >= mark && y < mark + 14) row.fill(Buffer.from([0, 0, 255, 255]), 1000 * 4, 1060 * 4);
    return row;
  });
  const gold = (height) =>
    Array.from({ length: height }, () => Buffer.alloc(width * 4, Buffer.from([250, 200, 0, 255])));
  if (banner !== undefined) rows.splice(banner, 0, ...gold(60));
  rows.push(...gold(footer));
  return PNG.sync.write({ width, height: rows.length, data: Buffer.concat(rows) }, { filterType: 2 });
}

/** For each picture that shows, its scale, and whether a point of it can be seen. `at` gives the point by the alt text. */
export function picturesAt(row, at) {
  return row.locator('img:visible').evaluateAll(
    (images, points) =>
      images.map((image) => {
        const { left, top, width } = image.getBoundingClientRect();
        const box = image.closest('.scroller').getBoundingClientRect();
        const scale = width / image.naturalWidth;
        const [x, y] = (points[image.alt] ?? points).map((length, axis) => [left, top][axis] + length * scale);
        const inView = x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
        return { alt: image.alt, scale: Number(scale.toFixed(2)), inView };
      }),
    at,
  );
}
