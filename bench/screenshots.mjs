// The screenshot rows of the benchmark: one changed digit in real Chromium screenshots, from files to the verdict.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compare as odiff } from 'odiff-bin';
import pixelmatch from 'pixelmatch';
import { chromium } from 'playwright-core';
import { PNG } from 'pngjs';
import { launchOptions } from '../.tools/chromium.mjs';
import { compareImages, inspectImages } from '../dist/esm/index.js';
import { catalog } from './screenshot-page.mjs';

const SIZES = [
  { width: 1920, height: 1080 },
  { width: 1280, height: 10_000 },
];

async function shootPair(browser, viewport, folder) {
  const [before, after, diff] = ['before', 'after', 'diff'].map((name) =>
    join(folder, `${viewport.height}-${name}.png`),
  );
  const page = await browser.newPage({ viewport });
  await page.setContent(catalog(160));
  await page.screenshot({ path: before });
  await page.$eval('b', (price) => (price.textContent = '$1296.00'));
  await page.screenshot({ path: after });
  await page.close();
  return { before, after, diff };
}

function rowsFor({ width, height }, { before, after, diff }) {
  const read = () => [readFileSync(before), readFileSync(after)];
  const work = `Screenshot, one digit changed, ${width}×${height}`;
  return [
    {
      work,
      beside: 'pngjs + pixelmatch',
      limit: 0.3,
      ours: async () => assert.equal((await compareImages(...read())).pass, false),
      async theirs() {
        const [a, b] = read().map((bytes) => PNG.sync.read(bytes));
        assert.notEqual(pixelmatch(a.data, b.data, null, width, height), 0);
      },
    },
    {
      work: `${work}, with the diff picture written`,
      beside: 'odiff-bin',
      limit: 0.8,
      async ours() {
        const { comparison, diffPicture } = await inspectImages(...read());
        assert.equal(comparison.pass, false);
        writeFileSync(diff, await diffPicture());
      },
      theirs: async () => assert.equal((await odiff(before, after, diff)).reason, 'pixel-diff'),
    },
  ];
}

/** Takes the screenshots and returns the rows to time. `limit` is the highest ratio of `ours` to `theirs`. */
export async function screenshotRows() {
  const folder = mkdtempSync(join(tmpdir(), 'render-loop-bench-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  const browser = await chromium.launch(launchOptions());
  try {
    const rows = [];
    for (const size of SIZES) rows.push(...rowsFor(size, await shootPair(browser, size, folder)));
    return rows;
  } finally {
    await browser.close();
  }
}
