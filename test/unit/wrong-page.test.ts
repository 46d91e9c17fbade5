import { describe, expect, test } from 'vitest';
import { isLoginForm } from '../../src/capture/http/login-page.ts';
import { newErrors } from '../../src/capture/visit/page-errors.ts';
import { compareHtml } from '../../src/check/kinds/html.ts';
import { parsePage } from '../../src/page/parse/parse.ts';
import { appShellError, goldenContent, prepare } from '../../src/page/prepare.ts';
import { refuseOtherPage } from '../../src/relay/tab-location.ts';

const page = (body, rules = {}) =>
  prepare(
    { source: 'http', body: `<!doctype html><title>Shop</title><script src="/app.js"></script><body>${body}` },
    rules,
  );

describe('an app shell', () => {
  test.each([
    '<div id="root"></div>',
    '<noscript>You need to enable JavaScript to run this app.</noscript><div id="app"></div>',
    '<app-root></app-root>',
    '<shop-app></shop-app>',
    '<div id="__next"><p>Loading…</p></div>',
    '<div id="mount"><div class="spinner"><svg><circle r="4"/></svg></div></div>',
    '<svg style="display: none"><symbol id="a"></symbol></svg><main></main>',
  ])('%s is one', (body) => {
    expect(appShellError(page(body))?.message).toMatch(/app shell.*--browser.*allowBlank/);
    expect(appShellError(page(body, { allowBlank: true }))).toBeUndefined();
  });

  test.each([
    ['<div id="root"><h1>Shop</h1></div>'],
    ['<div id="root"><img src="a.png"></div>'],
    ['<div id="app" data-page=\'{"component":"Home"}\'></div>'],
    ['<p>Loading docks for sale, from $400</p>'],
    ['<div id="root"></div>', { root: 'head' }],
  ])('%s %j is none', (body, rules) => expect(appShellError(page(body, rules))).toBeUndefined());

  test('passes only against a golden of the first format, with a warning, and is never recorded', () => {
    const shell = page('<div id="root"></div>');
    const golden = (version) => ({ path: 'a.html', bytes: Buffer.from(goldenContent(shell).replace('v2', version)) });
    expect(() => compareHtml(shell, null)).toThrow('app shell');
    expect(() => compareHtml(shell, golden('v2'))).toThrow('app shell');
    expect(compareHtml(shell, golden('v1'))).toMatchObject({
      matches: true,
      warning: expect.stringMatching('app shell'),
    });
    expect(() => compareHtml(shell, golden('v1'), { update: 'all' })).toThrow('app shell');
  });
});

const FORM = '<form><input name="user"><input type="password"></form>';
test.each([
  [true, '/orders', FORM],
  [false, '/users/sign_in', FORM],
  [false, '/orders', `<dialog>${FORM}</dialog>`],
  [false, '/account', `${FORM}<input type="password">`],
  [false, '/news', `${FORM}<p>${'News. '.repeat(400)}</p>`],
])('a login form in place of the page: %s for %s', (expected, path, html) => {
  expect(isLoginForm(parsePage(html).document, `http://localhost${path}`)).toBe(expected);
});

test.each([
  ['http://localhost:5173/', 'http://127.0.0.1:5173/index.html#top', true],
  ['http://localhost:5173/cart?a=1&b=2', 'http://localhost:5173/cart/?b=2&a=1', true],
  ['cart', 'http://localhost:5173/', true],
  ['http://localhost:5173/cart', 'http://localhost:5173/', false],
  ['http://localhost:5173/?id=1', 'http://localhost:5173/?id=2', false],
  ['http://localhost:5173/#/cart', 'http://localhost:5173/#/home', false],
  ['http://localhost:5173/', 'http://localhost:5174/', false],
])('the tab for %s may show %s: %s', (wanted, shown, fits) => {
  if (fits) expect(() => refuseOtherPage(wanted, shown)).not.toThrow();
  else expect(() => refuseOtherPage(wanted, shown)).toThrow(`The tab shows ${shown}, not ${wanted}.`);
});

test.each([
  ['Failed at 2026-03-04T10:15:42Z after 31 ms', 'Failed at 2026-03-04T10:15:59Z after 7 ms', false],
  ['No chunk /assets/cart-Bx81_kq2.js', 'No chunk /assets/cart-CkLmnoPq.js', false],
  ['Failed to load /api: status of 404', 'Failed to load /api: status of 500', true],
  ["Cannot read 'price'", "Cannot read 'name'", true],
  ['Minified React error #418', 'Minified React error #310', true],
])('after the error "%s", "%s" is new: %s', (before, after, isNew) => {
  const error = (message) => ({ kind: 'console', message });
  expect(newErrors([error(before)], [error(after)])).toEqual(isNew ? [error(after)] : []);
});
