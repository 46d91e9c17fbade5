import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { launchOptions } from '../../.tools/chromium.mjs';
import { Folder } from '../support/folder.ts';
import { HOSTILE, check, image, pageSaying, site } from '../support/review-project.ts';

let browser, page, url;
const [requests, errors] = [[], []];
const shown = () => page.locator('details:visible > summary > code').allTextContents();
const copied = () => expect.poll(() => page.evaluate(() => navigator.clipboard.readText()), { timeout: 20_000 });

beforeAll(async () => {
  const app = new Folder();
  await check(app, [
    ...Object.entries(site(false, 5)),
    ['hostile', pageSaying('Hi')],
    ['shop/catalog', image('base.png')],
  ]);
  await check(app, [
    ...Object.entries(site(true, 5)),
    ['hostile', pageSaying(HOSTILE)],
    ['shop/catalog', image('digit.png')],
  ]);
  await app.cli(['report', '--out', 'report.html']);
  url = pathToFileURL(join(app.path, 'report.html')).href;
  browser = await chromium.launch(launchOptions());
  page = await browser.newPage({ permissions: ['clipboard-read', 'clipboard-write'] });
  page.on('request', (request) => requests.push(request.url()));
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => errors.push(message.text()));
});
beforeEach(() => page.goto(url));
afterAll(() => browser?.close());

test('filters by words and by group', async () => {
  await page.keyboard.press('/');
  await page.keyboard.type('aeron 995');
  expect(await shown()).toEqual(['shop/catalog']);
  expect(await page.locator('details:visible .new mark').allTextContents()).toEqual(['Shop', '995.00']);
  await page.keyboard.type(' jk');
  expect(await page.getByText('Nothing matches the filter.').isVisible()).toBe(true);
  await page.fill('#filter', '');
  await page.getByRole('button', { name: '5 pages' }).click();
  expect(await shown()).toEqual(['shop/catalog', 'orders/1', 'orders/2', 'orders/3', 'orders/4']);
});

test('moves with keys, and copies a command that accepts one golden only', async () => {
  for (const key of 'jjjjjkc') await page.keyboard.press(key);
  await copied().toMatch(/^npx render-loop accept orders\/1 --shown \S+$/);
  for (const key of 'kc') await page.keyboard.press(key);
  await copied().toMatch(/^npx render-loop accept golden\/shop\/catalog.png --shown \S+$/);
  await page.locator('tr', { hasText: '5 pages' }).getByText('Copy accept command').click();
  await copied().toMatch(/^npx render-loop accept --partial --group [\da-f]{8} --shown \S+$/);
});

test('shows images side by side, under a slider, and as a diff picture', async () => {
  const images = () =>
    page.locator('img:visible').evaluateAll((all) => all.map((img) => img.naturalWidth > 0 && img.alt));
  expect(await images()).toEqual(['Before', 'After']);
  const [picture, outline] = await Promise.all(
    ['.after img', '.after i'].map((part) => page.locator(part).boundingBox()),
  );
  expect([outline.x > picture.x, outline.width > 0, outline.width < picture.width / 10]).toEqual([true, true, true]);
  await page.getByText('Slider').click();
  await page.getByRole('slider').fill('20');
  expect(await page.locator('.after').evaluate((figure) => getComputedStyle(figure).clipPath)).toContain('20%');
  expect((await page.getByRole('slider').boundingBox()).width).toBe(
    (await page.getByAltText('After').boundingBox()).width,
  );
  await page.getByText('Diff picture').click();
  expect(await images()).toEqual(['Changed pixels']);
});

test('follows the system theme until a key turns it, and fits a phone', async () => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  expect(await background()).toBe('rgb(255, 255, 255)');
  await page.emulateMedia({ colorScheme: 'dark' });
  expect(await background()).toBe('rgb(20, 23, 28)');
  await page.keyboard.press('t');
  expect(await background()).toBe('rgb(255, 255, 255)');
  await page.setViewportSize({ width: 360, height: 700 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test('page text stays text, and nothing is requested', async () => {
  expect(await page.locator('details').first().textContent()).toContain('<script>window.hacked=1</script>');
  expect(await page.evaluate(() => [window.hacked, document.scripts.length, document.images.length])).toEqual([
    undefined,
    1,
    3,
  ]);
  expect(requests.filter((request) => request !== url && !request.startsWith('data:'))).toEqual([]);
  expect(errors).toEqual([]);
});
