import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { crawl } from '../../src/operations/crawl.ts';
import { record } from '../../src/operations/record.ts';
import { contextOf } from '../support/context.ts';
import { Folder } from '../support/folder.ts';
import { serve } from '../support/server.ts';
import { links, page, range, site, sitemap } from '../support/sites.ts';

const project = (files = {}) => new Folder({ 'package.json': {}, ...files });

async function crawled(address, input = {}, folder = project()) {
  const context = contextOf(folder);
  const result = await crawl(context, { site: address, suite: 'shop', request: {}, ...input });
  const leftOut = Object.fromEntries(result.leftOut.map(({ reason, urls }) => [reason, urls]));
  return { ...result, leftOut, folder, urls: result.added.map(({ url }) => url), warnings: context.warnings };
}

const product = (name, extra = '') =>
  page(`<div class="product"><h1>${name}</h1><p class="price">$1</p>${extra}</div>`);

describe('templates', () => {
  test('10,000 products give three cases, after a few dozen requests', async () => {
    const all = range(10_000, (id) => `https://shop.example/product/${id}`);
    const shop = await site(
      { '/': page(links('/about')), '/about': page('<h1>About</h1>'), '/sitemap.xml': sitemap(all) },
      ({ pathname }) => (pathname.startsWith('/product/') ? product(pathname) : undefined),
    );
    const { urls, templates } = await crawled(shop.url);
    expect(urls).toEqual(['/', '/about', '/product/1', '/product/2', '/product/3']);
    expect(templates[0]).toEqual({ shape: '/product/*', pages: 10_000, cases: 3 });
    expect(shop.requests.length).toBeLessThan(100);
    expect((await crawled(shop.url, { perTemplate: 1 })).urls).toEqual(['/', '/about', '/product/1']);
  });

  test('a page that is built otherwise is kept, although its URL is like the rest', async () => {
    const names = ['lamp', 'desk', 'chair', 'rug', 'shelf', 'sofa', 'table', 'vase'].map((name) => `/shop/${name}`);
    const routes = Object.fromEntries(names.map((name) => [name, product(name)]));
    routes['/shop/table'] = page(
      '<form class="gift"><label>To</label><input type="email"><button>Send</button></form>',
    );
    routes['/shop/vase'] = product('Vase', '<div class="sold-out">Sold out</div>');
    const { urls } = await crawled((await site({ '/': page(links(...names)), ...routes })).url);
    expect(urls).toEqual(['/', '/shop/chair', '/shop/desk', '/shop/table', '/shop/vase']);
  });

  test('another sort order, return address or campaign makes no other page', async () => {
    const variants = ['/list?sort=name&dir=asc', '/edit?next=%2Flist', '/edit?next=%2F'];
    const home = page(links(...variants, '/list', '/list?utm_source=mail', '/list#top', '/order?order=12'));
    const { urls, leftOut } = await crawled((await site({ '/': home }, () => page('<p>Page</p>'))).url);
    expect(urls).toEqual(['/', '/edit?next=%2Flist', '/list', '/order?order=12']);
    expect(leftOut).toEqual({ variant: [variants[0], variants[2]] });
  });
});

describe('what is never requested', () => {
  test.each([
    ['<a href="/logout">Bye</a>', 'logout'],
    ['<a href="/index.php?action=sign_out">Bye</a>', 'logout'],
    ['<a href="/session/end"><span>Log&nbsp;out</span></a>', 'logout'],
    ['<a href="/posts/1/delete">x</a>', 'action'],
    ['<a href="/cart.php?removeItem=3">x</a>', 'action'],
    ['<a href="/p/7">Details</a><a href="/p/7" title="Delete">x</a>', 'action'],
    [`<a href="/p/7" onclick="return confirm('Sure?')">x</a>`, 'action'],
    ['<a href="/p?id=7&amp;_wpnonce=1a2b3c">x</a>', 'token'],
    ['<a href="/p/7" data-method="put">x</a>', 'method'],
    ['<a href="/p/7" hx-post="/p/7">x</a>', 'method'],
  ])('%s', async (link, reason) => {
    const shop = await site({ '/': page(link) }, () => page('<p>Done</p>'));
    const { leftOut } = await crawled(shop.url);
    expect(Object.keys(leftOut)).toEqual([reason]);
    expect(shop.asked().filter((url) => !/sitemap|robots/.test(url))).toEqual(['/']);
    expect(JSON.stringify(leftOut)).not.toContain('1a2b3c');
  });

  test.each([
    '<a href="/help/how-to-delete-your-account">How to delete your account</a>',
    '<a href="/search?q=delete">Search</a>',
    '<a href="/library/os#os.remove" title="os.remove">remove</a>',
    '<a href="/sql/dml-3.html">DELETE</a>',
    '<a href="/p/7" data-method="delete">x</a><a href="/p/7">Show</a>',
  ])('%s is a page', async (link) => {
    const { urls } = await crawled((await site({ '/': page(link) }, () => page('<p>Page</p>'))).url);
    expect(urls).toHaveLength(2);
  });

  test('a hazard behind a redirect or in a sitemap, and any other origin', async () => {
    const other = await site({}, () => page('<p>Other</p>'));
    const shop = await site({
      '/': page(`${links('/bye', '/away', other.url)}<form method="post" action="/order"><button>Buy</button></form>`),
      '/bye': { location: '/logout' },
      '/away': { location: other.url },
      '/robots.txt': { type: 'text/plain', body: `Sitemap: ${other.url}/map.xml` },
      '/map.xml': sitemap([`${other.url}/logout`, `${other.url}/unlinked`]),
      '/unlinked': page('<p>Unlinked</p>'),
    });
    expect((await crawled(shop.url)).urls).toEqual(['/', '/unlinked']);
    expect(other.requests).toEqual([]);
    expect(shop.asked()).not.toContain('/logout');
    expect(shop.requests.filter(({ method }) => method !== 'GET')).toEqual([]);
  });
});

const WORDS = ['red', 'green', 'blue', 'oak', 'pine', 'steel', 'small', 'large'];

test.each([
  ['a calendar', ({ searchParams }) => links(`/trap?month=${Number(searchParams.get('month')) + 1}`)],
  ['pages with no end', ({ pathname }) => links(`/trap/page/${Number(/\d*$/.exec(pathname)[0]) + 1}`)],
  ['facets in the query', ({ search }) => links(...WORDS.map((word) => `/trap${search || '?'}&${word}=1`))],
  ['facets in the path', ({ pathname }) => links(...WORDS.map((word) => `${pathname}/${word}`))],
  ['a relative link', () => links('more/trap')],
])('%s cannot trap it', async (_name, linksOn) => {
  const routes = { '/': page(links('/trap', '/a')), '/a': page(links('/b')), '/b': page('<p>Deep</p>') };
  const shop = await site(routes, (url) => (url.pathname.includes('trap') ? page(linksOn(url)) : undefined));
  const { urls, leftOut } = await crawled(shop.url);
  expect(urls).toContain('/b');
  expect(urls.length).toBeLessThan(25);
  expect(leftOut).toHaveProperty('endless');
  expect(shop.requests.length).toBeLessThan(300);
});

test('sitemaps are read through indexes and gzip, and one that is damaged is named', async () => {
  const index = ['a.xml.gz', 'b.xml', 'sitemap.xml'].map((name) => `<loc>https://shop.example/${name}</loc>`);
  const shop = await site({
    '/': page('<p>Home</p>'),
    '/sitemap.xml': `\uFEFF<sitemapindex>\r\n${index.join('\r\n')}</sitemapindex>`,
    '/a.xml.gz': { type: 'application/gzip', body: gzipSync(sitemap(['https://shop.example/p?a=1&amp;b=2'])) },
    '/b.xml': { body: gzipSync('<urlset>').subarray(0, 12) },
    '/p?a=1&b=2': page('<p>Unlinked</p>'),
  });
  const { urls, warnings } = await crawled(shop.url);
  expect(urls).toEqual(['/', '/p?a=1&b=2']);
  expect(warnings).toEqual([`The sitemap /b.xml of ${shop.url} cannot be read, so its pages may be missed.`]);
});

test('the limits say what they left out, and no more requests run at once than allowed', async () => {
  const load = { now: 0, most: 0 };
  const { url, requests } = await serve(async () => {
    load.most = Math.max(load.most, ++load.now);
    await new Promise((wake) => setTimeout(wake, 5));
    load.now--;
    return page(links('/docs/a', '/docs/old', '/blog', '/help', '/team', '/jobs'));
  });
  const filtered = await crawled(url, { include: ['/docs/*'], exclude: ['old'], concurrency: 2 });
  expect(filtered.urls).toEqual(['/docs/a']);
  expect(filtered.leftOut.excluded).toEqual(expect.arrayContaining(['/', '/blog', '/docs/old']));
  expect(requests.map((request) => request.url)).not.toContain('/docs/old');
  expect(load.most).toBe(2);
  const limited = await crawled(url, { maxPages: 3 });
  expect([limited.fetched, limited.leftOut.limit.length]).toEqual([3, 4]);
});

describe('a second crawl', () => {
  test('adds new pages, keeps every edit, and lists what is broken or gone', async () => {
    const routes = Object.fromEntries(['/old', '/moved', '/dull'].map((path) => [path, page(`<p>${path}</p>`)]));
    const shop = await site({ '/': page(links(...Object.keys(routes))), ...routes });
    const { folder } = await crawled(shop.url);
    const edit = (text) =>
      `\uFEFF${text.replace('"home", "url": "/"', '"start", "url": "/", "mask": [".ad"] /* mine */')}`
        .replace(/.*dull.*\n/, '')
        .replaceAll('\n', '\r\n');
    const edited = edit(folder.read('golden/shop.json'));
    folder.write({ 'golden/shop.json': edited });
    expect((await crawled(undefined, {}, folder)).added).toEqual([]);
    expect(folder.read('golden/shop.json')).toBe(edited);

    delete shop.routes['/old'];
    Object.assign(shop.routes, {
      '/': page(links('/new', '/typo', '/dull')),
      '/moved': { status: 301, location: '/new' },
      '/new': page('<p>New</p>'),
    });
    expect(await crawled(shop.url, {}, folder)).toMatchObject({
      leftOut: { removed: ['/dull'] },
      broken: [{ url: '/typo', status: 404, from: '/' }],
      gone: [
        { id: 'moved', status: 301, location: '/new' },
        { id: 'old', status: 404 },
      ],
    });
    const last = '{ "id": "old", "url": "/old" }';
    expect(folder.read('golden/shop.json')).toBe(
      edited.replace(last, `${last},\r\n    { "id": "new", "url": "/new" }`),
    );
  });

  test('spells its URLs from a "baseUrl" that has a path', async () => {
    const shop = await site({ '/admin': page(links('/admin/users', '/help')) }, ({ pathname }) =>
      /users|help/.test(pathname) ? page(`<p>${pathname}</p>`) : undefined,
    );
    const folder = project({ 'golden/shop.json': { baseUrl: `${shop.url}/admin` } });
    await crawled(undefined, {}, folder);
    const { cases } = await record(contextOf(folder), { suite: 'shop', interval: 0 });
    expect(cases.map(({ id, error }) => error ?? id)).toEqual(['admin', 'admin-users', 'help']);
  });
});

test('a link cannot make the manifest send a variable of the environment', async () => {
  const { urls } = await crawled((await site({ '/': page(links('/s?q=${HOME}')) }, () => page('<p>Page</p>'))).url);
  expect(urls).toEqual(['/', '/s?q=$%7BHOME}']);
});

test('a built folder gives a suite that records with no server', async () => {
  const folder = project({
    'dist/index.html': page(links('/docs/guide/', '/docs/gone.html'), '<link rel="stylesheet" href="/docs/site.css">'),
    'dist/site.css': 'p {}',
    'dist/guide/index.html': page('<h1>Guide</h1>'),
    'dist/caf\u00e9 #1.html': page('<h1>Unlinked</h1>'),
    'dist/.cache/index.html': page('<h1>Private</h1>'),
  });
  expect((await crawled('dist', {}, folder)).broken).toMatchObject([{ url: '/gone.html', status: 404 }]);
  expect(JSON.parse(folder.read('golden/shop.json')).baseUrl).toBe('../dist');
  await record(contextOf(folder), { suite: 'shop', interval: 0 });
  expect(folder.list('golden/shop')).toEqual(['caf\u00e9-1.html', 'guide.html', 'home.html']);
});

test.each([
  [{ status: 500, body: 'Oops' }, 'The crawl found no page, so nothing was written. / answered with HTTP status 500.'],
  ['<!doctype html><div id="root"></div><script src="/app.js"></script>', '--browser'],
  [{ location: 'http://localhost:1/' }, 'redirects to http://localhost:1/, which is outside that site.'],
])('a start page like %j is an error, and nothing is written', async (answer, message) => {
  const folder = project();
  await expect(crawled((await site({ '/': answer })).url, {}, folder)).rejects.toThrow(message);
  expect(folder.list('.')).toEqual(['package.json']);
});
