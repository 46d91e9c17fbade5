import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { takeScreenshot } from '../../src/capture/browser/screenshot.ts';
import { compareImages } from '../../src/index.ts';
import { BROWSER, browserProject, pluginConfig } from '../support/browser-project.ts';
import { BROWSER_VITESTS } from '../support/consumer.ts';
import { livePages } from '../support/live-pages.ts';

const open = await livePages();
const says = (text) => expect.stringContaining(text);
const shot = (name) => `${name}.chromium-${process.platform}.png`;

const LIFE = `
  const card = () => show('<main style="width:300px;height:120px"><h1>Tea</h1><p class="price">$' + text + '</p></main>');
  test('element', () => expect(card()).toMatchGolden());
  test('locator', async () => {
    show('');
    setTimeout(card, 200);
    await expect(page.getByRole('main')).toMatchGolden();
  });
  test('page', async () => { card(); await expect(page).toMatchGolden('shop/card'); });
  test('styles', async () => {
    show('<style>h1 { padding: ' + text + 'px }</style><h1>Tea</h1>');
    await expect(page).toMatchGoldenStyles();
  });
  test('picture', async () => { card(); await expect(page.getByRole('main')).toMatchGoldenScreenshot(); });
`;

const STYLE = '<style>body { margin: 0; font: 16px/18px sans-serif }</style>';
const LONG = `<header style="position:fixed;top:0;width:100%;background:gold">Shop</header>
  <div style="height:100vh;background:lightblue"></div>
  <table style="width:900px"><tr style="position:sticky;top:0"><th>Order${Array.from({ length: 50 }, (_, row) => `<tr><td>Row ${row}<td align=right>$${row}`).join('')}</table>
  <p class="clock">10:00</p><footer style="position:fixed;bottom:0;background:pink">Help</footer>`;
const BUTTON = `<style>button { margin: 820px 0 0 300px; border: 0; width: 80px; height: 20px; background: #00f }
  button:hover { background: #f00 }</style><button>Buy</button>`;

const DETAILS = `
  const [STYLE, LONG, BUTTON] = ${JSON.stringify([STYLE, LONG, BUTTON])};
  const fails = (work) => work.then(() => 'passed', ({ message }) => message);
  test('pictures', async () => {
    show(STYLE + LONG);
    const frame = frameElement.outerHTML;
    await expect(page).toMatchGoldenScreenshot('viewport');
    await expect(page).toMatchGoldenScreenshot('whole', { fullPage: true, mask: [page.getByText('10:00')] });
    await expect(document.querySelector('table')).toMatchGoldenScreenshot('table');
    await expect(page).toMatchGoldenScreenshot('clip', { clip: { x: 0, y: 0, width: 100, height: 40 } });
    expect([scrollY, innerWidth, frameElement.outerHTML.replaceAll(' ', '')]).toEqual([0, 414, frame.replaceAll(' ', '')]);
    expect(document.body.innerHTML).not.toContain('render-loop');
  });
  test('hover', async () => {
    show(STYLE + BUTTON);
    await page.getByRole('button').hover();
    await expect(page.getByRole('button')).toMatchGoldenScreenshot('hover');
    await expect(page).toMatchGoldenScreenshot('hover-page');
  });
  test('scope', async () => {
    show('<h1>Tea</h1><p role="status">1</p>');
    const before = await freezePage(page);
    document.querySelector('p').textContent = '2';
    await expect(page).toChangeOnlyWithin(page.getByRole('status'), { before, mustChange: true });
    expect(await fails(expect(page).toChangeOnlyWithin('h1', { before }))).toContain('"1" → "2"');
    expect(await fails(expect(page).toChangeOnlyWithin('h1', { before: page }))).toContain('freezePage');
    document.documentElement.dir = 'rtl';
    const turned = await fails(expect(page).toChangeOnlyWithin('p', { before }));
    document.documentElement.removeAttribute('dir');
    expect(turned).toContain('rtl');
  });
  test('styles', async () => {
    const rules = (colour) => '<style>h1 { margin: 0 } button:hover { color: ' + colour + ' }</style>';
    const main = show('<main>' + rules('red') + '<h1>Tea</h1><p>1</p><button>Buy</button></main>');
    await expect(page.getByRole('main')).toMatchGoldenStyles({ states: ['hover'] });
    await expect(page).toMatchGoldenStyles('styled-page');
    const before = await freezePage(page, { styles: true });
    const [sheet] = [...document.styleSheets].slice(-1);
    const [heading, paragraph] = main.querySelectorAll('h1, p');
    paragraph.style.color = 'green';
    await expect(page).toChangeOnlyWithin(page.getByText('1'), { before, styles: true, mustChange: true });
    paragraph.remove();
    await expect(page).toChangeOnlyWithin(paragraph, { before, styles: true, mustChange: true });
    heading.after(paragraph);
    sheet.insertRule('h1 { padding: 3px }');
    await expect(page).toChangeOnlyWithin(paragraph, { before });
    expect(await fails(expect(page).toChangeOnlyWithin(paragraph, { before, styles: true }))).toMatch(/padding: 0.* → 3px/);
    expect((await compareStyles(before, page)).causes.map(({ selector }) => selector)).toContain('h1');
    expect(await fails(compareStyles(page, page))).toContain('cannot differ from itself');
    expect(await fails(freezePage(page, { styles: true, states: ['active'] }))).toContain('Bad options for freezePage');
  });
  test('fake timers', async ({ onTestFinished }) => {
    vi.useFakeTimers();
    onTestFinished(() => vi.useRealTimers());
    await expect(show('<p>Tea</p>')).toMatchGoldenScreenshot('timers');
  });
  let tries = 0;
  test('retry', { retry: 1 }, async () => { await expect('<p>Tea</p>').toMatchGolden(); expect(tries++).toBe(1); });
  test('soft', async () => {
    await expect(show('<p>Tea</p>')).toMatchGoldenScreenshot('soft');
    expect.soft(1).toBe(2);
    await expect.soft(show('<p>Coffee</p>')).toMatchGoldenScreenshot('soft');
  });
  test('not awaited', () => { expect(show('<p>Tea</p>')).toMatchGolden(); });
  test('element', async () => { show('<h1>Tea</h1>'); await expect.element(page.getByRole('heading')).toMatchGolden(); });
  test('no match', () => expect(page.getByRole('alert')).toMatchGolden({ timeout: 100 }));
  test('two matches', () => (show('<p>Tea</p><p>Tea</p>'), expect(page.getByText('Tea')).toMatchGolden()));
  test('empty', () => (show(''), expect(page).toMatchGolden()));
  test('blank', () => (show(''), expect(page).toMatchGoldenScreenshot()));
  test('no room', () => expect(show('<div></div>')).toMatchGoldenScreenshot());
  test('url', () => expect(new URL(location.href)).toMatchGolden());
  test('outside', () => expect('<p>Tea</p>').toMatchGolden('../outside'));
  test('promise', () => expect(Promise.resolve('')).toMatchGolden());
`;

describe.for(BROWSER_VITESTS)('%s', (name) => {
  const folder = 'a.test.js/@chromium';

  test('goldens are refused in CI, recorded, compared, updated and pruned as in Node', async () => {
    const app = browserProject(name, LIFE);
    const inCi = await app.results([], { env: { CI: 'true' } });
    expect(Object.values(inCi.tests)).toEqual(Array(5).fill(says('The golden is missing')));
    expect(app.list('golden')).toEqual([]);

    expect(await app.test()).toMatchObject({ code: 0, output: expect.stringMatching(/Snapshots +5 written/) });
    const goldens = [
      `${folder}/element.html`,
      `${folder}/locator.html`,
      `${folder}/${shot('picture')}`,
      `${folder}/styles.styles`,
      'shop/card.html',
    ];
    expect(app.list('golden')).toEqual(goldens);
    expect(app.read('golden/shop/card.html')).toMatch(/<html lang="en">\s*<head><\/head>\s*<body>\s*<main /);

    const env = { VITE_TEXT: '6' };
    const changed = await app.results([], { env });
    expect(changed.tests).toEqual({
      element: says('"$5" → "$6"'),
      locator: says(`Accept: npx render-loop accept golden/${folder}/locator.html`),
      page: says('"$5" → "$6"'),
      picture: says('p.price'),
      styles: expect.stringMatching(/padding: 5px → 6px.*h1 { padding: 6px }/),
    });
    expect(changed.output).toMatch(/Snapshots +5 failed[^]*render-loop: 5 failed/);
    expect(app.list('.').filter((path) => /attachments\/.*png$/.test(path))).toHaveLength(3);

    app.write({ 'a.test.js': app.read('a.test.js').replace(/test\('element'.*/, '') });
    expect(await app.test(['--update'], { env })).toMatchObject({
      code: 0,
      output: expect.stringMatching(/4 updated/),
    });
    expect(app.read('golden/shop/card.html')).toContain('$6');
    await app.cli(['prune', '--yes']);
    expect(app.list('golden')).toEqual(goldens.slice(1));
  });

  test('screenshots are those of a page of that size, and misuse gets a message', async () => {
    const app = browserProject(name, DETAILS);
    const { tests, output } = await app.results();
    expect(output).toMatch(/FAIL .* > soft\n.*The screenshot differs/);
    expect(tests).toEqual({
      soft: says('expected 1 to be 2'),
      pictures: 'passed',
      hover: 'passed',
      scope: 'passed',
      styles: 'passed',
      'fake timers': 'passed',
      retry: 'passed',
      'not awaited': says('toMatchGolden was not awaited'),
      element: says('Wait for the page, then write: await expect(locator).toMatchGolden(…)'),
      'no match': says('matched no element within 100 ms'),
      'two matches': says('matches 2 elements'),
      empty: says('The page is empty'),
      blank: says('The screenshot is blank'),
      'no room': says('takes up no room'),
      url: says('cannot check a URL'),
      outside: says('"../outside"'),
      promise: says('await it first'),
    });
    expect(app.list(`golden/${folder}`)).toEqual(['retry.html', 'styles.styles']);
    expect(app.read(`golden/${folder}/styles.styles`)).toMatch(/414[^]*hover[^]*#f00|414[^]*hover[^]*#ff0000/);

    const golden = (title) => readFileSync(join(app.path, 'golden', shot(title)));
    const page = await open(LONG, { viewport: { width: 414, height: 896 } });
    for (const [title, target, options] of [
      ['viewport', page, {}],
      ['whole', page, { fullPage: true, mask: ['.clock'] }],
      ['table', page.locator('table'), {}],
      ['clip', page, { clip: { x: 0, y: 0, width: 100, height: 40 } }],
    ]) {
      const { bytes } = await takeScreenshot(target, options);
      expect({ title, ...(await compareImages(bytes, golden(title))) }).toMatchObject({ title, pass: true });
    }
    const colourAt = (title, x, y) => {
      const { data, width } = PNG.sync.read(golden(title));
      return data.toString('hex', (y * width + x) * 4, (y * width + x) * 4 + 3);
    };
    expect([colourAt('hover', 2, 2), colourAt('hover-page', 302, 824)]).toEqual(['ff0000', 'ff0000']);
  });

  test('a plugin in the root serves a Node and a browser project, and one report covers both', async () => {
    const projects = `projects: [{ test: { name: 'node', include: ['b.test.js'] } },
      { extends: true, test: { name: 'ui', include: ['a.test.js'], browser: ${BROWSER} } }]`;
    const body = "test('t', () => expect('<p>Tea</p>').toMatchGolden());";
    const app = browserProject(name, `import 'render-loop/vitest'; ${body}`, {
      'vitest.config.mjs': pluginConfig(projects),
      'b.test.js': `import { expect, test } from 'vitest'; ${body}`,
    });
    const { stdout, stderr } = await app.test(['--reporter=json']);
    expect(stderr.match(/render-loop: .*/g)).toEqual(['render-loop: 2 written']);
    expect(stdout).not.toContain('render-loop: ');
    expect(app.list('golden')).toEqual(['a.test.js/@ui (chromium)/t.html', 'b.test.js/@node/t.html']);
  });

  test('without the plugin, the import says what to add', async () => {
    const app = browserProject(name, '', {
      'vitest.config.mjs': pluginConfig(`browser: ${BROWSER}`, 'plugins: []'),
      'a.test.js': "import 'render-loop/vitest';",
    });
    expect(await app.test()).toMatchObject({ code: 1, output: says('add plugins: [renderLoop()]') });
  });
});
