// One style golden serves all machines, and reading it leaves the page as it was.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { JSDOM } from 'jsdom';
import { chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { launchOptions } from '../../.tools/chromium.mjs';
import { Folder, REPOSITORY } from '../support/folder.ts';
import { serve } from '../support/server.ts';
import { checkStyles, css } from '../support/styled-pages.ts';

const FONT = join(REPOSITORY, 'node_modules/@fontsource/roboto-mono/files/roboto-mono-latin-400-normal.woff2');
const browser = await chromium.launch(launchOptions());
afterAll(() => browser.close());

const machine = { hasFont: false, html: '' };
const site = await serve(({ url }, response) => {
  if (url === '/') return `<!doctype html>${machine.html}`;
  if (url === '/font.woff2' && machine.hasFont) return void response.end(readFileSync(FONT));
  if (url === '/never.css') return undefined;
  if (url !== '/late.css') return void response.writeHead(404).end();
  return void setTimeout(() => response.setHeader('content-type', 'text/css').end('p { color: red }'), 700);
});

async function open(html, options = {}) {
  machine.html = html;
  const page = await browser.newPage({ viewport: { width: 500, height: 400 }, ...options });
  onTestFinished(() => page.close());
  await page.goto(site.url, { waitUntil: 'domcontentloaded' });
  return page;
}

test('other fonts and another pixel density give the same golden', async () => {
  const html = css(
    `@font-face { font-family: Brand; src: url(/font.woff2) } body { font-family: Brand, serif }
     p { width: 30ch; margin: 1ex auto; padding: 1lh; border: 1.5px solid; outline: thin dotted }
     b { position: relative; display: inline-block; left: 10%; transform: translateX(50%) }
     b::after { content: '*'; position: absolute; right: 0; width: 2ch; transform: translateY(-50%) }
     div { display: grid; grid-template-columns: auto 1fr }`,
    '<p>Some <b>wide</b> text</p><div><span>Label</span><input></div><button>Go</button><pre>code</pre>',
  );
  const seen = [];
  for (const [hasFont, deviceScaleFactor] of [
    [false, 1],
    [true, 2],
  ]) {
    machine.hasFont = hasFont;
    const page = await open(html, { deviceScaleFactor });
    await page.evaluate(() => document.fonts.ready);
    const app = new Folder();
    expect(await checkStyles(app, page)).toBe('passed');
    seen.push({ golden: app.read('golden/page.styles'), width: (await page.locator('p').boundingBox()).width });
  }
  expect(seen[1].width).not.toBe(seen[0].width);
  expect(seen[1].golden).toBe(seen[0].golden);
});

test('a golden holds each style once, and nothing inherited or of the browser', async () => {
  const card = '<div class="card"><h2>Oak</h2><p>Chair <a href="#">more</a></p><button>Buy</button></div>';
  const app = new Folder();
  await checkStyles(
    app,
    await open(css('main { color: navy } .card { padding: 8px 4px }', `<main>${card.repeat(3)}</main>`)),
  );
  expect(app.read('golden/page.styles')).toMatchInlineSnapshot(`
    "render-loop styles v1 {"viewport":[500,400],"colorScheme":"light","media":"screen"}

    main {
      color: #000080;
    }
    .card {
      padding: 8px 4px;
    }

    elements:
    html > body > main main
     div .card ×3
      h2
      p > a[href]
      button
    "
  `);
});

test('a thousand elements in no regular order stay below 30 KB', async () => {
  const rules = Array.from(
    { length: 60 },
    (_, n) => `.c${n} { margin: ${n}px; color: hsl(${n * 6} 50% 40%); font-size: ${10 + (n % 9)}px }`,
  );
  const rows = Array.from({ length: 250 }, (_, n) => {
    const name = (step) => `c${(n * step + (n >> 3)) % 60}`;
    return `<div class="${name(7)}"><h3 class="${name(11)}">A</h3><p class="${name(13)}">B <a href="#">C</a></p></div>`;
  });
  const app = new Folder();
  expect(await checkStyles(app, await open(css(rules.join(''), rows.join(''))))).toBe('passed');
  expect(Buffer.byteLength(app.read('golden/page.styles'))).toBeLessThan(30_000);
});

test('another viewport, colour scheme, media or list of states is named', async () => {
  const app = new Folder();
  await checkStyles(app, await open('<p>Tea</p>'));
  const page = await open('<p>Tea</p>', { viewport: { width: 375, height: 400 }, colorScheme: 'dark' });
  await page.emulateMedia({ media: 'print' });
  const failure = await checkStyles(app, page, { states: ['hover'] });
  for (const part of [
    'viewport: 500×400 → 375×400',
    'scheme: light → dark',
    'media: screen → print',
    'states: none → hover',
  ]) {
    expect(failure).toContain(part);
  }
});

test('a late stylesheet is waited for, and one that fails or hangs is named', async () => {
  const linked = (name) =>
    open(
      `<p>Tea</p><script>document.head.insertAdjacentHTML('beforeend', '<link rel="stylesheet" href="/${name}.css">')</script>`,
    );
  const app = new Folder();
  await checkStyles(app, await linked('late'));
  expect(app.read('golden/page.styles')).toContain('color: #ff0000');
  expect(await checkStyles(app, await linked('gone'))).toMatch(/could not load the stylesheet http:.*\/gone\.css/);
  expect(await checkStyles(app, await linked('never'), { timeout: 3000 })).toContain('never.css is still loading');
});

test('the page is as it was after a reading with states and rules', async () => {
  const html = (colour) =>
    css(
      `p { width: 9ch; color: ${colour}; transition: color 9s } p:hover { color: blue } p::after { content: '*' }
       div { height: 50px; overflow: auto } i { display: block; height: 900px; animation: fade 99s infinite }
       @keyframes fade { to { opacity: 0 } }`,
      '<p>Tea</p><code>a</code><input><div><i></i></div>',
    );
  const app = new Folder();
  await checkStyles(app, await open(html('green')), { states: ['hover', 'focus'] });
  const page = await open(html('red'));
  await page.emulateMedia({ media: 'print' });
  await page.focus('input');
  await page.$eval('div', (box) => (box.scrollTop = 300));
  const state = () =>
    page.evaluate(() => ({
      markup: document.documentElement.outerHTML,
      sheets: document.adoptedStyleSheets.length + document.fonts.size,
      isPrinted: matchMedia('print').matches,
      focus: document.activeElement.localName,
      scroll: document.querySelector('div').scrollTop,
      colour: getComputedStyle(document.querySelector('p')).color,
      animations: document.getAnimations().map(({ playState }) => playState),
    }));
  const before = await state();
  for (const turn of ['first', 'second']) {
    expect(await checkStyles(app, page, { states: ['hover', 'focus'] }), turn).toMatch(/<style>:1 +p \{ color: red \}/);
    expect(await state(), turn).toEqual(before);
  }
});

test('what has no styles is refused with what to pass, and records nothing', async () => {
  const app = new Folder();
  for (const value of ['<p>Tea</p>', new URL(site.url), new JSDOM('<p>Tea</p>').window.document.body]) {
    expect(await checkStyles(app, value)).toContain('Pass a page or a locator of Playwright or Puppeteer');
  }
  expect(await checkStyles(app, await open('<div id="root"></div>'))).toContain('There are no styles to check');
  const page = await open('<p>Tea</p>');
  expect(await checkStyles(app, page, { root: 'main' })).toContain('The root "main" matches no element');
  expect(await checkStyles(app, page, { mask: ['p'] })).toContain('There are no styles to check');
  expect(await checkStyles(app, page, { states: ['active'] })).toMatch(/states.*hover/);
  await page.evaluate(() => delete Element.prototype.computedStyleMap);
  expect(await checkStyles(app, page)).toContain('no computedStyleMap()');
  expect(app.list('golden')).toEqual([]);
});

test('states are read on a page with no doctype', async () => {
  const app = new Folder();
  const check = async (colour) => {
    const page = await open('');
    await page.setContent(`<style>p:hover { color: ${colour} }</style><p>Tea</p>`);
    return checkStyles(app, page, { states: ['hover'] });
  };
  expect(await check('red')).toBe('passed');
  expect(await check('blue')).toContain('#ff0000 → #0000ff');
});
