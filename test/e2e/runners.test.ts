import { statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Consumer, JESTS, VITESTS } from '../support/consumer.ts';
import { serve } from '../support/server.ts';

const SHARED = `
const price = process.env.PRICE ?? '1295';
const page = (value = price) =>
  '<main>' + '<p>Filler</p>'.repeat(300) + '<h1>Oak chair</h1><p class="price">$' + value + '</p>' + '<p>Filler</p>'.repeat(300) +
  '<input type="hidden" name="_token" value="' + Math.random() + '"></main>';
const tick = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
`;

/** Tests that pass, whatever the runner. */
const good = (vitest) => `${SHARED}
describe('shop', () => {
  test('price', () => expect(page()).toMatchGolden());
  test('twice', () => {
    expect('<p>one</p>').toMatchGolden();
    expect(Buffer.from('<p>two</p>')).toMatchGolden();
  });
});
test('named', async () => {
  await expect(new URL(process.env.SITE)).toMatchGolden('shop/home');
  await expect(await fetch(process.env.SITE)).toMatchGolden('shop/home');
  await expect(new URL('/gone', process.env.SITE)).toMatchGolden('shop/gone', { status: 404 });
});
test('caught', () => expect(() => expect(page(1)).toChangeOnlyWithin('h1', { golden: 'shop.test.js/shop price' })).toThrow('outside'));
test('confined', () => expect(page()).toChangeOnlyWithin('.price'));
for (const [name, ms] of [['slow', 60], ['quick', 5]]) {
  test.concurrent(name, async (${vitest ? '{ expect }' : ''}) => {
    await tick(ms);
    expect('<p>' + name + '</p>').toMatchGolden();
  });
}
`;

const retried = (vitest) => `${SHARED}
${vitest ? '' : 'jest.retryTimes(1);'}
let tries = 0;
test('flaky', ${vitest ? '{ retry: 1, repeats: 1 },' : ''} () => {
  // Against a golden that exists, the first try fails and the second passes.
  expect(page(++tries === 1 && process.env.PRICE ? '0' : '1')).toMatchGolden();
  if (tries === 1) throw new Error('first try');
});
`;

/** Misuse of every kind. */
const bad = (vitest) => `${SHARED}
test('not', () => expect(page()).not.toMatchGolden());
test('forgotten', () => { expect(new Response(page())).toMatchGolden(); });
test('selector', () => expect(page()).toMatchGolden({ mask: ['p >'] }));
test('option', () => expect(page()).toMatchGolden({ masks: ['p'] }));
test('empty', () => expect(' ').toMatchGolden());
test('number', () => expect(5).toMatchGolden());
test('url as text', () => expect(process.env.SITE).toMatchGolden());
test('redirect', () => expect(new URL('/private', process.env.SITE)).toMatchGolden());
test('other host', () => expect(new URL('http://shop.invalid/')).toMatchGolden());
test('escape', () => expect(page()).toMatchGolden('../outside'));
test('foreign folder', () => expect(page()).toMatchGolden('other.test.js/a'));
test('Twin', () => expect(page()).toMatchGolden());
test('twin', () => expect(page()).toMatchGolden());
describe('a', () => test('same', () => expect(page()).toMatchGolden()));
test('a same', () => expect(page()).toMatchGolden());
test('loop', () => {
  for (const value of ['', page(1)]) try { expect(value).toMatchGolden(); } catch {}
});
test('stringified', () => expect(String(Promise.resolve())).toMatchGolden());
test('two references', () => expect(page()).toChangeOnlyWithin('.price', { before: page(), golden: 'shared' }));
test('typo', () => expect(page()).toChangeOnlyWithin('.prcie', { before: page() }));
test('leak', () => expect(page(5).replace('Oak', 'Elm')).toChangeOnlyWithin('.price', { before: page() }));
test('idle', () => expect(page()).toChangeOnlyWithin('.price', { before: page(), mustChange: true }));
test('first sharer', () => expect(page(1)).toMatchGolden('shared'));
test('second sharer', () => expect(page(2)).toMatchGolden('shared'));
test.${vitest ? 'fails' : 'failing'}('expected', () => expect(page()).toMatchGolden());
describe('hook', () => {
  let message;
  beforeAll(() => { try { expect(page()).toMatchGolden(); } catch (error) { message = error.message; } });
  test('outside', () => { throw new Error(message); });
});
${vitest ? `test('poll', () => expect.poll(() => page(), { timeout: 50 }).toMatchGolden());` : ''}
${vitest ? `test.concurrent('global', async () => { await tick(1); expect(page()).toMatchGolden(); });` : ''}
`;

const site = await serve(({ url }, response) => {
  if (url === '/private') response.writeHead(302, { location: '/login' }).end();
  else response.writeHead(url === '/' ? 200 : 404, { 'content-type': 'text/html' }).end('<h1>Home</h1>');
});

describe.for([...VITESTS, ...JESTS])('%s', (name) => {
  const vitest = name.startsWith('vitest');
  const env = { SITE: site.url };

  test('records, stays quiet, names a change, and updates only what fails', async () => {
    const app = new Consumer(name, { 'shop.test.js': good(vitest), 'retry.test.js': retried(vitest) });
    const first = await app.test([], { env });
    // A runner forgets what the first try of a retried test wrote.
    expect(first.output).toMatch(/Snapshots:? +8 written/);
    expect(first.code).toBe(0);
    const own = ['confined', 'quick', 'shop price', 'shop twice.2', 'shop twice', 'slow'].map(
      (title) => `shop.test.js/${title}.html`,
    );
    expect(app.list('golden')).toEqual(['retry.test.js/flaky.html', ...own, 'shop/gone.html', 'shop/home.html']);
    expect(app.read('golden/shop.test.js/slow.html')).toBe('<!-- render-loop golden v2 -->\n<p>slow</p>\n');

    // In CI, with one price changed, one golden gone and one checked out on Windows.
    app.remove('golden/shop/gone.html');
    app.write({ 'golden/shop/home.html': app.read('golden/shop/home.html').replaceAll('\n', '\r\n') });
    const changed = { ...env, PRICE: '995' };
    const red = await app.results([], { env: { ...changed, CI: 'true' } });
    expect(red.tests).toEqual({
      price: `The page differs from its golden in 1 place:
  p.price (Oak chair): "$1295" → "$995"

@@ -300,7 +300,7 @@
 <p>Filler</p>
 <p>Filler</p>
 <h1>Oak chair</h1>
-<p class="price">$1295</p>
+<p class="price">$995</p>
 <p>Filler</p>
 <p>Filler</p>
 <p>Filler</p>

Golden: golden/shop.test.js/shop price.html
Accept: npx render-loop accept "golden/shop.test.js/shop price.html"`,
      named: expect.stringContaining('The golden is missing, and this run may not write one'),
      ...Object.fromEntries(
        ['twice', 'caught', 'confined', 'slow', 'quick', 'flaky'].map((title) => [title, 'passed']),
      ),
    });
    expect(red.output).toMatch(/Snapshots:? +2 failed/);
    expect([red.code, app.has('golden/shop/gone.html')]).toEqual([1, false]);

    const changedAt = () =>
      Object.fromEntries(app.list('golden').map((file) => [file, statSync(join(app.path, 'golden', file)).mtimeMs]));
    const before = changedAt();
    const update = await app.test(['shop.test.js', vitest ? '--update' : '-u'], { env: changed });
    expect(update.output).toMatch(/1 updated/);
    expect(update.code).toBe(0);
    const touched = Object.entries(changedAt()).flatMap(([file, time]) => (before[file] === time ? [] : file));
    expect(touched).toEqual(['shop.test.js/shop price.html', 'shop/gone.html']);
    expect(app.read('golden/shop.test.js/shop price.html')).toContain('$995');
    expect(app.list('.render-loop/pending')).toEqual([]);
  });

  test('refuses misuse, and says why', async () => {
    const app = new Consumer(name, { 'bad.test.js': bad(vitest) });
    const { tests, code, output } = await app.results([vitest ? '--update' : '-u'], { env });
    const says = (text) => expect.stringContaining(text);
    expect(tests).toEqual({
      not: says('cannot be used with .not'),
      forgotten: says('toMatchGolden was not awaited'),
      selector: 'Invalid CSS selector "p >": it ends with a combinator.',
      option: 'Bad options for toMatchGolden: unknown key "masks". Did you mean "mask"?',
      empty: says('The page is empty'),
      number: says('Expected a page and got a number'),
      'url as text': says('got a URL as a string'),
      redirect: says('HTTP status 302, a redirect to /login (login expired?)'),
      'other host': says('the host shop.invalid is not allowed'),
      escape: says('is not a valid golden name'),
      'foreign folder': says('lies in the folder of a test file'),
      Twin: 'passed',
      twin: says('Two tests claim the same golden'),
      same: 'passed',
      'a same': says('Two tests claim the same golden'),
      loop: 'passed',
      stringified: says('got the string "[object Promise]"'),
      'two references': says('Pass one'),
      typo: says('matched no element: .prcie'),
      leak: expect.stringMatching(/^The page changed outside \.price:\n {2}h1: "Oak chair" → "Elm chair"\n[^$]+$/),
      idle: 'Nothing changed inside .price, and mustChange is set.',
      'first sharer': 'passed',
      'second sharer': says('Two checks in this run want different content in golden/shared.html'),
      expected: 'passed',
      outside: says('cannot be named after its test, because no test is running'),
      ...(vitest && {
        poll: expect.not.stringMatching(/^passed$/),
        global: says('Use the one from the test context'),
      }),
    });
    // Vitest 3 shows it as the cause of a time-out.
    if (vitest) expect(output).toContain('cannot be used with expect.poll');
    expect(code).toBe(1);
    expect(app.list('golden')).toEqual([
      'bad.test.js/Twin.html',
      'bad.test.js/a same.html',
      'bad.test.js/loop.html',
      'shared.html',
    ]);
  });
});

describe.for([
  ['vitest-4', ['--update', '--maxWorkers=2']],
  ['jest-30', ['-u', '--maxWorkers=2', '--no-cache']],
])('%s with several workers', ([name, flags]) => {
  test('two files may share a name, but not write different content to it', async () => {
    const file = (text) => `test('t', () => expect('<p>' + ${text} + '</p>').toMatchGolden('shared'));`;
    const app = new Consumer(name, { 'a.test.js': file('process.env.A'), 'b.test.js': file('process.env.B') });
    expect((await app.test(flags, { env: { A: 'x', B: 'x' } })).code).toBe(0);
    const clash = await app.test(flags, { env: { A: 'x', B: 'y' } });
    expect(clash.output).toContain('want different content in golden/shared.html');
    expect(clash.code).toBe(1);
  });
});

describe.for([
  ['vitest-4', 'jsdom'],
  ['vitest-4', 'happy-dom'],
  ['jest-29', 'jsdom'],
  ['jest-30', 'jsdom'],
])('%s in %s', ([name, environment]) => {
  test('takes nodes, bytes and URLs, with fake timers and mocked modules', async () => {
    const mock = name.startsWith('jest')
      ? "for (const name of ['fs', 'http', 'path', 'crypto']) jest.mock(name); jest.useFakeTimers();"
      : 'vi.useFakeTimers();';
    const app = new Consumer(name, {
      'golden/cafe.html': '<!-- render-loop golden v2 -->\n<p>é €</p>\n',
      'dom.test.js': `/** @${name.split('-')[0]}-environment ${environment} */\n${mock}
test('node', () => {
  document.body.innerHTML = '<p>é €</p>';
  expect(document.body.firstChild).toMatchGolden('cafe');
  expect(document.body).toMatchGolden('cafe');
  expect(Buffer.from('<p>\\xe9 \\x80</p>', 'latin1')).toMatchGolden('cafe');
});
test('other', () => { document.body.innerHTML = '<p>tea</p>'; expect(document).toMatchGolden('cafe', { root: 'p' }); });
test('url', () => expect(new URL(process.env.SITE)).toMatchGolden());`,
    });
    // Vite serves a browser-like environment only from below the nearest package.json.
    if (name.startsWith('vitest')) app.remove('package.json');
    const { tests } = await app.results([], { env: { SITE: site.url } });
    expect(tests).toEqual({
      node: 'passed',
      other: expect.stringContaining('p: "é €" → "tea"'),
      url: 'passed',
    });
    expect(app.read('golden/dom.test.js/url.html')).toContain('<h1>Home</h1>');
  });
});

test.for(['vitest-4', 'jest-30'])(
  '%s: a loop that tries again meets the same golden, and a hook must await too',
  async (name) => {
    const app = new Consumer(name, {
      'golden/a.test.js/changed.html': '<!-- render-loop golden v2 -->\n<p>old</p>\n',
      'golden/a.test.js/late.html': '<!-- render-loop golden v2 -->\n<p>old</p>\n',
      'a.test.js': `const waitFor = ([first, last]) => { try { expect(first).toMatchGolden(); } catch { expect(last).toMatchGolden(); } };
test('changed', () => waitFor(['<p>new</p>', '<p>new</p>']));
test('late', () => waitFor(['<p>Loading</p>', '<p>old</p>']));`,
      'b.test.js': `afterEach(() => { expect(new Response('<p>a</p>')).toMatchGolden('hook'); }); test('hook', () => {});`,
    });
    const { tests, output } = await app.results();
    expect(tests).toMatchObject({ changed: expect.stringContaining('"old" → "new"'), late: 'passed' });
    expect(output).toContain('was not awaited');
    expect(app.list('golden')).toHaveLength(2);
  },
);

test('Jest works without its globals', async () => {
  const file = `const { test, expect } = require('@jest/globals'); test('t', () => expect('<p>a</p>').toMatchGolden());`;
  const app = new Consumer(
    'jest-30',
    { 'a.test.js': file },
    { injectGlobals: false, globals: { RENDERLOOP_PROJECT: 'api' } },
  );
  expect((await app.results()).tests).toEqual({ t: 'passed' });
  expect(app.list('golden')).toEqual(['a.test.js/@api/t.html']);
});

test.for(['mjs', 'cjs'])('standalone @jest/expect takes explicit names, from a .%s file', async (extension) => {
  const imports =
    extension === 'mjs'
      ? "import { jestExpect as expect } from '@jest/expect'; import 'render-loop/jest';"
      : "const { jestExpect: expect } = require('@jest/expect'); require('render-loop/jest');";
  const script = `check.${extension}`;
  const app = new Consumer('jest-30', {
    [script]: `${imports}\nexpect('<p>' + process.argv[2] + '</p>').toMatchGolden(process.argv[3]);`,
  });
  const run = (args, env) => app.run(process.execPath, [script, ...args], { env });
  expect((await run(['a', 'page'], { CI: 'true' })).stderr).toContain('The golden is missing');
  expect((await run(['a', 'page'])).code).toBe(0);
  expect((await run(['b', 'page'])).stderr).toContain('Accept: npx render-loop accept golden/page.html');
  expect((await run(['b', 'page'], { RENDERLOOP_UPDATE: '1' })).code).toBe(0);
  expect(app.read('golden/page.html')).toContain('<p>b</p>');
  expect((await run(['b'])).stderr).toContain('Give it an explicit name');
});
