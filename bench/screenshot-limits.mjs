// What the default image limits let through and what they catch, on real pages in each encoding.
// Usage: node bench/screenshot-limits.mjs FOLDER_OF_HTML_PAGES [HOW_MANY]
import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import sharp from 'sharp';
import { launchOptions } from '../.tools/chromium.mjs';
import { compareImages } from '../dist/esm/index.js';

const [folder, wanted = '16'] = process.argv.slice(2);
if (!folder) throw new Error('Usage: node bench/screenshot-limits.mjs FOLDER_OF_HTML_PAGES [HOW_MANY]');

const ENCODINGS = [['png'], ...['webp', 'jpeg'].flatMap((format) => [95, 92, 80].map((quality) => [format, quality]))];

/** Runs in the page: raises a digit by one, in the last text in view that has any. The first is often a menu. */
function changeDigit() {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const all = [];
  while (texts.nextNode()) all.push(texts.currentNode);
  for (const text of all.reverse()) {
    const at = text.data.search(/\d/);
    if (at < 0) continue;
    const range = new Range();
    range.setStart(text, at);
    range.setEnd(text, at + 1);
    const { x, y, width, bottom } = range.getBoundingClientRect();
    if (width === 0 || bottom > innerHeight || document.elementFromPoint(x + 2, y + 5) !== text.parentElement) continue;
    text.replaceData(at, 1, String((Number(text.data[at]) + 1) % 10));
    return true;
  }
  return false;
}

async function shootPages() {
  const all = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.html'));
  const step = Math.ceil(all.length / Number(wanted));
  const browser = await chromium.launch(launchOptions());
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, offline: true });
  const pages = [];
  for (const name of all.sort((a, b) => (a < b ? -1 : 1)).filter((_, index) => index % step === 0)) {
    const shoot = () => page.goto(pathToFileURL(resolve(folder, name)).href).then(() => page.screenshot());
    const [first, second] = [await shoot(), await shoot()];
    if (await page.evaluate(changeDigit)) pages.push({ first, second, changed: await page.screenshot() });
  }
  await browser.close();
  return pages;
}

const pages = await shootPages();
const table = {};
for (const [format, quality] of ENCODINGS) {
  const encode = (png) => (quality ? sharp(png).toFormat(format, { quality }).toBuffer() : png);
  const rows = [];
  for (const { first, second, changed } of pages) {
    const [golden, same, digit] = await Promise.all([first, second, changed].map(encode));
    rows.push({
      noise: await compareImages(first, same),
      mixed: await compareImages(first, digit),
      again: await compareImages(golden, same),
      digit: await compareImages(golden, digit),
    });
  }
  const count = (holds) => `${rows.filter(holds).length}/${rows.length}`;
  const scores = (pair, score) => rows.map((row) => Number(row[pair][score].toFixed(3)));
  table[`${format} ${quality ?? ''}`] = {
    'alike: same passes': count((row) => row.again.pass),
    'alike: digit fails': count((row) => !row.digit.pass),
    'lowest digit localRmse': Math.min(...scores('digit', 'localRmse')),
    'PNG: same passes': count((row) => row.noise.pass),
    'PNG: same within local limits': count((row) => row.noise.exceeded.every(({ limit }) => limit === 'threshold')),
    'PNG: digit over local limits': count((row) => row.mixed.exceeded.some(({ limit }) => limit !== 'threshold')),
    'highest noise rmse': Math.max(...scores('noise', 'rmse')),
    'highest noise localRmse': Math.max(...scores('noise', 'localRmse')),
  };
}
console.table(table);
