// Each input goes through a matcher, the engine and the command line, which must agree.
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import {
  SnapshotStore,
  capture,
  checkScope,
  compare,
  freezePage,
  normalize,
  pushedSource,
  recheck,
} from '../../src/index.ts';
import { Consumer } from '../support/consumer.ts';
import { FakeRunner } from '../support/fake-runner.ts';
import { Folder } from '../support/folder.ts';
import { serve } from '../support/server.ts';

afterEach(() => vi.restoreAllMocks());

const CONFIG = 'render-loop.config.json';
const GOOD = '<!doctype html><title>Shop</title><p>Tea</p>';

/** A project with a suite of one case, and a server whose page can be swapped. */
async function site(page, type = 'text/html', config = {}) {
  const served = { page };
  const { url } = await serve((_, response) => void response.setHeader('content-type', type).end(served.page));
  const app = new Folder({ [CONFIG]: config, 'golden/shop.json': { cases: [{ id: 'home', url }] } });
  const store = new SnapshotStore(join(app.path, 'library'));
  const matcher = (body) => new FakeRunner(app).test('home', (check) => body(check(new URL(url))));
  return { app, url, store, matcher, served };
}

describe.each([
  [
    'a document with an empty body',
    '<!doctype html><html><head><title>Shop</title></head><body></body></html>',
    'The page is empty',
  ],
  ['a body with only a script', '<html><title>Shop</title><body><script src="app.js"></script>', 'The page is empty'],
  ['the word undefined', 'undefined', 'got the string "undefined"'],
  ['a URL', 'http://localhost:8000/cart', 'got a URL as a string'],
])('%s', (_, page, refusal) => {
  const refused = { code: 2, output: expect.stringContaining(refusal) };

  test('is never stored or recorded', async () => {
    const { app, url, store, matcher } = await site(page);
    expect(await new FakeRunner(app).test('text', (check) => check(page).toMatchGolden())).toContain(refusal);
    expect(await matcher((check) => check.toMatchGolden())).toContain(refusal);
    await expect(capture(url, { store })).rejects.toThrow(refusal);
    const commands = [
      ['capture', url],
      ['store', url],
      ['golden-record', 'shop', '--interval=0'],
    ];
    expect(await Promise.all(commands.map((args) => app.cli(args, { input: page })))).toMatchObject([
      refused,
      refused,
      refused,
    ]);
    expect([app.list('golden'), app.list('library'), app.list('.render-loop/snapshots')]).toEqual([
      ['shop.json'],
      [],
      [],
    ]);
  });

  test('does not equal itself, also in a snapshot that was stored before', async () => {
    const { app, url, store, matcher } = await site(page);
    expect(() => compare(page, page)).toThrow(refusal);
    expect(() => checkScope(page, page, 'html')).toThrow(refusal);
    expect(await matcher((check) => check.toChangeOnlyWithin('html', { before: page }))).toContain(refusal);
    const { id } = store.save({ url }, page);
    await expect(recheck(url, { store })).rejects.toThrow(refusal);
    const commands = [
      ['recheck', url],
      ['compare', id, id],
    ];
    const results = await Promise.all(commands.map((args) => app.cli([...args, '--exit-code', '--dir', 'library'])));
    expect(results).toMatchObject([refused, refused]);
  });
});

test('a head alone is a page where the root says so', async () => {
  const rules = { root: 'head' };
  const { app, url, store, matcher } = await site('<!doctype html><title>Shop</title>', 'text/html', rules);
  expect(await matcher((check) => check.toMatchGolden())).toBe('passed');
  await capture(url, { store, rules });
  expect((await recheck(url, { store, rules })).identical).toBe(true);
  expect(await app.cli(['recheck', url, '--exit-code', '--dir', 'library'])).toMatchObject({ code: 0 });
});

const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const feed = (price) =>
  `<?xml version="1.0"?><rss><item><link>/tea</link><description><![CDATA[${price}]]></description></item></rss>`;
const xhtml = (price) =>
  `<html xmlns="http://www.w3.org/1999/xhtml"><body><h1>Tea</h1><script src="a.js"/><p>${price}</p></body></html>`;
const script = (end) => `<p>Tea</p><script>write("</script" + ">${end}")</script>`;

test.each([
  ['inside CDATA', 'application/rss+xml', [feed('$5'), feed('$6')], '$6'],
  ['after an XHTML <script/>', 'application/xhtml+xml', [xhtml('$5'), xhtml('$6')], '$6'],
  [
    'between two EUC-KR syllables',
    'text/html; charset=euc-kr',
    [bytes('<p>', [0x81, 0x8e]), bytes('<p>', [0x81, 0x8f])],
    '걦',
  ],
  [
    'between two Big5 characters',
    'text/html; charset=big5',
    [bytes('<p>', [0x87, 0x40]), bytes('<p>', [0x87, 0x41])],
    '䰲',
  ],
  [
    'beside a charset in an attribute',
    'text/html',
    ['é', 'è'].map((letter) => `<p title="<meta charset=koi8-r>">${letter}`),
    'è',
  ],
  ['after "</script" in a kept script', 'text/html', [script('a'), '<p>Tea</p><script>write("</script>'], 'write("'],
])('a change %s is seen, and the unchanged page passes', async (_, type, [before, after], value) => {
  const rules = { keep: ['script'] };
  const { app, url, store, matcher, served } = await site(before, type, rules);
  const verdicts = async () => ({
    matcher: await matcher((check) => check.toMatchGolden()),
    engine: (await recheck(url, { store, rules })).changes.map((change) => change.after),
    commands: (await Promise.all([app.cli(['recheck', url, '--exit-code']), app.cli(['golden-verify', 'shop'])])).map(
      ({ code }) => code,
    ),
  });
  await matcher((check) => check.toMatchGolden());
  await Promise.all([
    capture(url, { store }),
    app.cli(['capture', url]),
    app.cli(['golden-record', 'shop', '--interval=0']),
  ]);
  expect(await verdicts()).toEqual({ matcher: 'passed', engine: [], commands: [0, 0] });
  served.page = after;
  expect(await verdicts()).toEqual({
    matcher: expect.stringContaining('differs from its golden'),
    engine: [value],
    commands: [1, 1],
  });
});

test('a frozen XML page stays XML, also against a string', async () => {
  const before = await freezePage({ body: feed('$5'), contentType: 'text/xml' });
  const runner = new FakeRunner(new Folder());
  expect(await runner.test('feed', (check) => check(feed('$6')).toChangeOnlyWithin('link', { before }))).toContain(
    '"$5" → "$6"',
  );
  expect(await runner.test('same', (check) => check(feed('$5')).toChangeOnlyWithin('link', { before }))).toBe('passed');
});

test('an XML golden of the first release passes with a warning, until an update replaces it', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  const { app, url } = await site(feed('$5'), 'text/xml');
  app.write({ 'golden/shop/home.html': `<!-- render-loop golden v1 -->\n${normalize(feed('$5'))}` });
  const run = (update) =>
    new FakeRunner(app, { update }).test('feed', (check) => check(new URL(url)).toMatchGolden('shop/home'));
  const warning = expect.stringMatching(/golden\/shop\/home\.html: .*cannot be seen\. Record it again\./);
  expect(await app.cli(['golden-verify', 'shop'])).toMatchObject({ code: 0, stderr: warning });
  expect([await run('none'), await run('all'), await run('none')]).toEqual(['passed', 'passed', 'passed']);
  expect(warn.mock.calls).toEqual([[warning]]);
  expect(app.read('golden/shop/home.html')).toContain('$5');
});

test('a comment above the first line of a golden does not make it lenient', async () => {
  const { app, matcher, served } = await site('<p>Tea <b>hot</b></p>');
  await app.cli(['golden-record', 'shop', '--interval=0']);
  app.write({ 'golden/shop/home.html': `<!-- Copyright -->\n${app.read('golden/shop/home.html')}` });
  const verdicts = async () => [
    await matcher((check) => check.toMatchGolden('shop/home')),
    (await app.cli(['golden-verify', 'shop'])).code,
  ];
  expect(await verdicts()).toEqual(['passed', 0]);
  served.page = '<p>Tea<b>hot</b></p>';
  expect(await verdicts()).toEqual([expect.stringContaining('differs from its golden'), 1]);
});

test('a misspelt rule is named everywhere, and the engine lets other keys be', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  const guess = 'unknown key "masks". Did you mean "mask"?';
  expect(compare('<p>1', '<p>2', { masks: ['p'], retries: 2 }).identical).toBe(false);
  expect(warn.mock.calls).toEqual([[`render-loop: compare ignores the ${guess}`]]);
  const { app, url, matcher } = await site(GOOD);
  expect(await matcher((check) => check.toMatchGolden({ masks: ['p'] }))).toBe(
    `Bad options for toMatchGolden: ${guess}`,
  );
  app.write({ [CONFIG]: { masks: ['p'] } });
  expect(await app.cli(['capture', url])).toMatchObject({ code: 0, stderr: `Warning: ${CONFIG}: ${guess}\n` });
});

test('comments and trailing commas are read in a config and a manifest, and survive a new mask', async () => {
  let visits = 0;
  const { url } = await serve(() => `<h1>Tea and biscuits</h1><p class="chat">${++visits}</p><p id="n">${visits}</p>`);
  const config = (more) => `{\n  // Theirs.\n  "mask": [\n    ".chat", /* live */\n${more}  ],\n}\n`;
  const manifest = (more) => `{"cases": [\n  // The first.\n  { "id": "home", "url": "${url}"${more} },\n]}`;
  const app = new Folder({ [CONFIG]: config(''), 'golden/shop.json': manifest('') });
  expect(await app.cli(['golden-record', 'shop', '--interval=0'])).toMatchObject({ code: 0, stderr: '' });
  expect(await new FakeRunner(app).test('home', (check) => check(new URL(url)).toMatchGolden('shop/home'))).toBe(
    'passed',
  );
  expect(await app.cli(['mask-add', '.ad'])).toMatchObject({ code: 0, stderr: '' });
  expect([app.read(CONFIG), app.read('golden/shop.json')]).toEqual([
    config('    ".ad",\n'),
    manifest(', "mask": ["#n::text(\\"{number}\\")"]'),
  ]);
});

test.for(['vitest-4', 'jest-30'])(
  'in %s, freezePage and capture fetch the hosts that the config of the test file allows',
  async (name) => {
    // The same server, under a spelling of its address that needs to be allowed.
    const url = (await serve(() => GOOD)).url.replace('127.0.0.1', '[::ffff:7f00:1]');
    const body = `const { freezePage, httpSource } = require('render-loop');
    const url = new URL('${url}');
    test('matcher', () => expect(url).toMatchGolden());
    test('freezePage', () => freezePage(url));
    test('httpSource', () => httpSource().read({ url: url.href }));`;
    const app = new Consumer(name, { [`web/${CONFIG}`]: { allowHosts: ['[::ffff:7f00:1]'] }, 'web/a.test.js': body });
    expect((await app.results()).tests).toEqual({ matcher: 'passed', freezePage: 'passed', httpSource: 'passed' });
    expect(await app.cli(['capture', url], { cwd: 'web' })).toMatchObject({ code: 0 });
    expect(await app.cli(['capture', url])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('is not allowed'),
    });
    await expect(freezePage(new URL(url))).rejects.toMatchObject({ code: 'URL_REFUSED' });
  },
);

test('a page that goes blank, or turns into XML, is a difference and satisfies no scope', async () => {
  const store = new SnapshotStore(new Folder().path);
  const again = async (body, contentType) =>
    (await recheck('page', { store, source: pushedSource({ body, contentType }) })).identical;
  await capture('page', { store, source: pushedSource({ body: `${GOOD}<br>`, contentType: 'text/html' }) });
  const blank = '<!doctype html><title>Shop</title>';
  expect([await again(`${GOOD}<br>`), await again(blank), await again(`${GOOD}<br>`, 'text/xml')]).toEqual([
    true,
    false,
    false,
  ]);
  expect(checkScope(GOOD, blank, 'title').satisfied).toBe(false);
  expect(() => checkScope(GOOD, blank, 'body')).toThrow('The page is empty');
});

test('a page is captured although it lacks the root', async () => {
  const { app, url } = await site(GOOD, 'text/html', { root: 'main' });
  expect([(await app.cli(['capture', url])).code, (await app.cli(['recheck', url])).code]).toEqual([0, 2]);
});
