import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import MORE from '../../fixtures/cases/more-shots.mjs';
import CASES, { gap } from '../../fixtures/cases/shots.mjs';
import { FakeRunner } from '../support/fake-runner.ts';
import { Folder } from '../support/folder.ts';
import { livePages } from '../support/live-pages.ts';
import { storedFiles, storedJson } from '../support/releases.ts';

const open = await livePages();
const GOLDEN = `golden/shot.chromium-${process.platform}.png`;

/** Answers 'passed' or the failure, and what was warned of. */
async function check(app, page, { target, options, matcher = 'toMatchGoldenScreenshot', update = 'new' } = {}) {
  const warnings = [];
  const warn = vi.spyOn(console, 'warn').mockImplementation((text) => warnings.push(text));
  const received = target ? page.locator(target) : page;
  const result = await new FakeRunner(app, { update }).test('shot', (that) => that(received)[matcher]('shot', options));
  warn.mockRestore();
  return { result, warnings };
}

async function tryCase({ before, after, same, script, size, name, ...how }, driver) {
  const app = new Folder();
  expect((await check(app, await open(before, { driver }), how)).result).toBe('passed');
  if (process.env.KEEP && app.has(GOLDEN)) cpSync(join(app.path, GOLDEN), join(process.env.KEEP, `${name}.png`));
  if (size) expect([16, 20].map((offset) => readFileSync(join(app.path, GOLDEN)).readUInt32BE(offset))).toEqual(size);
  const page = await open(after, { driver });
  if (script) await page.evaluate(script);
  const { result } = await check(app, page, how);
  expect(result).toMatch(same ? /^passed$/ : /^The (?:screenshot|page) differs from its golden/);
}

describe('Playwright', () => {
  test.for([...CASES, ...MORE])('$name', (one) => tryCase(one, 'Playwright'));
});

describe('Puppeteer', () => {
  // The drivers differ in how they scroll to an element and size a page.
  const framed = [...CASES, ...(process.env.KEEP ? MORE : [])].filter(
    ({ target, options }) => target || options?.fullPage,
  );
  test.for(framed)('$name', (one) => tryCase(one, 'Puppeteer'));
});

test('all is put back: markup, styles, scroll positions and focus, and no transition starts', async () => {
  const page = await open(`<style>* { transition: all 5s }</style>
    <header style="position:sticky;top:0">Shop</header><nav style="position:fixed;bottom:0">Menu</nav>${gap(20.5)}
    <main style="height:300px;overflow:auto"><input><img src="/blink.gif"><img src="/other/blink.gif"><progress></progress>
    ${gap(3000)}<img loading="lazy" src="/pic.svg"></main>${gap(900)}`);
  await page.focus('input');
  await page.evaluate("document.querySelector('main').scrollTo(0, 77); scrollTo(0, 123)");
  await page.evaluate(() => document.getAnimations().forEach((animation) => animation.finish()));
  const state = () =>
    page.evaluate(() => ({
      markup: document.documentElement.outerHTML,
      sheets: document.adoptedStyleSheets.length,
      focus: document.activeElement.localName,
      animations: document.getAnimations().length,
      scrolled: [scrollY, document.querySelector('main').scrollTop],
    }));
  const before = await state();
  for (const how of [{ options: { fullPage: true, mask: ['input'] } }, { target: 'main' }]) {
    expect((await check(new Folder(), page, how)).result).toBe('passed');
    expect(await state()).toEqual(before);
  }
});

describe('what went wrong is named', () => {
  const face = (name, source) => `<style>@font-face { font-family: ${name}; src: ${source} }</style>`;

  test('a font and an image that failed, when recording and in a failure', async () => {
    const app = new Folder();
    const page = await open(`${face('Brand', 'url(/brand.woff2)')}${face('Spare', 'local(Absent)')}
      <h1 style="font-family:Brand,Spare">Shop</h1><img src="/logo.png" alt="Logo"><img src="/count" width="1" height="1">`);
    const text = `The page could not load the font Brand, the image ${new URL('/logo.png', page.url())}.`;
    expect((await check(app, page)).warnings).toEqual([
      expect.stringContaining(`${text} The golden shows it that way.`),
    ]);
    expect(await check(app, page)).toEqual({ result: 'passed', warnings: [] });
    await page.evaluate("document.querySelector('h1').append('s')");
    expect((await check(app, page)).result).toContain(text);
  });

  test('an image that never comes, unless it is masked', async () => {
    const page = await open('<h1>Shop</h1><img src="/pic.svg?wait=60000" width="50" height="50">');
    expect((await check(new Folder(), page, { options: { timeout: 2000 } })).result).toBe(
      `Cannot take a screenshot within 2000 ms: the image ${new URL('/pic.svg?wait=60000', page.url())} is still loading. ` +
        'Answer its request, `mask` it, or raise `timeout`.',
    );
    expect((await check(new Folder(), page, { options: { mask: ['img'] } })).result).toBe('passed');
  });

  test('an element that flips between two looks, unless no limit would tell them apart', async () => {
    const flipping = async (size, colours) => {
      const page = await open(`<h1>Shop</h1><p style="width:${size}px;height:${size}px"></p>`);
      const screenshot = page.screenshot.bind(page);
      page.screenshot = async (options) => {
        await page.$eval('p', (p, colour) => (p.style.background = colour), colours.reverse()[0]);
        return screenshot(options);
      };
      return page;
    };
    expect((await check(new Folder(), await flipping(1, ['#1a1a1a', '#222']))).result).toBe('passed');
    const { result } = await check(new Folder(), await flipping(20, ['red', 'blue']), { options: { timeout: 3000 } });
    expect(result).toContain('p kept changing');
  });

  test('the element that never settles', async () => {
    const page = await open(`<h1>Shop</h1><p><b class="clock"></b></p>
      <script>setInterval(() => (document.querySelector('b').textContent = String(Date.now()).slice(-6)), 4)</script>`);
    expect((await check(new Folder(), page, { options: { timeout: 3000 } })).result).toMatch(
      /^Cannot take a screenshot within 3000 ms: b\.clock kept changing over \d+ frames\. Stop or `mask` what moves/,
    );
  });

  test('a page whose frames are slow is not said to hang', async () => {
    const page = await open('<h1>Shop</h1>');
    const screenshot = page.screenshot.bind(page);
    page.screenshot = async (options) => {
      await new Promise((done) => setTimeout(done, 4100));
      return screenshot(options);
    };
    expect((await check(new Folder(), page, { options: { timeout: 8000 } })).result).toContain(
      'within 8000 ms: the page answered, but slowly.',
    );
  });

  test('a page with no end', async () => {
    const page = await open(
      `<h1>Feed</h1>${gap(900)}<script>onscroll = () => document.body.insertAdjacentHTML('beforeend', '${gap(500)}')</script>`,
    );
    expect((await check(new Folder(), page, { options: { fullPage: true, timeout: 2000 } })).result).toContain(
      'scrolling did not reach the end of the page. If it has none, take the viewport or one element.',
    );
  });

  test('a box that cannot be opened', async () => {
    const page = await open(
      `<div id="list" style="height:300px;overflow:auto;position:relative">Top<p style="position:absolute;top:300%">End</p></div>`,
    );
    expect((await check(new Folder(), page, { target: '#list' })).result).toContain(
      'cut off by the scrolling box or frame div#list',
    );
  });

  test('a hover that a click left, and no other change', async () => {
    const app = new Folder();
    const body = '<style>button:hover { background: #fc0 }</style><p>Total 10</p><button>Buy</button>';
    await check(app, await open(body));
    const page = await open(body);
    await page.click('button');
    expect((await check(app, page)).result).toContain('The mouse is over button, perhaps from a click.');
    await page.hover('p');
    await page.evaluate("document.querySelector('p').append('0')");
    expect((await check(app, page)).result).not.toContain('mouse');
  });

  test('an element below the fold of a box that scrolls', async () => {
    const app = new Folder();
    const body = (total) => `<main style="height:100vh;overflow:auto"><h1>Cart</h1>${gap(900)}<b>${total}</b></main>`;
    await check(app, await open(body(10)), { options: { fullPage: true } });
    expect((await check(app, await open(body(99)), { options: { fullPage: true } })).result).toMatch(/Region .*: b\n/);
  });

  test.for(['toMatchGolden', 'toMatchGoldenScreenshot'])("%s refuses Firefox's error page", async (matcher) => {
    const page = await open('<h1>Unable to connect</h1>');
    await page.evaluate(
      "Object.defineProperty(document, 'documentURI', { value: 'about:neterror?e=connectionFailure' }), 0",
    );
    for (const target of [undefined, 'h1']) {
      expect((await check(new Folder(), page, { matcher, target })).result).toContain(
        'the browser shows its own error page',
      );
    }
  });
});

describe('goldens of release 0401c3c', () => {
  const files = storedFiles('0401c3c', 'live-pages');
  const cases = storedJson('0401c3c', 'live-pages/cases.json');

  test.for(cases)('$name', async ({ name, body, hidesSome, ...how }) => {
    const [golden, stored] = how.matcher ? ['golden/shot.html', `${name}.html`] : [GOLDEN, `${name}.png`];
    const app = new Folder({ [golden]: files[stored] });
    const warnings = hidesSome ? [expect.stringContaining('some changes cannot be seen. Record it again.')] : [];
    expect(await check(app, await open(body), how)).toEqual({ result: 'passed', warnings });
    expect((await check(app, await open(body.replace('teal', 'navy')), how)).result).toContain(
      'differs from its golden',
    );

    await check(app, await open(body), { ...how, update: 'all' });
    expect(await check(app, await open(body), how)).toEqual({ result: 'passed', warnings: [] });
    expect(
      (await check(app, await open(body.replace(/gold|showModal/, (word) => (word === 'gold' ? 'red' : 'show'))), how))
        .result,
    ).toContain('differs from its golden');
  });
});
