import { expect, test } from 'vitest';
import { Folder } from '../support/folder.ts';
import { PASSWORD, loginApp } from '../support/login-app.ts';
import { links, page, range, site } from '../support/sites.ts';

test('a URL becomes a green suite in three commands, and a second crawl names only its new cases', async () => {
  const items = range(5, (id) => `/item/${id}`);
  const routes = Object.fromEntries(items.map((path) => [path, page(`<p>${path}</p>`)]));
  const shop = await site({ '/': page(links(...items, '/logout', '/typo')), ...routes });
  const folder = new Folder({ 'package.json': {} });
  expect((await folder.cli(['crawl', shop.url, '--suite', 'shop', '--per-template=2'])).output)
    .toBe(`Fetched 7 URLs and found 2 templates. Added 3 cases to golden/shop.json.

Added:
  home  /
  item-1  /item/1
  item-2  /item/2

Templates with more pages than cases:
  /item/*  2 of 5 pages

Left out:
  3 URLs like others of the same template (--per-template): /item/5, /item/4, …
  1 URL that would log out: /logout

Broken links:
  /typo  404, linked from /

Next: npx render-loop golden-record shop
`);
  expect((await folder.cli(['golden-record', 'shop', '--interval=0'])).code).toBe(0);
  expect((await folder.cli(['golden-verify', 'shop'])).code).toBe(0);
  expect((await folder.cli(['crawl', '--suite', 'shop'])).stdout).toMatch(
    /\nNext: npx render-loop golden-record shop item-3\n$/,
  );
});

test('a login in the manifest is used, and its password is not written', async () => {
  const app = await loginApp();
  const folder = new Folder({ 'golden/shop.json': { login: app.manifest.login } });
  const args = ['crawl', `${app.url}/stock`, '--suite=shop', '--exclude=sitemap', '--exclude=robots', '-f', 'json'];
  expect(await folder.cli(args, { env: { APP_PASSWORD: 'wrong' } })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Login failed at'),
  });
  const { added } = JSON.parse((await folder.cli(args, { env: { APP_PASSWORD: PASSWORD } })).stdout);
  expect(added.map(({ id }) => id)).toEqual(['stock', 'welcome']);
  expect(folder.read('golden/shop.json')).toContain('${APP_PASSWORD}');
});

test('--browser finds the routes of a built app, and the suite opens them in a browser', async () => {
  const script = `root.innerHTML = '<h1>' + location.pathname + '</h1><a href="/cart">Cart</a>'`;
  const shell = `<!doctype html><link rel="icon" href="data:,"><div id="root"></div><script>${script}</script>`;
  const folder = new Folder({ 'package.json': {}, 'dist/index.html': shell });
  expect((await folder.cli(['crawl', 'dist', '--suite=app', '--browser'])).code).toBe(0);
  expect(JSON.parse(folder.read('golden/app.json'))).toEqual({
    baseUrl: '../dist',
    browser: true,
    cases: [
      { id: 'home', url: '/' },
      { id: 'cart', url: '/cart' },
    ],
  });
});

test.each([
  [['--suite=shop'], 'crawl needs a URL or a built folder: render-loop crawl http://localhost:8000 --suite NAME'],
  [
    ['dits', '--suite=shop'],
    'There is no folder "dits". Name a built folder, or a whole URL such as http://localhost:8000/.',
  ],
  [['package.json', '--suite=shop'], 'package.json is a file. Name the folder that holds the built site.'],
  [['src', '--suite=shop'], 'src holds no HTML file. Build the site, and name the folder of its output.'],
])('crawl %j is refused', async (args, message) => {
  const folder = new Folder({ 'package.json': {}, 'src/app.js': '' });
  expect(await folder.cli(['crawl', ...args])).toMatchObject({ code: 2, stdout: '', stderr: `${message}\n` });
});
