// Locators and element handles in place of selectors, and `clip`.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { freezePage } from '../../src/index.ts';
import { FakeRunner } from '../support/fake-runner.ts';
import { Folder } from '../support/folder.ts';
import { livePages } from '../support/live-pages.ts';

const open = await livePages();
const PAGE = `<h1 style="margin:0;height:100px">Shop</h1><p id="clock" style="margin:0;height:50px">10:00</p>
  <p id="price" style="margin:0;height:50px">$5</p><div style="height:600px"></div><p id="end">End</p>`;
const run = (app, body) => new FakeRunner(app).test('t', body);
const shoot = (app, target, options) => run(app, (check) => check(target).toMatchGoldenScreenshot('shot', options));
const write = (page, id, text) =>
  page.evaluate(([id, text]) => (document.getElementById(id).textContent = text), [id, text]);
const golden = (app) => PNG.sync.read(readFileSync(join(app.path, `golden/shot.chromium-${process.platform}.png`)));

describe.for(['Playwright', 'Puppeteer'])('%s', (driver) => {
  test('a locator or a handle is covered as its selector is, and leaves no mark', async () => {
    const app = new Folder();
    const page = await open(PAGE, { driver });
    expect(await shoot(app, page, { mask: ['#clock'] })).toBe('passed');
    await write(page, 'clock', '11:11');
    const markup = await page.content();
    for (const mask of [page.locator('#clock'), await page.$('#clock')])
      expect(await shoot(app, page, { mask: [mask] })).toBe('passed');
    expect(await page.content()).toBe(markup);
    await write(page, 'price', '$6');
    expect(await shoot(app, page, { mask: [page.locator('#clock')] })).toContain('p#price');
    expect(await shoot(app, page, { mask: [page.locator('body')] })).toContain('covers the whole screenshot');
  });

  test('clip keeps one part, names what changed there, and lets the rest move', async () => {
    const app = new Folder();
    const page = await open(`${PAGE}<script>setInterval(() => (clock.textContent = Math.random()))</script>`, {
      driver,
    });
    const clip = { x: 0, y: 150, width: 200, height: 50 };
    expect(await shoot(app, page, { clip })).toBe('passed');
    expect(golden(app)).toMatchObject({ width: 200, height: 50 });
    await write(page, 'price', '$6');
    expect(await shoot(app, page, { clip })).toContain('p#price');

    const below = { x: 0, y: 800, width: 9999, height: 40 };
    const other = new Folder();
    expect(await shoot(other, page, { clip: below })).toContain('"clip" lies outside the screenshot, which is 500×400');
    expect(await shoot(other, page, { clip: below, fullPage: true })).toBe('passed');
    await write(page, 'end', 'Fin');
    expect(await shoot(other, page, { clip: below, fullPage: true })).toContain('p#end');
  });

  test('a locator is a scope, and a list of handles is a page', async () => {
    const app = new Folder();
    const page = await open(PAGE, { driver });
    const before = await freezePage(page);
    await write(page, 'price', '$6');
    const scoped = (id) => run(app, (check) => check(page).toChangeOnlyWithin(page.locator(id), { before }));
    expect(await scoped('#price')).toBe('passed');
    expect(await scoped('#clock')).toContain('"$5" → "$6"');
    expect(await page.content()).not.toContain('render-loop');
    await run(app, async (check) => check(await page.$$('#price, #end')).toMatchGolden('list'));
    expect(app.read('golden/list.html')).toMatch(/-->\n<p id="price".*\$6<\/p>\n<p id="end">End<\/p>\n$/);
  });
});
