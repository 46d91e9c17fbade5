import { createHash } from 'node:crypto';
import { createServer } from 'node:http';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { launchOptions } from '../../.tools/chromium.mjs';
import { sleep } from '../../src/base/timers.ts';
import { Browser } from '../../src/capture/visit/browser.ts';
import { Context } from '../../src/config/context.ts';
import { Folder } from '../support/folder.ts';
import { serve } from '../support/server.ts';

const warnings = [];
const env = { CHROMIUM_PATH: launchOptions().executablePath };
const browser = new Browser(new Context({ cwd: new Folder().path, env, warn: (text) => warnings.push(text) }));

let release, held;
beforeAll(async () => {
  held = browser.hold(() => new Promise((resolve) => (release = resolve)));
  await open(await site(''), { timeout: 120_000 });
});
afterAll(() => (release(), held));
beforeEach(() => void warnings.splice(0));

const open = (url, options = {}) => browser.open({ url, ...options }, ({ page: _page, ...visit }) => visit);
const shown = async (url, options) => /<main>(.*)<\/main>/s.exec((await open(url, options)).captured.body)[1];
const json = (response, value) =>
  void response.setHeader('content-type', 'application/json').end(JSON.stringify(value));

/** A page that runs `script`, which calls `show`. `routes` answer its requests. */
async function site(script, routes = {}) {
  const { url } = await serve((request, response) => {
    const path = request.url.split('?')[0];
    if (routes[path]) return routes[path](response, request);
    if (path !== '/') return void response.writeHead(404).end();
    return `<!doctype html><h1>Shop</h1><main></main>
      <script type="module">const show = (html) => (document.querySelector('main').innerHTML = html); ${script}</script>`;
  });
  return `${url}/`;
}

/** A server of ours on a loopback address that the guard does not know. */
async function stranger() {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    response.end('<p>Elsewhere</p>');
  });
  onTestFinished(() => server.close().closeAllConnections());
  await new Promise((resolve) => server.listen(0, '127.0.0.2', resolve));
  return { url: `http://127.0.0.2:${server.address().port}/`, requests };
}

describe('waiting', () => {
  const slow = {
    '/data': (response) => sleep(700).then(() => json(response, 'done')),
    async '/parts'(response) {
      response.writeHead(200, { 'content-type': 'application/json' }).write('do');
      await sleep(700);
      response.end('ne');
    },
  };
  const data = "(await (await fetch('/data')).json())";

  test.each([
    ['a slow request', `show(${data})`],
    ['two requests in a row to one path', `${data}; show(${data})`],
    ['an answer that comes in parts', "show(await (await fetch('/parts')).text())"],
    ['a timer', "setTimeout(() => show('done'), 700)"],
    ['a timer that starts a request', `setTimeout(async () => show(${data}), 500)`],
    [
      'a render in slices',
      `const { port1, port2 } = new MessageChannel(), end = Date.now() + 1200;
      port1.onmessage = () => { for (const stop = Date.now() + 20; Date.now() < stop; ); Date.now() < end ? port2.postMessage(0) : show('done'); };
      port2.postMessage(0)`,
    ],
    ...[
      'Loading…',
      '<p aria-busy="true">-</p>',
      '<style>@keyframes turn { to { rotate: 1turn } }</style><p class="Spinner" style="animation: turn 1s infinite">-</p>',
    ].map((placeholder) => [
      `a worker behind ${placeholder.slice(-40)}`,
      `show('${placeholder}');
      new Worker(URL.createObjectURL(new Blob(['setTimeout(() => postMessage(0), 1000)']))).onmessage = () => show('done')`,
    ]),
    [
      'a page that reloads itself',
      `if (sessionStorage.again) show(${data}); else { sessionStorage.again = 1; location.reload(); }`,
    ],
  ])('it waits for %s', async (_, script) => {
    expect(await shown(await site(script, slow))).toBe('done');
    expect(warnings).toEqual([]);
  });

  test('it waits for the first message of a WebSocket', async () => {
    const sockets = createServer().on('upgrade', async ({ headers }, socket) => {
      onTestFinished(() => socket.destroy());
      const key = `${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
      const accept = createHash('sha1').update(key).digest('base64');
      socket.on('error', () => {});
      socket.write(
        `HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
      );
      await sleep(700);
      socket.write(Buffer.from('\x81\x04done', 'latin1'));
    });
    onTestFinished(() => void sockets.close());
    await new Promise((resolve) => sockets.listen(0, '127.0.0.1', resolve));
    const script = `new WebSocket('ws://127.0.0.1:${sockets.address().port}').onmessage = ({ data }) => show(data)`;
    expect(await shown(await site(script))).toBe('done');
  });

  const stream = (response) => void response.writeHead(200, { 'content-type': 'text/event-stream' }).write(':\n\n');
  const unread = (response) => void response.writeHead(500, { 'cache-control': 'no-store' }).end('Oops');
  test.each([
    ['an event stream', "new EventSource('/stream'); fetch('/stream')"],
    ['an answer that is never read', "window.kept = await fetch('/unread')"],
    [
      'an answer that cannot be read',
      "await fetch(location.href.replace('127.0.0.1', 'localhost') + 'unread', { mode: 'no-cors' })",
    ],
    ['a clock', 'setInterval(() => (document.title = Date.now()), 1000)'],
    ['a long timer', "setTimeout(() => show('late'), 60_000)"],
    ['a dialog', "alert('Hello')"],
    ['a hidden spinner', `document.body.insertAdjacentHTML('beforeend', '<p hidden aria-busy="true">Loading…</p>')`],
  ])('%s does not hold it up', async (_, script) => {
    expect(await shown(await site(`${script}; show('done')`, { '/stream': stream, '/unread': unread }))).toBe('done');
    expect(warnings).toEqual([]);
  });

  test.each([
    ["show('Loading...')", 'still shows "Loading..."'],
    ['setInterval(() => show(Date.now()), 20)', 'keeps changing, or keeps setting timers'],
  ])('a page that does not come to rest is read with a warning: %s', async (script, doubt) => {
    const url = await site(script);
    await open(url, { timeout: 6000 });
    expect(warnings).toEqual([
      `${url} ${doubt}, so it may have been read too early. Name an element of the finished page with --wait-for or "waitFor".`,
    ]);
  });

  test('a request that never ends is named, and a selector gets past it', async () => {
    const url = await site("fetch('/hang?key=secret'); show('<b>done</b>')", { '/hang': () => {} });
    await expect(open(url, { timeout: 4000 })).rejects.toThrow(`its request for ${url}hang did not end.`);
    expect(await shown(url, { waitFor: 'main b', timeout: 6000 })).toBe('<b>done</b>');
    expect(warnings).toEqual([]);
  });

  test('a selector that never matches is an error that names what the page reported', async () => {
    const url = await site("throw new RangeError('no stock')");
    await expect(open(url, { waitFor: '.price', timeout: 4000 })).rejects.toThrow(
      /nothing matched "\.price"\..* The page reported: Uncaught RangeError: no stock \(\/:2\)$/,
    );
    await expect(open(url, { waitFor: 'a[' })).rejects.toThrow('Cannot wait for "a[": it is no CSS selector.');
  });

  test('a script that never ends is a time-out', async () => {
    await expect(open(await site('for (;;);'), { timeout: 3000 })).rejects.toThrow('a script that never ends');
  });
});

test('time zone, locale, size and storage do not follow the machine or an earlier visit', async () => {
  const url = await site(`const { timeZone, locale } = Intl.DateTimeFormat().resolvedOptions();
    show([timeZone, locale, innerWidth, innerHeight, localStorage.length].join()); localStorage.seen = 1`);
  expect(await shown(url)).toBe('UTC,en-US,1280,720,0');
  expect(await shown(url, { viewport: { width: 375, height: 667 } })).toBe('UTC,en-US,375,667,0');
});

test('exceptions, rejections, console errors and failed requests are collected, each once', async () => {
  const url = await site(`console.warn('only a warning');
    for (const _ of [1, 2]) console.error('No %s in stock', 'lamp');
    console.error(new Error('caught'), { id: 7 });
    Promise.reject(new TypeError('late'));
    await fetch('/missing?key=secret');
    throw 'plain'`);
  expect((await open(url)).errors.map(({ kind, message }) => `${kind} ${message}`).sort()).toEqual([
    'console Error: caught {id: 7}',
    'console Failed to load /missing: the server responded with a status of 404 (Not Found)',
    'console No lamp in stock',
    'exception TypeError: late',
    'exception plain',
  ]);
});

test('an error is placed in the source of a compiled script, and not in a library', async () => {
  const map = { version: 3, sources: ['cart.ts'], names: [], mappings: ';AAwBA' };
  const script = (text) => (response) => void response.setHeader('content-type', 'text/javascript').end(text);
  const url = await site("import '/src/cart.js'", {
    '/node_modules/store.js': script("export function load() { throw new Error('no store'); }"),
    '/src/cart.js': script(`import { load } from '/node_modules/store.js';
load();
//# ${'sourceMappingURL'}=data:application/json;base64,${btoa(JSON.stringify(map))}`),
  });
  expect((await open(url)).errors).toEqual([
    { kind: 'exception', message: 'Error: no store', source: '/src/cart.ts:25' },
  ]);
});

describe('the status', () => {
  const routes = {
    '/broken': (response) => ((response.statusCode = 500), '<main>Oops</main>'),
    '/old': (response) => void response.writeHead(301, { location: '/' }).end(),
    '/private': (response) => void response.writeHead(302, { location: '/login?next=private' }).end(),
    '/login': () => '<form><input name="user"><input type="password"></form>',
    '/data': (response) => json(response, {}),
    '/file': (response) => void response.writeHead(200, { 'content-disposition': 'attachment' }).end('x'),
  };

  test('is checked where the page ends', async () => {
    const url = await site('', routes);
    await expect(open(`${url}broken`)).rejects.toThrow('answered with HTTP status 500.');
    await expect(open(`${url}nothing`)).rejects.toThrow('answered with HTTP status 404.');
    expect(await open(`${url}broken`, { status: 500 })).toMatchObject({ status: 500, errors: [] });
    await expect(open(url, { status: 404 })).rejects.toThrow('The expected status is 404.');
    expect(await open(`${url}old`)).toMatchObject({ status: 200, redirect: 301, captured: { url } });
    await expect(open(await site("location.href = '/broken'", routes))).rejects.toThrow('HTTP status 500.');
  });

  test('a redirect to a login form, a download and JSON are no page', async () => {
    const url = await site('', routes);
    await expect(open(`${url}private`)).rejects.toThrow(`redirects to the login form at ${url}login (login expired?)`);
    await expect(open(`${url}file`)).rejects.toThrow('it is a download, and no page');
    await expect(open(`${url}data`)).rejects.toThrow('is application/json, and no page for a browser');
  });
});

describe('the URL guard', () => {
  test.each([
    ['the URL itself', (other) => other],
    ['a redirect', (other) => site('', { '/': (response) => void response.writeHead(302, { location: other }).end() })],
    ['a script', (other) => site(`setTimeout(() => (location.href = '${other}'), 100)`)],
  ])('refuses %s before a request goes out', async (_, urlFor) => {
    const other = await stranger();
    await expect(open(await urlFor(other.url))).rejects.toThrow('the host 127.0.0.2 is not allowed');
    expect(other.requests).toEqual([]);
  });

  test('keeps frames and pop-ups at home', async () => {
    const other = await stranger();
    await open(await site(`show('<iframe src="${other.url}"></iframe>'); window.open('${other.url}')`));
    expect(other.requests).toEqual([]);
  });

  test('headers and credentials go to the origin of the page alone', async () => {
    const other = await serve(() => '');
    const echo = { '/echo': (response, { headers }) => json(response, `${headers['x-key']} ${headers.authorization}`) };
    const url = await site(`new Image().src = '${other.url}/pixel'; show(await (await fetch('/echo')).json())`, echo);
    expect(await shown(url.replace('//', '//ada:pw@'), { headers: { 'X-Key': 'k' } })).toBe('k Basic YWRhOnB3');
    expect(other.requests.map(({ headers }) => [headers['x-key'], headers.authorization])).toEqual([
      [undefined, undefined],
    ]);
  });
});
