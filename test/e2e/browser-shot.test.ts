import { readFileSync, readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { PNG } from 'pngjs';
import puppeteer from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { launchOptions } from '../../.tools/chromium.mjs';
import { compareImages } from '../../src/image/compare-images.js';
import { validateImage } from '../../src/image/validate-image.js';
import { takeScreenshot } from '../../src/capture/browser/screenshot.js';
import { browserMarkup, browserName, isBrowserTarget } from '../../src/capture/browser/target.js';

const STYLE = `
  body { margin: 0; font: 16px sans-serif } .gap { height: 1500px } .card { margin: 20px; padding: 20px; background: #eef }
  @keyframes spin { to { rotate: 360deg } } @keyframes appear { from { opacity: 0 } }
  .spinner { width: 30px; height: 30px; border-top: 5px solid red; animation: spin 1.3s linear infinite }
  .fade { animation: appear 60s } input { caret-color: red !important } .pinned { position: fixed; right: 0; bottom: 0 }
  .scroller { height: 40px; overflow: hidden } .wide { width: 900px } .hidden { visibility: hidden } ::backdrop { background: #0008 }
  .lazy { content-visibility: auto; contain-intrinsic-size: 100px }
  @font-face { font-family: Late; src: url(/late.ttf) } @font-face { font-family: Never; src: url(/never.ttf) }
  .late { font-family: Late, sans-serif } .never { font-family: Never }`;
const CARDS = `<div class="card"><p>Lamp <b class="price">$40</b></p></div><div class="gap"></div>
  <div class="card" id="desk"><p>Desk <b class="price">$1295</b></p></div><div class="gap"></div>`;

function anyFont() {
  const folder = process.platform === 'darwin' ? '/System/Library/Fonts' : '/usr/share/fonts';
  const name = readdirSync(folder, { recursive: true }).find((file) => /Mono.*\.ttf$/.test(file));
  return readFileSync(join(folder, name));
}

const server = createServer((request, response) => {
  const { pathname, searchParams } = new URL(request.url, origin);
  if (pathname === '/style.css') response.setHeader('content-type', 'text/css').end(STYLE);
  else if (pathname === '/late.ttf') setTimeout(() => response.end(anyFont()), 700);
  else if (pathname !== '/never.ttf') {
    response.setHeader('content-security-policy', "default-src 'self'; script-src 'none'");
    response.setHeader('content-type', 'text/html');
    response.end(`<!doctype html><link rel="stylesheet" href="/style.css">${searchParams.get('body')}`);
  }
});
let origin;
const urlOf = (body) => `${origin}/?body=${encodeURIComponent(body)}`;

beforeAll(async () => {
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  origin = `http://127.0.0.1:${server.address().port}`;
});
afterAll(() => {
  server.closeAllConnections();
  server.close();
});

const setText = (page, selector, text) => page.$eval(selector, (node, to) => (node.textContent = to), text);
const same = (a, b) => Buffer.compare(a.bytes, b.bytes) === 0;
const sizeOf = ({ bytes }) => [bytes.readUInt32BE(16), bytes.readUInt32BE(20)];

function coveredPixels({ bytes }) {
  const { data } = PNG.sync.read(bytes);
  return new Uint32Array(new Uint8Array(data).buffer).filter((pixel) => pixel === 0xffff00ff).length;
}

const DRIVERS = {
  Playwright: {
    launch: () => chromium.launch(launchOptions()),
    newPage: (browser, deviceScaleFactor) =>
      browser.newPage({ viewport: { width: 600, height: 400 }, deviceScaleFactor }),
  },
  Puppeteer: {
    launch: () => puppeteer.launch(launchOptions()),
    async newPage(browser, deviceScaleFactor) {
      const page = await browser.newPage();
      await page.setViewport({ width: 600, height: 400, deviceScaleFactor });
      return page;
    },
  },
};

describe.each(Object.entries(DRIVERS))('%s', (_, driver) => {
  let browser;
  let page;
  beforeAll(async () => void (browser = await driver.launch()));
  afterEach(() => page.close().catch(() => {}));
  afterAll(() => browser.close());

  async function open(body, scale = 1) {
    page = await driver.newPage(browser, scale);
    await page.goto(urlOf(body));
  }

  test('pages, locators and handles are targets, and give their markup under a strict CSP', async () => {
    await open('<main><input id="name"></main>');
    await page.type('#name', 'Ada');
    const targets = [page, page.locator('main'), await page.$('main')];
    expect(targets.map(isBrowserTarget)).toEqual([true, true, true]);
    expect([browser, null, '<p>', { body: '' }, new URL(origin)].some(isBrowserTarget)).toBe(false);
    const [whole, ...parts] = await Promise.all(targets.map((target) => browserMarkup(target)));
    const main = '<main><input id="name" value="Ada"></main>';
    expect(whole.body).toContain(`<body>${main}</body>`);
    const part = { body: `<!-- render-loop dom -->${main}`, url: page.url() };
    expect(parts).toEqual([part, part]);
  });

  test('spinners, a caret and a slow fade give the same bytes every time', async () => {
    const svg =
      '<svg><circle r="9" cy="9"><animate attributeName="cx" to="200" dur="7s" repeatCount="indefinite"/></svg>';
    const shadow = '<link rel="stylesheet" href="/style.css"><div class="spinner"></div>';
    await open(`<div class="spinner"></div><input><p class="fade">Sale</p>${svg}
      <div><template shadowrootmode="open">${shadow}</template></div><iframe src="${urlOf('<p class=spinner>')}"></iframe>`);
    const unfocused = await takeScreenshot(page.locator('.fade'));
    await page.focus('input');
    const first = await takeScreenshot(page);
    expect(await browserName(page)).toBe('chromium');
    for (let run = 0; run < 5; run++) expect(same(await takeScreenshot(page), first)).toBe(true);
    await page.$eval('.fade', (node) => node.classList.remove('fade'));
    expect(same(await takeScreenshot(page.locator('p')), unfocused)).toBe(true);
  });

  test('a late web font is waited for', async () => {
    await open('<p>Corner Shop</p>');
    const fallback = await takeScreenshot(page);
    await page.$eval('p', (node) => node.classList.add('late'));
    const shot = await takeScreenshot(page);
    expect(await page.evaluate(() => document.fonts.check('16px Late'))).toBe(true);
    expect(same(shot, fallback)).toBe(false);
    expect(same(shot, await takeScreenshot(page))).toBe(true);
  });

  test('a font that never arrives is named as the cause', async () => {
    await open('<p>Corner Shop</p>');
    await page.$eval('p', (node) => node.classList.add('never'));
    await expect(takeScreenshot(page, { timeout: 1500 })).rejects.toThrow(
      'Cannot take a screenshot within 1500 ms: the page or its fonts are still loading. ' +
        'Check for requests that never end, or raise `timeout`.',
    );
  });

  test('a page that keeps changing is an error, until the moving part is masked', async () => {
    await open('<p class="clock">0</p><p>Still</p>');
    await page.$eval('.clock', (node) => void setInterval(() => (node.textContent = performance.now()), 4));
    await expect(takeScreenshot(page, { timeout: 3000 })).rejects.toThrow(
      /kept changing over \d+ frames. Stop or `mask`/,
    );
    expect(coveredPixels(await takeScreenshot(page, { mask: ['.clock', '.absent'] }))).toBeGreaterThan(600 * 16);
  });

  test('the page is left as it was found', async () => {
    await open(`<div class="spinner"></div><input>${CARDS}`);
    await page.focus('input');
    await page.evaluate(() => scrollTo(0, 123));
    const state = () =>
      page.evaluate(() => ({
        markup: document.documentElement.outerHTML,
        sheets: document.adoptedStyleSheets.length,
        focus: document.activeElement.localName,
        animations: document.getAnimations().map(({ playState, playbackRate }) => [playState, playbackRate]),
        scrollY,
      }));
    const before = await state();
    await takeScreenshot(page.locator('#desk'), { mask: ['.price'] });
    await takeScreenshot(page, { mask: ['.price'], fullPage: true });
    expect(await state()).toEqual(before);
  });

  test.each([
    ['the viewport', {}],
    ['the full page', { fullPage: true }],
  ])('masks cover shadow roots, frames, fixed children and dialogs in %s of a scrolled page', async (_, options) => {
    await open(`<div class="gap"></div><div><template shadowrootmode="open"><p class="noise">1</p></template></div>
      <iframe src="${urlOf('<p class="noise">1</p>')}"></iframe><div class="noise"><i class="pinned">1</i></div>
      <dialog><div class="noise">1</div></dialog><p id="real">1</p><div class="gap"></div>`);
    await page.evaluate(() => {
      document.querySelector('dialog').showModal();
      scrollTo(0, 1480);
    });
    const shoot = () => takeScreenshot(page, { ...options, mask: ['.noise'] });
    const before = await shoot();
    await page.evaluate(() => {
      const roots = [document.querySelector('.gap + div').shadowRoot, document.querySelector('iframe').contentDocument];
      const noise = [...document.querySelectorAll('i, dialog div'), ...roots.map((root) => root.querySelector('p'))];
      for (const node of noise) node.textContent = '7';
    });
    expect(same(await shoot(), before)).toBe(true);
    await setText(page, '#real', '7');
    expect(same(await shoot(), before)).toBe(false);
  });

  test('a mask for text leaves the children of its element in view', async () => {
    await open('<div class="took"><b>Lamp</b> in <p>$40</p>1 ms</div>');
    const shoot = () => takeScreenshot(page, { maskText: ['.took', 'body'] });
    const before = await shoot();
    await page.$eval('.took', (node) => (node.lastChild.data = '1,250 ms'));
    expect(same(await shoot(), before)).toBe(true);
    await setText(page, 'p', '$41');
    expect(same(await shoot(), before)).toBe(false);
  });

  test('a full page shows content that the browser would put off painting', async () => {
    await open('<div class="gap"></div><div class="gap"></div><section class="lazy"><p>1</p></section>');
    const markup = await browserMarkup(page);
    const before = await takeScreenshot(page, { fullPage: true });
    expect(await browserMarkup(page)).toEqual(markup);
    await setText(page, 'p', '2');
    expect(same(await takeScreenshot(page, { fullPage: true }), before)).toBe(false);
  });

  test('masks that cover all content leave a blank picture', async () => {
    await open('<div id="app" class="card"><p>Lamp</p><b>$40</b></div>');
    const isBlank = async (mask) =>
      (await validateImage((await takeScreenshot(page, { mask })).bytes, { covered: true })).blank;
    expect([await isBlank(['#app']), await isBlank(['b'])]).toEqual([true, false]);
  });

  test('a mask covers only what shows of its element', async () => {
    await open('<div class="scroller"><div class="gap noise"></div></div><p class="hidden noise">Gone</p>');
    expect(coveredPixels(await takeScreenshot(page, { mask: ['.noise'] }))).toBe(600 * 40);
  });

  test('shots of one page at the same time do not share masks', async () => {
    await open(CARDS);
    const shots = await Promise.all([takeScreenshot(page, { mask: ['.price'] }), takeScreenshot(page)]);
    expect(shots.map((shot) => coveredPixels(shot) > 0)).toEqual([true, false]);
  });

  test.each([
    ['a scrolled viewport', 1, () => [page, {}], [600, 400]],
    ['a scrolled viewport at scale 2', 2, () => [page, {}], [1200, 800]],
    [
      'a full page at scale 2',
      2,
      () => [page, { fullPage: true }],
      [1200, expect.toSatisfy((height) => height > 6000)],
    ],
    ['a locator at scale 2', 2, () => [page.locator('#desk'), {}], [1120, expect.any(Number)]],
    ['a handle', 1, async () => [await page.$('#desk'), {}], [560, expect.any(Number)]],
  ])('the element at a changed digit is found in %s', async (_, scale, aim, size) => {
    await open(CARDS, scale);
    await page.evaluate(() => scrollTo(0, 1450));
    const before = await takeScreenshot(...(await aim()));
    await setText(page, '#desk .price', '$1296');
    const after = await takeScreenshot(...(await aim()));
    expect(sizeOf(after)).toEqual(size);
    const { regions } = await compareImages(before.bytes, after.bytes);
    await page.evaluate(() => scrollTo(0, 0));
    expect((await after.namesAt(regions)).elements).toEqual(['div#desk > p > b.price']);
  });

  test.each([
    ['a scrolling box', '<div class="scroller"><div class="gap"></div><p><b>1</b></p></div>', 'p'],
    ['a wide right-to-left page', '<html dir="rtl"><p><b>1</b></p><div class="wide gap"></div>', null],
  ])('the changed element is found in %s', async (_, body, selector) => {
    await open(body);
    const shoot = () => takeScreenshot(selector ? page.locator(selector) : page, { fullPage: true });
    const before = await shoot();
    await setText(page, 'b', '7');
    const after = await shoot();
    expect((await after.namesAt((await compareImages(before.bytes, after.bytes)).regions)).elements).toEqual(['b']);
  });

  test('an element in a shadow root is named with its host, and nothing is named once the page is closed', async () => {
    await open('<x-price><template shadowrootmode="open"><b>$4000</b></template></x-price>');
    const { namesAt } = await takeScreenshot(page);
    const regions = [{ x: 5, y: 5, width: 8, height: 8 }];
    expect((await namesAt(regions)).elements).toEqual(['x-price >>> b']);
    await page.close();
    expect((await namesAt(regions)).elements).toEqual([null]);
  });

  test('misuse is refused', async () => {
    await open(CARDS);
    const failure = (target, options) => takeScreenshot(target, options).catch(({ code, message }) => [code, message]);
    expect(await failure(page, { mask: ['div >'] })).toEqual([
      'BAD_SELECTOR',
      'The mask "div >" is not a selector that the browser accepts. Use plain CSS.',
    ]);
    expect(await failure(page.locator('#desk p'), { mask: ['.card'] })).toEqual([
      'USAGE',
      'The mask ".card" covers the whole screenshot, so nothing would be compared. Narrow it.',
    ]);
    expect(await failure(page, { mask: ['body'] })).toContain('USAGE');
    expect(await failure('<p>')).toContain('NOT_A_PAGE');
    expect(await failure(page.locator('.absent'), { timeout: 300 })).toContain('BROWSER');
    const removed = await page.$('#desk');
    await removed.evaluate((node) => node.remove());
    await expect(browserMarkup(removed)).rejects.toThrow('the target is not an element that is on the page now');
  });
});
