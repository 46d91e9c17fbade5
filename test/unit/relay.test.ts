import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { ROUTE, call, dataUrl, listen, openTab, post, tempFolder } from '../../fixtures/relay/wire.js';
import { relayMiddleware, requestHtml, requestScreenshot, startRelay } from '../../src/api/relay.js';
import { refusalReason } from '../../src/relay/site-guard.js';

const PNG = readFileSync('fixtures/images/base.png');
const OTHER_PNG = readFileSync('fixtures/images/word.png');
const WEBP = readFileSync('fixtures/images/same-q92.webp');
const picture = { dataUrl: dataUrl(PNG) };

async function relay(options = {}) {
  const project = tempFolder();
  const dir = join(project, '.screenshots');
  const running = await startRelay({ port: 0, dir, ...options });
  onTestFinished(() => running.close());
  return { ...running, project, dir, route: running.url + ROUTE };
}

const sidecarOf = (path) => JSON.parse(readFileSync(path.replace(/\.\w+$/, '.json'), 'utf8'));

describe('files', () => {
  test('a capture writes the picture, its latest copy and a sidecar, outside a repository too', async () => {
    const { route, dir } = await relay();
    const tab = await openTab(route);
    const asked = call(`${route}?letter=${encodeURIComponent('б')}&depth=0.8`);
    expect(await tab.order()).toEqual({ letter: 'б', depth: '0.8' });
    await post(route, { dataUrl: dataUrl(WEBP, 'webp') });

    const { path, latest } = (await asked).json;
    expect(basename(path)).toMatch(/^\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d-\d{3}Z\.webp$/);
    expect(resolve(latest)).toBe(join(dir, 'latest.webp'));
    expect([readFileSync(path).equals(WEBP), readFileSync(latest).equals(WEBP)]).toEqual([true, true]);
    const { timestamp, ...rest } = sidecarOf(path);
    expect(`${timestamp.replace(/[:.]/g, '-')}.webp`).toBe(basename(path));
    expect(rest).toEqual({
      git: { commit: null, dirty: null },
      params: { letter: 'б', depth: '0.8' },
      format: 'webp',
      file: basename(path),
    });
  });

  test('the sidecar names the commit, and only a change to the project makes it dirty', async () => {
    const { route, project } = await relay();
    const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
    const git = (...args) => execFileSync('git', [...identity, ...args], { cwd: project, encoding: 'utf8' }).trim();
    git('init', '-q', '-b', 'main');
    git('commit', '-q', '--allow-empty', '-m', 'Start');
    const commit = git('rev-parse', '--short', 'HEAD');
    const state = async () => sidecarOf((await post(route, picture)).json.path).git;
    expect([await state(), await state()]).toEqual([
      { commit, dirty: false },
      { commit, dirty: false },
    ]);
    writeFileSync(join(project, 'app.js'), '');
    expect(await state()).toEqual({ commit, dirty: true });
  });

  test('the bytes decide the format, and the latest copy of another format goes', async () => {
    const { route, dir } = await relay();
    await post(route, { dataUrl: dataUrl(WEBP, 'webp') });
    await post(route, { dataUrl: dataUrl(PNG, 'webp') });
    expect(readdirSync(dir).filter((name) => name.startsWith('latest'))).toEqual(['latest.png']);
  });

  test('two captures in one millisecond get a file each', async () => {
    const { route } = await relay();
    vi.useFakeTimers({ toFake: ['Date'], now: 0 });
    onTestFinished(() => void vi.useRealTimers());
    const paths = [(await post(route, picture)).json.path, (await post(route, picture)).json.path];
    expect(paths.map((path) => basename(path))).toEqual([
      '1970-01-01T00-00-00-000Z.png',
      '1970-01-01T00-00-00-001Z.png',
    ]);
  });

  test('nothing in a request chooses a path', async () => {
    const { route, project, dir } = await relay();
    const tab = await openTab(route);
    const asked = call(`${route}?file=../a.png&dir=..&format=js`);
    await tab.next();
    await post(route, { ...picture, file: '../b.png', path: '../c.png', format: 'js' });
    const stem = basename((await asked).json.path, '.png');
    expect(readdirSync(project)).toEqual(['.screenshots']);
    expect(readdirSync(dir).sort()).toEqual(['.gitignore', `${stem}.json`, `${stem}.png`, 'latest.png']);
  });

  test('a folder that cannot be written is reported to the caller', async () => {
    const { url, route, dir } = await relay();
    writeFileSync(dir, '');
    const tab = await openTab(route);
    const asked = requestScreenshot(url).catch((error) => error);
    await tab.next();
    expect((await post(route, picture)).status).toBe(500);
    expect((await asked).message).toMatch(/Cannot write .*: a part of that path is a file, not a folder\.$/);
  });
});

describe('waiting', () => {
  test('a second request gets 409, and a tab that connects later gets the first', async () => {
    const { route } = await relay();
    const both = [call(route), call(route)];
    expect(await Promise.race(both)).toMatchObject({
      status: 409,
      json: { ok: false, error: 'A capture is already in progress. Wait for its answer, then ask again.' },
    });
    expect(await (await openTab(route)).next()).toBe('capture');
    await post(route, picture);
    expect((await Promise.all(both)).map(({ status }) => status)).toEqual(expect.arrayContaining([200, 409]));
  });

  test('a timeout says whether a tab was there, and frees the slot', async () => {
    const { route } = await relay({ timeout: 50 });
    expect(await call(route)).toMatchObject({
      status: 504,
      json: {
        ok: false,
        error: 'Timeout: no browser tab connected within 0.05 s. Open the app in a browser, or refresh its tab.',
      },
    });
    await openTab(route, '&relay.tab=a');
    expect((await call(route)).json.error).toBe(
      'Timeout: the browser tab did not answer within 0.05 s. Open or refresh the tab, and keep it in view.',
    );
    expect((await call(`${route}?relay.reload`)).json.error).toBe(
      'Timeout: the tab did not come back from its reload within 0.05 s. Open or refresh the tab, and check its console.',
    );
  });

  test("the tab's error reaches the caller", async () => {
    const { route } = await relay();
    const tab = await openTab(route);
    const asked = call(route);
    await tab.next();
    await post(route, { error: 'No such glyph' });
    expect(await asked).toMatchObject({ status: 502, json: { ok: false, error: 'No such glyph' } });
  });

  test('only the tab used last is asked, and the next one when that closes', async () => {
    const { route } = await relay();
    const recent = await openTab(route, '&relay.tab=a&relay.used=2');
    const older = await openTab(route, '&relay.tab=b&relay.used=1');
    const first = call(`${route}?n=1`);
    await post(`${route}?relay.order=${(await recent.order()).id}`, picture);
    expect((await first).json.ok).toBe(true);

    const second = call(`${route}?n=2`);
    await recent.order();
    recent.close();
    const order = await older.order();
    expect(order.params).toEqual({ n: '2' });
    await post(`${route}?relay.order=${order.id}`, picture);
    expect((await second).json.ok).toBe(true);
  });

  test('a tab that reloads by itself keeps its request', async () => {
    const { route } = await relay();
    await openTab(route, '&relay.tab=other&relay.used=1');
    const before = await openTab(route, '&relay.tab=a&relay.used=2');
    const asked = call(route);
    const { id } = await before.order();
    before.close();
    await call(route);
    const after = await openTab(route, '&relay.tab=a&relay.used=2');
    expect((await after.order()).id).toBe(id);
    await post(`${route}?relay.order=${id}`, picture);
    expect((await asked).json.ok).toBe(true);
  });

  test('a late, unnamed or unasked answer does not resolve a request to our client', async () => {
    const { url, route, dir } = await relay();
    const tab = await openTab(route, '&relay.tab=a');
    const first = call(route);
    const ended = `${route}?relay.order=${(await tab.order()).id}`;
    await post(ended, { error: 'Not now' });
    await first;

    const second = requestScreenshot(url);
    const { id } = await tab.order();
    expect((await post(ended, picture)).status).toBe(410);
    expect(existsSync(dir)).toBe(false);
    await post(route, picture);
    await post(`${route}?relay.unasked`, picture);
    await post(`${route}?relay.order=${id}`, { dataUrl: dataUrl(OTHER_PNG) });
    expect(OTHER_PNG.equals((await second).bytes)).toBe(true);
  });

  test('after a reload only the reloaded page is asked for the capture', async () => {
    const { url, route } = await relay();
    const before = await openTab(route, '&relay.tab=a&relay.used=1');
    const asked = requestScreenshot(url, { reload: true });
    const { id, action } = await before.order();
    expect(action).toBe('reload');
    before.close();
    await openTab(route, '&relay.tab=other&relay.used=2');
    const missedIt = await openTab(route, '&relay.tab=a&relay.used=1');
    expect(await missedIt.order()).toMatchObject({ id, action: 'reload' });
    const after = await openTab(route, `&relay.tab=a&relay.used=1&relay.reloaded=${id}`);
    expect(await after.order()).toMatchObject({ id, action: 'screenshot' });
    await post(`${route}?relay.order=${id}`, picture);
    expect(PNG.equals((await asked).bytes)).toBe(true);
  });

  test('an open tab survives a hot reload of the server code', async () => {
    const dir = tempFolder();
    let middleware = relayMiddleware({ dir });
    const route = (await listen((request, response) => middleware(request, response))) + ROUTE;
    const tab = await openTab(route);
    vi.resetModules();
    middleware = (await import('../../src/api/relay.js')).relayMiddleware({ dir });
    const asked = call(route);
    expect(await tab.next()).toBe('capture');
    await post(route, picture);
    expect((await asked).json.ok).toBe(true);
  });

  test('closing the relay tells the caller', async () => {
    const running = await relay();
    const tab = await openTab(running.route);
    const asked = call(running.route);
    await tab.next();
    await running.close();
    expect((await asked).json.error).toBe('The relay closed before the tab answered. Start it again.');
  });
});

describe('refusals', () => {
  test.each([
    [{ host: 'other.example' }, 'for the host "other.example"'],
    [{ host: 'localhost.other.example' }, 'for the host "localhost.other.example"'],
    [{ host: 'shop.test:81' }, 'for the host "shop.test:81"'],
    [{ 'x-forwarded-host': 'other.example' }, 'for the host "other.example"'],
    [{ origin: 'https://other.example' }, 'from the page at https://other.example'],
    [{ origin: 'null' }, 'from the page at null'],
    [{ referer: 'http://other.example/' }, 'from the page at http://other.example/'],
    [{ 'sec-fetch-site': 'cross-site' }, 'a cross-site request that does not name its origin'],
    [{ 'sec-fetch-site': 'same-site' }, 'a same-site request that does not name its origin'],
  ])('%j is refused', async (headers, reason) => {
    const { route, dir } = await relay({ allowHosts: ['shop.test:8080'] });
    const answers = [call(route, { headers }), call(`${route}?stream`, { headers }), post(route, picture, headers)];
    for (const answer of await Promise.all(answers)) {
      expect(answer).toMatchObject({ status: 403, json: { ok: false, error: expect.stringContaining(reason) } });
      expect(answer.headers).not.toHaveProperty('access-control-allow-origin');
    }
    expect(existsSync(dir)).toBe(false);
  });

  test.each(['http://localhost:8000', 'http://[::1]:8000', 'http://app.localhost', 'http://shop.test:8080'])(
    'a page at %s may use the relay',
    async (origin) => {
      const { route } = await relay({ allowHosts: ['shop.test:8080'] });
      const headers = { origin, host: new URL(origin).host, 'sec-fetch-site': 'cross-site' };
      const cors = { 'access-control-allow-origin': origin };
      expect(await call(route, { method: 'OPTIONS', headers })).toMatchObject({ status: 204, headers: cors });
      expect(await post(route, picture, headers)).toMatchObject({ status: 200, headers: cors });
    },
  );

  test('another machine is refused whatever Host it sends, until a host is allowed', () => {
    const request = { peer: '192.0.2.7', header: (name) => ({ host: 'localhost:3000' })[name] };
    expect(refusalReason(request, [])).toMatch(/^The relay refused a request from another machine \(192\.0\.2\.7\)/);
    expect(refusalReason(request, ['localhost'])).toBeNull();
    expect(refusalReason({ ...request, peer: '::ffff:127.0.0.1' }, [])).toBeNull();
  });

  const notAnImage = 'The tab posted a "dataUrl" that is not a PNG, WebP or JPEG image. Post canvas.toDataURL().';
  const noAnswer = 'The tab posted no answer. Post JSON with a "dataUrl", or with an "error" that says why not.';
  test.each([
    ['text labelled as a PNG', { dataUrl: dataUrl(Buffer.from('<h1>Not a picture at all</h1>')) }, 415, notAnImage],
    ['the data URL of an empty canvas', { dataUrl: 'data:,' }, 415, notAnImage],
    ['a number as the data URL', { dataUrl: 7 }, 415, notAnImage],
    ['broken JSON', '{"dataUrl', 400, noAnswer],
    ['null', 'null', 400, noAnswer],
  ])('%s is refused, and the caller is told', async (_, body, status, error) => {
    const { route, dir } = await relay();
    const tab = await openTab(route);
    const asked = call(route);
    await tab.next();
    expect(await post(route, body)).toMatchObject({ status, json: { ok: false, error } });
    expect((await asked).json).toEqual({ ok: false, error });
    expect(existsSync(dir)).toBe(false);
  });

  test('an unknown flag or method is refused', async () => {
    const { route } = await relay();
    expect((await call(`${route}?relay.relaod`)).json.error).toBe(
      'The relay has no flag "relay.relaod". Use one of relay.html, relay.reload, relay.bytes.',
    );
    expect((await call(route, { method: 'PUT' })).status).toBe(405);
  });

  const host = 'a host name with no scheme, path or wildcard, such as "shop.test" or "shop.test:8080"';
  test.each([
    [{ port: 70_000 }, '"port" must be a whole number from 0 to 65535'],
    [{ port: NaN }, '"port" must be a whole number from 0 to 65535'],
    [{ timeout: 0 }, '"timeout" must be a number of milliseconds from 1 to 120000'],
    [{ timeout: Infinity }, '"timeout" must be a number of milliseconds from 1 to 120000'],
    [{ dir: '' }, '"dir" must be the path of a folder'],
    [{ allowHosts: 'shop.test' }, '"allowHosts" must be a list of host names, such as ["shop.test", "shop.test:8080"]'],
    [{ allowHosts: ['http://shop.test'] }, `"allowHosts[0]" must be ${host}`],
    [{ allowHosts: ['shop.test', '*.test'] }, `"allowHosts[1]" must be ${host}`],
    [{ allowHosts: [' '] }, `"allowHosts[0]" must be ${host}`],
  ])('the option %o is misuse', async (options, problem) => {
    const message = `Bad relay options: ${problem}.`;
    await expect(startRelay({ port: 0, ...options })).rejects.toMatchObject({ code: 'USAGE', message });
  });

  test.each([false, { timeout: 1.5 }, { timeout: null }, { ownKey: 1 }])('the options %o are accepted', (options) => {
    expect(() => relayMiddleware(options)).not.toThrow();
  });

  test('a detail of the wrong type is dropped, and the picture is kept', async () => {
    const { route } = await relay();
    const { json } = await post(route, { ...picture, url: 7, html: 7, params: { constructor: 'a', depth: 1 } });
    expect(json).not.toHaveProperty('url');
    expect(Object.entries(sidecarOf(json.path).params)).toEqual([['constructor', 'a']]);
    expect((await post(route, { ...picture, params: null })).json.ok).toBe(true);
  });

  test('a port in use is named', async () => {
    const port = Number(new URL((await relay()).url).port);
    await expect(startRelay({ port })).rejects.toMatchObject({
      code: 'RELAY',
      message: `The relay cannot listen on port ${port}: it is in use, perhaps by another relay. Choose another with --port.`,
    });
  });
});

describe('the caller', () => {
  test('gets the bytes, and paths that hold in any working directory', async () => {
    const { route, dir, project } = await relay();
    const tab = await openTab(route);
    const asked = requestScreenshot(route, { params: { q: 'a&b\nc' } });
    expect(await tab.order()).toEqual({ q: 'a&b\nc' });
    const cwd = vi.spyOn(process, 'cwd').mockReturnValue(project);
    const posted = await post(route, picture).finally(() => cwd.mockRestore());
    expect(posted.json.latest).toBe('.screenshots/latest.png');
    const { path, latest, bytes } = await asked;
    expect(latest).toBe(join(dir, 'latest.png'));
    expect([PNG.equals(bytes), PNG.equals(readFileSync(path))]).toEqual([true, true]);
  });

  test('is told that a plain client gives neither HTML nor a reload', async () => {
    const { url, route } = await relay();
    const tab = await openTab(route);
    void tab.next().then(() => post(route, picture));
    await expect(requestHtml(url)).rejects.toThrow(
      `No capture from ${route}. The tab sent an image when asked for its HTML: its client takes screenshots only. ` +
        'Load render-loop/client or the script tag of the relay in the page.',
    );
    await expect(requestScreenshot(url, { reload: true })).rejects.toThrow(
      'The open tab runs a client that cannot reload. Use render-loop/client, or refresh the tab by hand.',
    );
  });

  test('is told when the server is no relay, or gone', async () => {
    const app = await listen((_, response) => response.end('<h1>Shop</h1>'));
    await expect(requestHtml(app)).rejects.toThrow(`${app}${ROUTE} answered HTTP 200, but not as a render-loop relay.`);
    const running = await relay();
    await running.close();
    await expect(requestScreenshot(running.url)).rejects.toMatchObject({
      code: 'RELAY',
      message:
        `Cannot reach the relay at ${running.route}: nothing listens there. ` +
        'Start the dev server that has the relay, or run "render-loop relay", and check the URL.',
    });
  });

  test('may not use a refused URL or a reserved parameter', async () => {
    const { url } = await relay();
    await expect(requestHtml(url.replace('http', 'ftp'))).rejects.toMatchObject({ code: 'URL_REFUSED' });
    await expect(requestScreenshot(url, { params: { stream: '1' } })).rejects.toThrow(
      'The parameter name "stream" belongs to the relay. Rename it.',
    );
  });
});
