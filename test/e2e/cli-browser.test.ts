import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createServer } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { sleep } from '../../src/base/timers.ts';
import { Folder, REPOSITORY } from '../support/folder.ts';
import { PASSWORD, loginApp } from '../support/login-app.ts';
import { serve } from '../support/server.ts';

const APP = {
  'index.html': '<!doctype html><title>Shop</title><div id="root"></div><script type="module" src="/main.js"></script>',
  'main.js': `import './theme.css';
const { price } = await (await fetch('/api/product')).json();
document.querySelector('#root').innerHTML = \`<div class="card"><h2>Desk lamp</h2><p class="price">$\${price}</p></div>
  <footer>Free shipping</footer><small>Request \${crypto.randomUUID()}</small>\`;
`,
  'theme.css': '.card {\n  padding: 8px;\n}\n.price {\n  color: green;\n}\n',
};

/** A Vite dev server whose data takes 700 ms. `edit` starts from the first version of every file. */
async function viteApp() {
  const folder = new Folder(APP);
  const product = { price: 40 };
  const answer = (_, response) => void sleep(700).then(() => response.end(JSON.stringify(product)));
  const api = { name: 'api', configureServer: ({ middlewares }) => void middlewares.use('/api/product', answer) };
  const server = { host: '127.0.0.1', port: 0, watch: null, fs: { strict: false } };
  const vite = await createServer({ root: folder.path, configFile: false, logLevel: 'silent', server, plugins: [api] });
  onTestFinished(() => vite.close());
  const url = (await vite.listen()).resolvedUrls.local[0];
  const edit = (file, from, to) => {
    folder.write({ ...APP, [file]: APP[file].replace(from, to) });
    vite.environments.client.moduleGraph.invalidateAll();
  };
  const run = (command, ...flags) => folder.cli([command, url, ...flags]);
  return { folder, url, product, edit, run };
}

test('the loop names each edit to a Vite app, and is quiet without one', async () => {
  const { folder, product, edit, run } = await viteApp();
  expect(await run('capture')).toMatchObject({ code: 2, stderr: expect.stringMatching(/app shell.*--browser/) });
  expect((await run('capture', '--browser')).output).toMatch(/^Snapshot saved: \S+\n$/);
  expect((await run('calibrate', '--browser', '--apply', '--interval=0')).output).toContain('{uuid}');
  for (let round = 0; round < Number(process.env.BROWSER_RUNS ?? 1); round++)
    expect(await run('recheck', '--exit-code')).toMatchObject({
      code: 0,
      output: expect.stringMatching(/^No difference/),
    });

  product.price = 35;
  edit('main.js', 'Free shipping', 'undefined');
  const leaked = await run('recheck', '--browser', '--expect-selector=.price', '-f', 'json');
  expect(leaked.code).toBe(1);
  expect(JSON.parse(leaked.stdout)).toMatchObject({
    summary: { changes: [{ selector: 'p.price', before: '$40', after: '$35' }, { selector: 'footer' }] },
    assertion: { inside_scope_changed: true, out_of_scope: { changes: [{ selector: 'footer', after: 'undefined' }] } },
    errors: [],
    styles: [],
  });

  product.price = 40;
  edit('theme.css', 'green', 'red');
  expect(await run('recheck', '--expect-selector=.price')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(
      /^Assertion OK: all changes confined.*\n.*\nStyles:\n {2}\.price .*theme\.css:5 +\.price { color: red }\n$/,
    ),
  });
  edit('theme.css', '8px', '12px');
  const restyled = await run('recheck', '--expect-selector=.price', '-f', 'json');
  const rules = [{ selector: '.card', source: expect.stringMatching(/theme\.css$/), line: 2 }];
  const styles = [{ selector: '.card', properties: [{ name: 'padding', before: '8px', after: '12px' }], rules }];
  expect(restyled.code).toBe(1);
  expect(JSON.parse(restyled.stdout)).toMatchObject({ diff: '', styles, assertion: { out_of_scope: { styles } } });

  edit('main.js', /$/, 'cart.open();');
  const thrown = await run('recheck', '--expect-selector=.price');
  expect(thrown.code).toBe(1);
  expect(thrown.stdout).toMatch(/^Assertion FAILED: the page has 1 new error/);
  expect(thrown.stdout).toContain('New errors:\n  • Uncaught ReferenceError: cart is not defined (/main.js:5)\n');
  const [, before, after] = /(\S+) -> (\S+)/.exec(thrown.stdout);
  expect((await folder.cli(['compare', before, after])).stdout).toContain('cart is not defined');
}, 600_000);

test('a recheck opens the page as its reference was, and tells an app that no longer renders', async () => {
  let script = "root.innerHTML = `<p>${innerWidth}</p>`; console.error('Known since ' + Date.now())";
  const { url } = await serve(() => `<!doctype html><div id="root"></div><script>${script}</script>`);
  const folder = new Folder();
  const run = (command, ...flags) => folder.cli([command, url, ...flags]);
  expect((await run('capture', '--browser', '--viewport=375x667', '--wait-for=p')).code).toBe(0);
  expect((await run('recheck', '--exit-code')).output).toMatch(/^No difference/);
  expect((await run('recheck', '--browser', '--viewport=800x600')).stderr).toMatch(/was captured at 375x667\./);

  script = "throw new Error('no store')";
  const broken = await run('recheck', '--exit-code', '--timeout=5');
  expect(broken).toMatchObject({ code: 1, stdout: expect.stringMatching(/Uncaught Error: no store[^]*-.*<p>375/) });
  expect((await run('capture', '--browser')).stderr).toMatch(/^The app has rendered nothing\..*Error: no store/);
});

test('a recheck sees styles under the mouse and a page that is hidden, and calibrate warns of styles that vary', async () => {
  let style = () => 'a:hover { color: red }';
  const { url } = await serve(() => `<!doctype html><style>${style()}</style><main><a href="/">Tea</a></main>`);
  const folder = new Folder();
  const run = (command, ...flags) => folder.cli([command, url, ...flags]);
  await run('capture', '--browser');
  style = () => 'a:hover { color: blue }';
  const hovered = await run('recheck', '--exit-code');
  expect(hovered).toMatchObject({ code: 1, stdout: expect.stringContaining('a:hover  color: #ff0000 → #0000ff') });
  const [, before, after] = /(\S+) -> (\S+)/.exec(hovered.stdout);
  expect((await folder.cli(['compare', before, after, '--exit-code'])).code).toBe(1);

  style = () => 'main { display: none }';
  expect(await run('recheck', '--expect-selector=a')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Styles out of scope:\n  page  content: displayed → not displayed'),
  });

  let visits = 0;
  style = () => `main { padding: ${visits++}px }`;
  expect((await run('calibrate', '--browser', '--interval=0')).stderr).toMatch(/Styles vary.*main \(padding\)/);
});

test.each([
  [['--viewport=800x600'], '--viewport and --wait-for act on a browser. Add --browser.'],
  [['--browser', '--viewport=wide'], /^Bad --viewport "wide": .*such as "1280x720"/],
  [['--browser', '--relay=http://localhost:1'], '--relay and --browser each say where the page comes from. Use one.'],
  [['--browser', '--data=a=1'], /^A browser opens \S+ with GET\./],
  [['--browser'], /^CHROMIUM_PATH is missing, and there is no such file\. Install Chrome or Chromium/],
])('capture %j is refused', async (flags, message) => {
  const { url, requests } = await serve(() => '<p>Hi</p>');
  const result = await new Folder().cli(['capture', url, ...flags], { env: { CHROMIUM_PATH: 'missing' } });
  expect(result).toMatchObject({ code: 2, stdout: '' });
  expect(result.stderr).toMatch(message);
  expect(requests).toEqual([]);
});

test('a served app shell is refused until it is allowed', async () => {
  const { url } = await serve(() => APP['index.html']);
  const folder = new Folder({ 'golden/app.json': { cases: [{ id: 'home', url }] } });
  const refused = { code: 2, stderr: expect.stringContaining('The page is an app shell') };
  expect(await folder.cli(['store', url], { input: APP['index.html'] })).toMatchObject(refused);
  expect(await folder.cli(['calibrate', url])).toMatchObject(refused);
  expect(await folder.cli(['golden-record', 'app', '--interval=0'])).toMatchObject(refused);

  expect((await folder.cli(['capture', url, '--allow-blank'])).code).toBe(0);
  expect((await folder.cli(['recheck', url, '--exit-code'])).code).toBe(0);
  expect((await folder.cli(['recheck', url, '--browser'])).stderr).toContain('was not captured in a browser');
  const [snapshot] = folder.list('.render-loop/snapshots').map((file) => `.render-loop/snapshots/${file}`);
  folder.write({ [snapshot]: { ...JSON.parse(folder.read(snapshot)), allow_blank: undefined } });
  expect(await folder.cli(['recheck', url, '--exit-code'])).toMatchObject(refused);

  folder.write({ 'golden/app.json': { allowBlank: true, cases: [{ id: 'home', url }] } });
  expect((await folder.cli(['golden-record', 'app', '--interval=0'])).code).toBe(0);
});

test('a login form in place of the page is warned of, and a suite lends its login', async () => {
  const form = await serve(() => '<h1>Sign in</h1><form><input name="user"><input type="password"></form>');
  const app = await loginApp();
  const folder = new Folder({ 'golden/shop.json': app.manifest });
  const run = (...args) => folder.cli(args, { env: { APP_PASSWORD: PASSWORD } });
  expect((await run('capture', `${form.url}/orders`)).stderr).toMatch(
    /^Warning: \S+ shows a login form\..*--suite NAME/,
  );
  expect((await run('capture', `${form.url}/login`)).stderr).toBe('');

  for (const flags of [[], ['--browser']]) {
    app.state.price = '$40';
    expect(await run('capture', `${app.url}/stock`, '--suite=shop', ...flags)).toMatchObject({ code: 0, stderr: '' });
    app.state.price = '$35';
    expect((await run('recheck', `${app.url}/stock`, '--suite=shop')).stdout).toContain('$40 → $35');
  }
  expect(
    folder
      .list('.render-loop')
      .map((file) => folder.read(`.render-loop/${file}`))
      .join(),
  ).not.toMatch(/wörd|session-/);
});

test('init --skill copies the skill, and keeps one that was edited', async () => {
  const folder = new Folder({ 'package.json': {} });
  const path = '.claude/skills/render-loop/SKILL.md';
  await folder.cli(['init']);
  expect(folder.has(path)).toBe(false);
  expect((await folder.cli(['init', '--skill'])).stdout).toContain(`Wrote ${path}.`);
  expect(folder.read(path)).toBe(readFileSync(join(REPOSITORY, 'SKILL.md'), 'utf8'));
  folder.write({ [path]: 'Ours', '.agents/notes.md': '' });
  expect((await folder.cli(['init', '--skill'])).stderr).toContain('is left as it is');
  expect(folder.read(path)).toBe('Ours');
  expect(folder.has('.agents/skills/render-loop/SKILL.md')).toBe(true);
});
