import { expect, test } from 'vitest';
import { Consumer } from '../support/consumer.ts';
import { Folder } from '../support/folder.ts';
import { PASSWORD, loginApp } from '../support/login-app.ts';
import { serve } from '../support/server.ts';

const env = { APP_PASSWORD: PASSWORD };

test('a browser opens the cases of a suite with the cookies of its login', async () => {
  const app = await loginApp();
  app.state.footer = '<script>document.write(innerWidth)</script>';
  const cases = [
    { id: 'home', url: '/home', browser: false },
    { id: 'stock', url: '/stock' },
  ];
  const folder = new Folder({ 'golden/shop.json': { ...app.manifest, viewport: '375x667', cases } });
  expect((await folder.cli(['golden-record', 'shop', '--interval=0'], { env })).code).toBe(0);
  expect(folder.read('golden/shop/home.html')).not.toContain('375');
  expect(folder.read('golden/shop/stock.html')).toMatch(/<footer>\s*375/);
  app.state.price = '$35';
  expect((await folder.cli(['golden-verify', 'shop'], { env })).stdout).toMatch(/^OK home\nCHANGED stock .*"\$35"/);
});

/** A page that a script draws, with a visit counter for noise and its price far below the fold. */
async function drawnShop() {
  const state = { price: 40, padding: 8, visits: 0 };
  const { url } = await serve(({ url: path }, response) => {
    if (path === '/favicon.ico') return '';
    if (path === '/plain') return '<p>Terms</p>';
    if (path === '/shop.css')
      return void response
        .setHeader('content-type', 'text/css')
        .end(`.card {\n  padding: ${state.padding}px;\n  margin-top: 900px;\n  background: gold;\n}`);
    const content = `<h1 id="visits">${String(++state.visits * 7919)}</h1><div class="card"><h2 class="price">$${state.price}</h2></div>`;
    return `<!doctype html><link rel="stylesheet" href="/shop.css"><div id="root"></div><script>root.innerHTML = '${content}'</script>`;
  });
  const cases = [
    { id: 'home', url: '/' },
    { id: 'terms', url: '/plain', browser: false },
  ];
  return { state, manifest: { baseUrl: url, viewport: '400x300', check: ['screenshot', 'styles', 'html'], cases } };
}

const SHOT = `shop/home.chromium-${process.platform}.png`;
const GOLDENS = ['shop.json', SHOT, 'shop/home.html', 'shop/home.styles', 'shop/terms.html'];

test('one manifest gives three kinds of golden, and a screenshot fails under the cause that explains it', async () => {
  const { state, manifest } = await drawnShop();
  const folder = new Folder({ 'golden/shop.json': manifest });
  const verify = (...flags) => folder.cli(['golden-verify', 'shop', ...flags]);
  expect((await folder.cli(['golden-record', 'shop', '--interval=0'])).stdout).toContain('#visits::text');
  expect(folder.list('golden')).toEqual(GOLDENS);
  expect(await verify()).toMatchObject({ code: 0, stdout: expect.stringMatching(/^OK home\nOK terms\n/) });

  state.padding = 30;
  const { code, stdout } = await verify();
  expect(code).toBe(1);
  expect(stdout).toMatch(
    /^CHANGED home \(styles\)\n +\.card +padding: 8px → 30px +shop\.css:2 .*\nCHANGED home \(screenshot\)\nOK terms\n/,
  );
  const ids = stdout.match(/(?<=\[)[\da-f]{8}(?=\])/g);
  expect(ids).toHaveLength(1);
  expect((await folder.cli(['accept', '--group', ids[0]])).code).toBe(0);

  state.price = 35999;
  const [home] = JSON.parse((await verify('-f', 'json')).stdout).cases;
  expect(home).toMatchObject({
    status: 'changed',
    checks: { html: 'changed', styles: 'ok', screenshot: 'changed' },
    image: { elements: expect.arrayContaining(['h2.price']) },
  });
  expect(JSON.parse((await folder.cli(['report', '-f', 'json'])).stdout).groups).toHaveLength(1);
}, 400_000);

test('goldenSuite has a test for each of them, and shares them with the command line', async () => {
  const { state, manifest } = await drawnShop();
  const app = new Consumer('vitest-4-browser', {
    'golden/shop.json': manifest,
    'suite.test.mjs':
      "import { goldenSuite } from 'render-loop/vitest'; goldenSuite('golden/shop.json', { interval: 0 });",
  });
  const passed = { home: 'passed', 'home (styles)': 'passed', 'home (screenshot)': 'passed', terms: 'passed' };
  expect((await app.results()).tests).toEqual(passed);
  expect(app.list('golden')).toEqual(GOLDENS);

  state.padding = 30;
  expect((await app.results()).tests).toEqual({
    ...passed,
    'home (styles)': expect.stringMatching(/padding: 8px → 30px +shop\.css:2/),
    'home (screenshot)': expect.stringMatching(/The styles changed:\s+\.card +padding/),
  });
  expect((await app.test(['--update'])).output).toMatch(/Snapshots +2 updated/);
  expect((await app.cli(['golden-verify', 'shop'])).code).toBe(0);
}, 400_000);

test.each([
  [{ check: ['style'] }, /"check" must be a list with one or more of "html", "styles" and "screenshot"/],
  [{ check: [] }, /"check" must be a list with one or more/],
  [{ check: ['styles'], browser: false }, /case 1: styles and screenshots need a browser/],
  [{ viewport: 'wide' }, /"viewport" must be a width and a height/],
  [{ browser: true, data: 'a=1' }, /case 1: a browser opens a page with GET\. Give this case "browser": false\./],
])('the case %j is refused', async (keys, message) => {
  const folder = new Folder({ 'golden/shop.json': { cases: [{ id: 'a', url: 'http://localhost:1/', ...keys }] } });
  expect(await folder.cli(['golden-verify', 'shop'])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(message),
  });
});
