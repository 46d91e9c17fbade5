import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { launchOptions } from '../../.tools/chromium.mjs';
import { startShop } from '../../fixtures/shop/server.mjs';
import { Consumer } from '../support/consumer.ts';
import { Folder, REPOSITORY } from '../support/folder.ts';

const PLATFORM = `chromium-${process.platform}`;
const VIEWPORT = { width: 800, height: 500 };
const CONFIG = { 'render-loop.config.json': { mask: ['.clock::time'], screenshot: { mask: ['.phpdebugbar'] } } };
const image = (name) => readFileSync(join(REPOSITORY, 'fixtures/images', name));

/** The demo shop as it is, with one digit changed, and with only a colour changed. */
const shops = await Promise.all(
  [
    ['shop.css', '', ''],
    ['products.json', '1295', '1296'],
    ['shop.css', 'background: #2563eb', 'background: #1d4ed8'],
  ].map(([file, from, to]) => {
    const folder = new Folder();
    cpSync(join(REPOSITORY, 'fixtures/shop'), folder.path, { recursive: true });
    folder.write({ [file]: folder.read(file).replace(from, to) });
    return startShop(folder.path);
  }),
);
afterAll(() => Promise.all(shops.map((shop) => shop.close())));
const [SAME, DIGIT, COLOUR] = shops.map(({ url }) => `${url}/checkout`);

const body = (open) => `
const visit = async (url) => {
  const page = await ${open};
  await page.goto(url, { waitUntil: 'domcontentloaded' });
  await page.focus('input[name=street]');
  return page;
};
const check = (title, url, assert) => test(title, async (ARGUMENTS) => { const page = await visit(url); await assert(page); await page.close(); }, TIMEOUT);
for (let run = 0; run < Number(process.env.RUNS); run++) check('run ' + run, '${SAME}', (page) => expect(page).toMatchGoldenScreenshot('checkout'));
if (process.env.ALL) {
  check('html', '${SAME}', async (page) => {
    await expect(page).toMatchGolden();
    await expect(page.locator('form')).toMatchGolden();
    await page.fill('input[name=street]', 'Elm Road');
    await expect(page).toChangeOnlyWithin('input[name=street]', { golden: 'shop.test.js/html', mustChange: true });
  });
  check('digit', '${DIGIT}', (page) => expect(page).toMatchGoldenScreenshot('checkout'));
  check('colour', '${COLOUR}', (page) => expect(page).toMatchGoldenScreenshot('checkout'));
}`;
const withOwnBrowser = (load) =>
  `${load}
let browser;
beforeAll(async () => { browser = await chromium.launch(${JSON.stringify(launchOptions())}); }, 60000);
afterAll(() => browser.close());
${body(`browser.newPage({ viewport: ${JSON.stringify(VIEWPORT)} })`)
  .replace('ARGUMENTS', '')
  .replace('TIMEOUT', '60000')}`;
const PLAYWRIGHT = `const { test } = require('@playwright/test');
const { expect } = require('render-loop/playwright');
let context;
test.beforeEach(({ context: own }) => { context = own; });
${body('context.newPage()').replace('ARGUMENTS', '').replace(', TIMEOUT', '')}`;
const playwrightSettings = { workers: 1, use: { viewport: VIEWPORT, launchOptions: launchOptions() } };

describe.for([
  ['vitest-4', withOwnBrowser("import { chromium } from 'playwright-core';"), {}],
  ['jest-30', withOwnBrowser("const { chromium } = require('playwright-core');"), {}],
  ['playwright', PLAYWRIGHT, playwrightSettings],
])('%s', ([name, file, settings]) => {
  test('a busy page passes run after run, and fails on one digit and on a colour', async () => {
    const app = new Consumer(name, { 'shop.test.js': file, ...CONFIG }, settings);
    const runs = Number(process.env.SCREENSHOT_RUNS ?? 6);
    const { output, code } = await app.test([], { env: { RUNS: String(runs), ALL: '1' } });
    expect(output).toMatch(new RegExp(`2 failed[^]*\\b${runs + 1} passed`));
    expect(output).toMatch(
      /RMSE 0\.00\d+ over the whole image, 0\.\d+ in the worst 8×8 window\n +Over the limit: 0\.\d+ > localThreshold 0\.02\n +Region \d+×\d+ at \d+,\d+: .*total/,
    );
    expect(output).toMatch(/Region \d+×\d+ at \d+,\d+: .*button/);
    expect(output).toContain(`Diff: .render-loop/pending/golden/checkout.${PLATFORM}.png.diff.png`);
    expect(app.list('golden')).toEqual([
      `checkout.${PLATFORM}.png`,
      'shop.test.js/html.2.html',
      'shop.test.js/html.html',
    ]);
    expect(app.has(`.render-loop/pending/golden/checkout.${PLATFORM}.png`)).toBe(true);
    expect(code).toBe(1);
  });
});

test('Playwright Test refuses a missing golden in CI, follows --update-snapshots, and notices misuse', async () => {
  const file = `import { test } from '@playwright/test';
import { expect } from 'render-loop/playwright';
test('price', () => expect('<p>' + process.env.PRICE + '</p>').toMatchGolden());
test('misuse forgotten', () => { expect(new Response('<p>a</p>')).toMatchGolden(); });
test('misuse poll', () => expect.poll(() => '<p>a</p>', { timeout: 200 }).toMatchGolden());
test('misuse not', () => expect('<p>a</p>').not.toMatchGolden());`;
  const app = new Consumer('playwright', { 'a.test.mjs': file }, { workers: 1 });
  const price = (PRICE, args = [], env = {}) => app.test(['-g', 'price', ...args], { env: { PRICE, ...env } });
  expect((await price('5', [], { CI: 'true' })).output).toContain('The golden is missing');
  const { output } = await app.test([], { env: { PRICE: '5' } });
  for (const part of ['was not awaited', 'cannot be used with expect.poll', 'cannot be used with .not', '3 failed'])
    expect(output).toContain(part);
  expect(app.list('golden')).toEqual(['a.test.mjs/price.html']);
  expect((await price('6')).output).toContain('Accept: npx render-loop accept golden/a.test.mjs/price.html');
  expect((await price('6', ['--update-snapshots'])).code).toBe(0);
  expect(app.read('golden/a.test.mjs/price.html')).toContain('<p>6</p>');
});

test.for(['vitest-4', 'jest-29'])(
  '%s takes bytes, data URLs and relay captures, and explains each refusal',
  async (name) => {
    const file = `const read = (name) => process.getBuiltinModule('fs').readFileSync(name);
const BLANK = 'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';
test('same', () => expect({ bytes: read('base.png') }).toMatchGoldenScreenshot('card'));
test('lossy', () => expect(read('same.webp')).toMatchGoldenScreenshot('card'));
test('digit', () => expect(read('digit.png')).toMatchGoldenScreenshot('card'));
test('no local limit', () => expect(read('digit.png')).toMatchGoldenScreenshot('card', { localThreshold: false }));
test('size', () => expect(BLANK).toMatchGoldenScreenshot('card'));
test('blank', () => expect(BLANK).toMatchGoldenScreenshot());
test('allowed blank', () => expect(BLANK).toMatchGoldenScreenshot({ allowBlank: true }));
test('pointer', () => expect(read('base.png')).toMatchGoldenScreenshot('pointer'));
test('mask', () => expect(read('base.png')).toMatchGoldenScreenshot({ mask: ['.a'] }));
test('forgotten', () => { expect(read('base.png')).toMatchGoldenScreenshot(); });`;
    const app = new Consumer(name, {
      'a.test.js': file,
      'base.png': image('base.png'),
      'digit.png': image('digit.png'),
      'same.webp': image('same-q92.webp'),
      'golden/card.png': image('base.png'),
      'golden/pointer.png': 'version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n',
    });
    const says = (text) => expect.stringMatching(text);
    expect((await app.results()).tests).toEqual({
      same: 'passed',
      lossy: 'passed',
      digit: says(/RMSE 0\.0024 over the whole image/),
      'no local limit': 'passed',
      size: says(/Size: \d+×\d+ → 1×1[^]*Diff: /),
      blank: says(/The screenshot is blank/),
      'allowed blank': 'passed',
      pointer: says(/golden\/pointer\.png.*Git LFS/),
      mask: says(/"mask" needs a live page/),
      forgotten: says(/was not awaited/),
    });
    expect(app.list('golden')).toEqual(['a.test.js/allowed blank.png', 'card.png', 'pointer.png']);
    await app.results(['-t', 'size']);
    expect(await app.cli(['accept', 'card'])).toMatchObject({
      code: 1,
      stderr: says(/Refused card: the screenshot is blank/),
    });
  },
);
