import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { suiteCaseOf } from '../../src/suite/case-rules.ts';
import { readManifest } from '../../src/suite/manifest.ts';
import { SuiteRun } from '../../src/suite/suite-run.ts';
import { sleep } from '../../src/base/timers.ts';
import { contextOf } from '../support/context.ts';
import { Folder } from '../support/folder.ts';
import { PASSWORD, loginApp } from '../support/login-app.ts';
import { serve } from '../support/server.ts';

vi.mock('../../src/base/timers.ts', async (original) => ({ ...(await original()), sleep: vi.fn(async () => {}) }));
afterEach(() => vi.unstubAllEnvs());

function suiteOf(manifest, options = {}) {
  const folder = new Folder({ 'golden/shop.json': manifest, 'render-loop.config.json': {} });
  const context = contextOf(folder);
  return new SuiteRun(context, readManifest(context.files, join(folder.path, 'golden/shop.json')), options);
}

/** The page or the error message of each case. */
async function fetched(manifest, options) {
  const samples = [...(await suiteOf(manifest, options).fetchAll('none')).pages];
  return Object.fromEntries(samples.map(([{ id }, sample]) => [id, sample.message ?? String(sample.captured.body)]));
}

const casesOf = (...ids) => ids.map((id) => ({ id, url: `/${id}` }));

describe('a manifest', () => {
  test.each([
    [{}, 'it has no cases, so it would check nothing.'],
    [{ cases: [{ id: 'a' }] }, 'case 1: it has no "url". Add one.'],
    [{ cases: ['a'] }, 'case 1: it must be an object.'],
    [{ cases: casesOf('a', ' A ') }, 'case 2: duplicate id "A".'],
    [{ cases: casesOf('../a') }, 'case 1: "../a" is not a valid golden name'],
    [{ cases: [{ id: 'a', url: '/', status: '200' }] }, 'case 1: "status" must be an HTTP status'],
    [{ cases: casesOf('a'), login: { url: '/' } }, 'login: it has no "fields". Add one.'],
    ['{"cases": [], "cases": []}', 'the key "cases" stands twice in one object.'],
    ['{\n"pass": SECRET}', 'it is not valid JSON at line 2.'],
    ['{"a": ",]",\n"b": [1,\n2,,]}', 'it is not valid JSON at line 3.'],
    ['<<<<<<< HEAD\n{}', 'it has merge-conflict markers.'],
  ])('%j is refused', (manifest, message) => {
    expect(() => suiteOf(manifest)).toThrow(`golden/shop.json: ${message}`);
  });

  test('a matcher finds the rules of a case by its golden, whatever the file is called', () => {
    const manifest = { name: 'shop', mask: ['.a'], cases: [{ id: 'cart', url: '/', mask: ['.b'], root: 'main' }] };
    const context = contextOf(new Folder({ 'golden/data.json': '[]', 'golden/pages.json': manifest }));
    expect(suiteCaseOf(context, 'shop/cart').entry.rules).toMatchObject({ mask: ['.a', '.b'], root: 'main' });
    expect(suiteCaseOf(context, 'shop/other')).toBeUndefined();
    expect(() => suiteCaseOf(context, 'data/cart')).toThrow('data.json: it must hold one JSON object');
  });

  test('a case has its own method, headers, data and status, with values from the environment', async () => {
    const { url, requests } = await serve((request, response) => {
      response.statusCode = request.url.endsWith('gone') ? 404 : 200;
      return '<p>Page</p>';
    });
    vi.stubEnv('APP_URL', url);
    vi.stubEnv('WORD', 'a&b');
    const cases = [
      { id: 'search', url: '/search', data: { q: '${WORD}' }, headers: { 'X-Word': '${WORD}' } },
      { id: 'put', url: '?id=1', method: 'put', data: 'raw' },
      { id: 'gone', url: 'gone', status: 404 },
      { id: 'json', url: 'api', data: { q: '${WORD}', page: 2 }, headers: { 'Content-Type': 'application/json' } },
    ];
    const samples = await fetched({ baseUrl: '${APP_URL}/app', cases }, { concurrency: 1 });
    expect(Object.values(samples)).toEqual(cases.map(() => '<p>Page</p>'));
    expect(requests).toMatchObject([
      { method: 'POST', url: '/app/search', body: 'q=a%26b', headers: { 'x-word': 'a&b' } },
      { method: 'PUT', url: '/app?id=1', body: 'raw' },
      { method: 'GET', url: '/app/gone' },
      { method: 'POST', body: '{"q":"a&b","page":2}' },
    ]);
  });

  test('a secret in a URL stays out of refusals and redirect targets', async () => {
    const { url } = await serve((request, response) =>
      response.writeHead(302, { location: `/login?next=${encodeURIComponent(request.url)}` }).end(),
    );
    vi.stubEnv('KEY', 'SECRET=');
    const cases = [
      { id: 'moved', url: `${url}/?k=\${KEY}` },
      { id: 'refused', url: 'ftp://localhost/?k=${KEY}' },
    ];
    expect(await fetched({ cases })).toEqual({
      moved: expect.stringContaining(
        '/?k=${KEY} answered with HTTP status 302, a redirect to /login?next=%2F%3Fk%3D${KEY} ',
      ),
      refused: expect.stringContaining('Refused ftp://localhost/?k=${KEY}: '),
    });
  });
});

test('cases are fetched a few at a time, and calibrated after one wait', async () => {
  const waiting = [];
  let [most, visits] = [0, 0];
  const { url } = await serve(async (request) => {
    // Answers come only once three requests are open, so fewer at a time would never end.
    await new Promise((release) => {
      most = Math.max(most, waiting.push(release));
      if (waiting.length === 3) setTimeout(() => waiting.splice(0).forEach((wake) => wake()), 10);
    });
    return `<h1>The page ${request.url}</h1><p id="n">${request.url === '/b' ? ++visits : 0}</p>`;
  });
  const onProgress = vi.fn();
  const suite = suiteOf({ baseUrl: url, cases: casesOf('a', 'b', 'c', 'd', 'e', 'f') }, { concurrency: 3, onProgress });
  vi.mocked(sleep).mockClear();
  const noisy = [...(await suite.fetchAll('new')).pages].filter(([, { masks }]) => masks.length > 0);
  expect(noisy).toMatchObject([[{ id: 'b' }, { masks: [{ mask: '#n::text("{number}")' }] }]]);
  expect(most).toBe(3);
  expect(sleep).toHaveBeenCalledExactlyOnceWith(1100);
  expect(onProgress).toHaveBeenLastCalledWith(6, 6);
});

describe('a login', () => {
  const FORM =
    '<table><form method="post"><tr><td><input name="user"><input type="password" name="pass"></form></table>';
  const redirect = (response, location, status = 302) => void response.writeHead(status, { location }).end();

  /** A site with one cookie from the first visit on. `submit` answers the form, and `page` all other requests. */
  async function site(submit, page = () => '<p>Inside</p>') {
    const server = await serve((request, response) => {
      if (!request.url.startsWith('/login')) return page(request, response);
      if (request.method === 'POST') return submit(response);
      response.setHeader('set-cookie', 'sid=1');
      return FORM;
    });
    const login = { url: '/login', fields: { user: 'ada', pass: 'x' } };
    return { ...server, manifest: { baseUrl: server.url, login, cases: casesOf('a', 'b') } };
  }

  test('sends what a browser would: hidden fields and the first button of the right form', async () => {
    const app = await loginApp();
    vi.stubEnv('APP_PASSWORD', PASSWORD);
    expect((await fetched(app.manifest)).stock).toContain('$40');
    expect([...new URLSearchParams(app.requests[1].body).keys()]).toEqual(['nonce', 'go', 'user', 'pass']);
  });

  test('names a field that the form lacks, and a form that is not there', async () => {
    const { manifest } = await loginApp();
    const withLogin = (login) => fetched({ ...manifest, login: { url: '/login', ...login } });
    await expect(withLogin({ fields: { user: 'ada', password: 'x' } })).rejects.toThrow(
      'The form has no field password. Its fields are nonce, user, pass, remember, go, cancel.',
    );
    await expect(withLogin({ form: '#in', fields: { user: 'ada' } })).rejects.toThrow('matches "#in"');
  });

  test.each([
    ['the server answered with HTTP status 401', (response) => void response.writeHead(401).end(), undefined],
    ['/a still redirects to the login page', () => 'Wrong', (_, response) => redirect(response, '/login?to=a')],
    ['/a still shows the login form', () => 'Wrong', () => FORM],
    [
      'the next page says "Wrong password"',
      (response) => void response.setHeader('set-cookie', 'sid=2').end('<p>Wrong password.'),
      undefined,
    ],
  ])('fails as a whole when %s', async (why, submit, page) => {
    const { manifest } = await site(submit, page);
    await expect(fetched(manifest)).rejects.toMatchObject({ code: 'LOGIN', message: expect.stringContaining(why) });
  });

  test('is judged by its "expect" selector, and a page with a way out may speak of wrong passwords', async () => {
    const { manifest } = await site(
      () => '<p class="news">A wrong password now locks you out. <a href="/logout">Leave</a>',
    );
    const expecting = (selector) => fetched({ ...manifest, login: { ...manifest.login, expect: selector } });
    expect([await expecting(undefined), await expecting('.news')]).toMatchObject([
      { a: '<p>Inside</p>' },
      { a: '<p>Inside</p>' },
    ]);
    await expect(expecting('#account')).rejects.toThrow('the next page has no "#account"');
  });

  test('that worked fails only the case that shows the form, unless it names its status', async () => {
    const { manifest } = await site(
      (response) => void response.setHeader('set-cookie', 'sid=2').end('Hello'),
      (request) => (request.url === '/a' ? FORM : '<p>Inside</p>'),
    );
    manifest.cases.push({ id: 'meant', url: '/a', status: 200 });
    expect(await fetched(manifest)).toEqual({
      a: expect.stringContaining('/a shows the login form (login expired?)'),
      b: '<p>Inside</p>',
      meant: FORM,
    });
  });

  test('repeats the form after a 307, and follows no redirect to another origin', async () => {
    const other = await serve(() => 'Other');
    const { manifest, requests } = await site(
      (response) => redirect(response, '/check', 307),
      (request, response) => (request.url === '/check' ? redirect(response, other.url, 307) : '<p>Inside</p>'),
    );
    expect((await fetched(manifest)).a).toBe('<p>Inside</p>');
    expect(requests[2]).toMatchObject({ method: 'POST', url: '/check', body: 'user=ada&pass=x' });
    expect(other.requests).toEqual([]);
  });
});

test('checks add the masks of their own cases, and after twenty those of all the others at once', async () => {
  let views = 0;
  const { url } = await serve(
    (request) => `<h1>Shop</h1><p class="views-${request.url.slice(1)}">${views++} views</p>`,
  );
  const ids = Array.from('abcdefghijklmnopqrstuvwxyz');
  const suite = suiteOf({ baseUrl: url, cases: casesOf(...ids) });
  const added = [];
  for (const entry of suite.cases)
    added.push((await suite.check(entry, { update: 'new' })).added.map((mask) => mask.case));
  expect(added).toEqual([...ids.slice(0, 20).map((id) => [id]), ids.slice(20), [], [], [], [], []]);

  const context = contextOf({ path: join(suite.manifest.path, '../..') });
  const again = new SuiteRun(context, readManifest(context.files, suite.manifest.path));
  for (const entry of again.cases) expect((await again.check(entry, { update: 'none' })).outcome.status).toBe('passed');
});
