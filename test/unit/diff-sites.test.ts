import { describe, expect, test } from 'vitest';
import { jsonReport } from '../../src/format/json-report.ts';
import { isClean, totalsText } from '../../src/format/report.ts';
import { diff } from '../../src/operations/diff/diff.ts';
import { contextOf } from '../support/context.ts';
import { Folder } from '../support/folder.ts';
import { formApp } from '../support/form-app.ts';
import { PASSWORD, loginApp } from '../support/login-app.ts';
import { links, page, range, site, sitemap } from '../support/sites.ts';

async function compared(sides, input = {}, files = {}) {
  const folder = new Folder({ 'package.json': {}, ...files });
  const before = folder.list('.');
  const { report, wholeOf } = await diff(contextOf(folder), {
    sides,
    request: {},
    interval: 0,
    detail: 'changes',
    ...input,
  });
  expect(folder.list('.')).toEqual(before);
  const json: any = jsonReport({ report, wholeOf });
  const summaries = json.groups.map(({ summary }) => summary);
  return { ...json, summaries, isClean: isClean(report), headline: totalsText(report) };
}

const below = (name, files) => Object.entries(files).map(([path, content]) => [`${name}/${path}`, content]);
const folders = (before, after, input = {}) =>
  compared(['a', 'b'], input, Object.fromEntries([...below('a', before), ...below('b', { ...before, ...after })]));
const servers = async (before, after, input = {}, files = {}) =>
  compared([(await site(before)).url, (await site({ ...before, ...after })).url], input, files);

describe('two folders', () => {
  const SHOP = Object.fromEntries(range(5, (id) => [`p${id}.html`, page(`<p class="price">$${id}0</p>`)]));

  test('give one group for each edit, and count the equal pages', async () => {
    const edited = Object.fromEntries(range(4, (id) => [`p${id}.html`, SHOP[`p${id}.html`].replace('Ltd', 'Inc')]));
    edited['p2.html'] = edited['p2.html'].replace('$20', '$2');
    const { summaries, totals } = await folders(SHOP, { ...edited, 'new/index.html': page('<p>New</p>') });
    expect(summaries).toEqual(['p.price  "$20" → "$2"', 'footer  "Acme Ltd" → "Acme Inc"']);
    expect(totals).toEqual({ changed: 4, added: 1, removed: 0, renamed: 0, passed: 1 });
  });

  test('give the same groups to a report that shows no page, and tell it of no shortened lists', async () => {
    const rows = (name) => page(`<p class="${name}">${'Solid oak. '.repeat(8)}</p>`.repeat(1000));
    const [before, after] = ['old', 'new'].map((name) =>
      Object.fromEntries(range(40, (id) => [`p${id}.html`, rows(name)])),
    );
    const [whole, brief] = [await folders(before, after), await folders(before, after, { detail: 'causes' })];
    expect(whole.summaries).toEqual([expect.stringContaining('class −old +new (40,000 times)')]);
    expect(brief.groups).toEqual(whole.groups);
    expect(whole.notes).toEqual([expect.stringContaining('only the first of each cause')]);
    expect(brief.notes).toEqual([]);
  });

  test('are equal when one was saved with a BOM and CRLF', async () => {
    const markup = page('\n<pre>a\nb</pre>\n');
    const saved = `\uFEFF${markup.replaceAll('\n', '\r\n')}`;
    expect((await folders({ 'index.html': markup }, { 'index.html': saved })).headline).toBe('no change: 1 page equal');
  });

  test('do not parse equal bytes', async () => {
    const files = { 'index.html': page('<div>'.repeat(20)) };
    const config = { 'render-loop.config.json': { limits: { maxDepth: 10 } } };
    const run = (after) =>
      compared(['a', 'b'], {}, { ...config, ...Object.fromEntries([...below('a', files), ...below('b', after)]) });
    expect((await run(files)).totals.passed).toBe(1);
    await expect(run({ 'index.html': `${files['index.html']} ` })).rejects.toThrow('Nothing was compared. /: ');
  });

  test.each([
    '<script type="application/ld+json">{"price": 40}</script>',
    '<script src="https://cdn.example/chart@40/chart.js"></script>',
    '<style>p { margin: 40px }</style>',
  ])('differ by %s', async (head) => {
    const pageWith = (markup) => ({ 'index.html': page('<p>Hi</p>', markup) });
    expect((await folders(pageWith(head), pageWith(head.replace('40', '35')))).totals.changed).toBe(1);
  });

  test.each([
    ['<script>track(40)</script>', 'equal but for inline scripts'],
    ['<script src="https://cdn.example/_next/static/chunks/main-40a1b2c3d4e5f607.js"></script>', 'on another host'],
  ])('do not say "no change" when %s is not the same', async (head, note) => {
    const pageWith = (markup) => ({ 'index.html': page('<p>Hi</p>', markup) });
    const { headline, notes } = await folders(pageWith(head), pageWith(head.replace('40', '35')));
    expect([headline, notes]).toEqual(['1 page equal', [expect.stringContaining(note)]]);
  });

  test('list the assets whose content differs, across hashed names and through imports', async () => {
    const build = (hash, { css, js, font, logo }) => ({
      'index.html': page(
        '<img src="/logo.png" alt="Logo">',
        `<link rel="stylesheet" href="/assets/index-${hash}.css"><script type="module" src="/assets/index-${hash}.js"></script>`,
      ),
      [`assets/index-${hash}.css`]: `@font-face { src: url(./body.woff2) } ${css}`,
      [`assets/index-${hash}.js`]: js,
      'assets/body.woff2': Buffer.from([0xff, font]),
      'logo.png': Buffer.from([0xfe, logo]),
    });
    const first = { css: 'p {}', js: 'run()', font: 0x80, logo: 0x80 };
    const changed = async (edit) => {
      const { assets, isClean: clean } = await folders(
        build('BxK3a9Qz', first),
        build('D7fLm2Wp', { ...first, ...edit }),
      );
      expect(clean).toBe(assets.length === 0);
      return assets.map(({ kind, before, after }) => `${kind} ${before} ${after}`);
    };
    expect(await changed({})).toEqual([]);
    expect(await changed({ js: 'fail()' })).toEqual(['script /assets/index-BxK3a9Qz.js /assets/index-D7fLm2Wp.js']);
    expect(await changed({ font: 0x81, logo: 0x81 })).toEqual([
      'image /logo.png /logo.png',
      'file /assets/body.woff2 /assets/body.woff2',
    ]);
  });

  test('hold a scope against all pages and assets', async () => {
    const before = { 'a.html': page('<h1>Help</h1>', '<link rel="stylesheet" href="s.css">'), 's.css': '', ...SHOP };
    const cheaper = { 'p2.html': SHOP['p2.html'].replace('$20', '$2') };
    const judged = async (after, selector = '.price') =>
      (await folders(before, after, { scope: { selectors: [selector] } })).assertion;
    expect(await judged(cheaper)).toMatchObject({ satisfied: true, inside_scope_changed: true });
    expect(await judged({})).toMatchObject({ satisfied: true, inside_scope_changed: false });
    expect(await judged({}, '.prize')).toMatchObject({ satisfied: false, outside: [] });
    const more = { 'p3.html': SHOP['p3.html'].replace('Ltd', ''), 'z.html': page('<p>New</p>'), 's.css': 'p {}' };
    expect(await judged({ ...cheaper, ...more })).toMatchObject({
      satisfied: false,
      outside: ['/p3.html', '/z.html', '/s.css'],
    });
  });

  test('that hold only the shell of an app are an error', async () => {
    const shell = { 'index.html': '<!doctype html><title>App</title><div id="root"></div>' };
    await expect(folders(shell, {})).rejects.toThrow('Nothing was compared. Every page is empty');
  });
});

describe('two servers', () => {
  test('read the same where each names its own origin', async () => {
    const home = ({ origin }) =>
      page(
        links(`${origin}/a`, `/a?from=${encodeURIComponent(origin)}`),
        `<link rel="stylesheet" href="${origin}/s.css">
        <script type="application/ld+json">${JSON.stringify({ url: `${origin}/` }).replaceAll('/', '\\/')}</script>`,
      );
    const css = ({ origin }) => ({ type: 'text/css', body: `/* ${origin} */` });
    const routes = { '/': home, '/s.css': css, '/a': ({ origin }) => page(`<p>Visit ${origin}/a</p>`) };
    expect((await servers(routes, {})).headline).toBe('no change: 2 pages equal');
  });

  test('list the pages that came and went, and the statuses and redirects that changed', async () => {
    const some = page('<p>Page</p>');
    const before = {
      '/': page(links('/gone', '/breaks', '/go', '/dead')),
      '/gone': some,
      '/breaks': some,
      '/go': { location: '/' },
    };
    const after = { '/gone': { status: 404 }, '/breaks': { status: 500 }, '/go': { location: '/dead' } };
    const { goldens, removed } = await servers(before, { ...after, '/sitemap.xml': sitemap(['/new']), '/new': some });
    expect(removed).toEqual(['/gone']);
    expect(goldens.map(({ name, status, reason }) => [name, reason ?? status])).toEqual([
      ['/breaks', 'HTTP status 200 → 500'],
      ['/go', 'HTTP status 302 to / → 302 to /dead'],
      ['/new', 'added'],
    ]);
  });

  test('hide what varies on the old side, say so, and still see a change beside it', async () => {
    let visits = 0;
    const home = (price) => ({ '/': () => page(`<p id="stats">Visit ${++visits}, price ${price}</p>`) });
    const quiet = await servers(home('forty'), {});
    expect(quiet).toMatchObject({
      isClean: true,
      hidden: [{ mask: expect.stringContaining('#stats::text('), pages: 1 }],
    });
    expect((await servers(home('forty'), home('thirty'))).summaries).toEqual([expect.stringContaining('thirty')]);
    expect((await servers({ '/': page('<p id="stats">Visit 0, price forty</p>') }, home('forty'))).isClean).toBe(false);
  });

  test('take no error page for a second sample', async () => {
    let visits = 0;
    const priced = (text) => page(`<h1>All the lamps of this shop</h1><p>${text}</p>`);
    const flaky = () => (visits++ === 0 ? priced('$40') : { status: 503, body: priced('Try again') });
    expect((await servers({ '/': flaky }, { '/': priced('$35') })).totals.changed).toBe(1);
  });

  test('reach every item that a list has, however its pages link to each other', async () => {
    const routes = Object.fromEntries([
      ['/', page(links('/item/1', '/list/1', ...range(150, (day) => `/log?day=${day}`)))],
      ...range(3, (at) => [
        `/list/${at}`,
        page(links(`/list/${at + 1}`, ...range(100, (id) => `/item/${at * 100 - 100 + id}`))),
      ]),
      ...range(300, (id) => [
        `/item/${id}`,
        page(id === 2 ? links(...range(300, (to) => `/item/${to}`)) : links('/item/2')),
      ]),
      ...range(150, (day) => [`/log?day=${day}`, page('<p>Log</p>')]),
    ]);
    expect((await servers(routes, {})).headline).toBe('no change: 454 pages equal');
  });

  test('end in a calendar, and say that they did', async () => {
    const month = ({ pathname, searchParams }) =>
      pathname === '/' ? page(links(`/?month=${Number(searchParams.get('month')) + 1}`)) : undefined;
    const { headline } = await compared([(await site({}, month)).url, (await site({}, month)).url]);
    expect(headline).toMatch(/^\d+ pages equal, 1 URL left out$/);
  });

  test('that fail alike are an error', async () => {
    await expect(servers({ '/': { status: 500 } }, {})).rejects.toThrow('Nothing was compared. / has an error status');
  });
});

test('a folder meets the server that spells its pages another way', async () => {
  const home = page(links('/about'));
  const { url } = await site({
    '/': home,
    '/about': { status: 301, location: '/about/' },
    '/about/': page('<p>Old</p>'),
  });
  const files = {
    'dist/index.html': home,
    'dist/about.html': page('<p>New</p>'),
    'dist/extra.html': page('<p>Extra</p>'),
  };
  const { totals, summaries } = await compared([url, 'dist'], {}, files);
  expect(totals).toMatchObject({ changed: 1, added: 1, passed: 1 });
  expect(summaries).toEqual([expect.stringContaining('"Old" → "New"')]);
});

test('a page whose name sounds dangerous is compared if a folder has it, and else counted as left out', async () => {
  const home = page(links('/api/remove/', '/logout/'));
  const routes = { '/': home, '/api/remove/': page('<p>Old</p>'), '/logout/': page('<p>Bye</p>') };
  const server = await site(routes);
  const files = {
    'dist/index.html': home,
    'dist/api/remove/index.html': page('<p>New</p>'),
    'dist/logout/index.html': home,
  };
  expect((await compared([server.url, 'dist'], {}, files)).headline).toBe('1 page changed, 1 equal');
  expect(server.asked()).not.toContain('/logout/');
  expect((await servers(routes, {})).headline).toBe('1 page equal, 1 URL left out');
});

describe('the cases of a suite', () => {
  const SUITE = { suite: 'shop' };

  test('are compared behind a login on each side', async () => {
    const [old, now] = [await loginApp(), await loginApp()];
    now.state.price = '$35';
    now.state.visits = 50;
    const login = { url: '/login', fields: { user: 'ada', pass: PASSWORD } };
    const manifest = { ...old.manifest, login, mask: ['.trail'] };
    const { summaries, totals } = await compared([old.url, now.url], SUITE, { 'golden/shop.json': manifest });
    expect([summaries, totals.passed]).toEqual([[expect.stringContaining('"$40" → "$35"')], 2]);
  });

  test('send each form once to each side', async () => {
    const [old, now] = [await formApp(), await formApp()];
    now.state.thanks = 'Thanks';
    const manifest = { ...old.manifest, mask: ['.at'] };
    const { goldens } = await compared([old.url, now.url], SUITE, { 'golden/shop.json': manifest });
    expect(goldens.map(({ name }) => name)).toEqual(['signed']);
    expect([old.posts().length, now.posts().length]).toEqual([2, 2]);
  });

  test('do not pass where both sides fail, where neither is asked, or where a download differs', async () => {
    const other = await site({ '/': page('<p>Other</p>') });
    const cases = ['/', '/gone', other.url, '/logo'].map((url, id) => ({ id, url }));
    const logo = (end) => ({ '/logo': { type: 'image/png', body: Buffer.from(`\x89PNG${end}`, 'latin1') } });
    const files = { 'golden/shop.json': { baseUrl: 'http://localhost:1', cases } };
    const { errors, totals } = await servers({ '/': page('<p>Home</p>'), ...logo('a') }, logo('b'), SUITE, files);
    expect(totals.passed).toBe(1);
    expect(errors.map(({ name }) => name)).toEqual(['1', '2', '3']);
    expect(errors[1].error).toContain('is on neither site');
  });
});
