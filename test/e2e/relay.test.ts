import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { chromium } from 'playwright-core';
import { PNG } from 'pngjs';
import { build, createServer } from 'vite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { launchOptions } from '../../.tools/chromium.mjs';
import { relayMiddleware, requestHtml, requestScreenshot, startRelay } from '../../dist/esm/relay.js';
import relayPlugin from '../../dist/esm/vite.js';
import { ROUTE, call, listen, tempFolder } from '../../fixtures/relay/wire.js';

let browser;
let context;
beforeAll(async () => {
  browser = await chromium.launch(launchOptions());
  context = await browser.newContext({ viewport: { width: 480, height: 360 } });
});
afterAll(() => browser.close());

async function openPage(url, beforeLoad?) {
  const page = await context.newPage();
  onTestFinished(() => page.close());
  if (beforeLoad) await page.addInitScript(beforeLoad);
  await page.goto(url);
  return page;
}

const decode = ({ bytes }) => PNG.sync.read(Buffer.from(bytes));

function colourAt(shot, x, y) {
  const { data, width } = decode(shot);
  return [...data.subarray((y * width + x) * 4).subarray(0, 4)];
}

/** The share of pixels that differ visibly between two pictures of one size. */
function changedShare(before, after) {
  const [a, b] = [decode(before), decode(after)];
  expect([b.width, b.height]).toEqual([a.width, a.height]);
  let changed = 0;
  for (let at = 0; at < a.data.length; at += 4) {
    if ([0, 1, 2, 3].some((channel) => Math.abs(a.data[at + channel] - b.data[at + channel]) > 16)) changed++;
  }
  return changed / (a.width * a.height);
}

/** A project that has the built package installed. */
function project() {
  const root = tempFolder();
  mkdirSync(join(root, 'node_modules'));
  symlinkSync(resolve('.'), join(root, 'node_modules/render-loop'), 'junction');
  return root;
}

describe('a Vite app', () => {
  async function viteApp(options = {}, prepare = (_root) => {}) {
    const root = project();
    cpSync('fixtures/relay/app', root, { recursive: true });
    prepare(root);
    // Without hot updates only the relay's reload can bring new code to the tab.
    const server = { host: '127.0.0.1', port: 0, hmr: false, fs: { strict: false } };
    const vite = await createServer({
      root,
      configFile: false,
      logLevel: 'silent',
      server,
      plugins: [relayPlugin(options)],
    });
    onTestFinished(() => vite.close());
    const url = (await vite.listen()).resolvedUrls.local[0];
    async function edit(from, to) {
      const file = join(root, 'main.js');
      writeFileSync(file, readFileSync(file, 'utf8').replace(from, to));
      await expect.poll(async () => (await call(`${url}main.js`)).text, { timeout: 10_000 }).toContain(to);
    }
    return { root, url, edit, page: await openPage(url) };
  }

  test.each([
    ['canvas', { selector: '#chart' }, '[30, 80,', '[90, 80,'],
    ['DOM page', {}, '$40', '$35'],
  ])('a %s goes through capture, edit, reload, capture and compare', async (_, params, from, to) => {
    const { root, url, edit, page } = await viteApp();
    const before = await requestScreenshot(url, { params });
    expect(before.latest).toBe(join(root, '.screenshots/latest.png'));
    expect(changedShare(before, await requestScreenshot(url, { params, reload: true }))).toBe(0);

    await edit(from, to);
    expect(changedShare(before, await requestScreenshot(url, { params }))).toBe(0);
    const after = await requestScreenshot(url, { params, reload: true });
    expect(changedShare(before, after)).toBeGreaterThan(0);
    if (params.selector) expect(changedShare(before, after)).toBe((60 * 60) / (300 * 120));
    else expect(changedShare({ bytes: await page.screenshot() }, after)).toBeLessThan(0.01);
  });

  test('the live HTML holds neither the client nor the frame that a screenshot in progress adds', async () => {
    const { url, page } = await viteApp();
    await page.evaluate(() => {
      history.pushState(null, '', '/lamps?sort=price');
      document.body.append(Object.assign(document.createElement('iframe'), { id: '__SANDBOX__u1' }));
    });
    await requestScreenshot(url);
    const html = await requestHtml(url);
    expect(html.url).toBe(`${url}lamps?sort=price`);
    expect(html.body).toMatch(/^<!-- render-loop dom --><!doctype html>.*<b class="price">\$40<\/b>/s);
    expect(html.body).not.toMatch(/dev-screenshot|iframe/);
  });

  test("an imported client takes over from the injected one, and the app's capture gets the parameters", async () => {
    const source = `import { connectRelay } from 'render-loop/client';
      connectRelay({ capture({ colour }) {
        const canvas = new OffscreenCanvas(4, 4);
        Object.assign(canvas.getContext('2d'), { fillStyle: colour }).fillRect(0, 0, 4, 4);
        return canvas;
      } });`;
    const { url } = await viteApp({}, (root) => writeFileSync(join(root, 'main.js'), source));
    const shot = await requestScreenshot(url, { params: { colour: 'lime' }, reload: true });
    expect(colourAt(shot, 1, 1)).toEqual([0, 255, 0, 255]);
  });

  test("the plugin's selector is the default", async () => {
    const { url } = await viteApp({ selector: '#chart' });
    expect(decode(await requestScreenshot(url))).toMatchObject({ width: 300, height: 120 });
  });

  test('a build holds nothing of the relay', async () => {
    const outDir = tempFolder();
    const root = 'fixtures/relay/app';
    await build({ root, configFile: false, logLevel: 'silent', plugins: [relayPlugin()], build: { outDir } });
    expect(readdirSync(outDir)).toContain('index.html');
    expect(readFileSync(join(outDir, 'index.html'), 'utf8')).not.toContain('dev-screenshot');
  });
});

describe('a page with the script tag of the standalone relay', () => {
  /** The page is on localhost and the relay on 127.0.0.1, which a browser takes for two sites. */
  async function site(body, { files = {}, beforeLoad, ...options }: any = {}) {
    const relay = await startRelay({ port: 0, dir: tempFolder(), ...options });
    onTestFinished(() => relay.close());
    const origin = await listen((request, response) => {
      const file = files[request.url];
      if (file) return response.writeHead(200, { 'cache-control': 'max-age=3600' }).end(file);
      response.writeHead(200, { 'content-type': 'text/html' }).end(`<!doctype html>${relay.scriptTag}${body}`);
    });
    const page = await openPage(origin.replace('127.0.0.1', 'localhost'), beforeLoad);
    return {
      relay,
      origin,
      page,
      shoot: (params = {}, reload = false) => requestScreenshot(relay.url, { params, reload }),
    };
  }

  const webGl = (options, animated) => `<h1>Scene</h1><canvas id="scene" width="20" height="20"></canvas><script>
    const gl = scene.getContext('webgl', ${options});
    function draw() { gl.clearColor(0, 0, 1, 1); gl.clear(gl.COLOR_BUFFER_BIT); ${animated ? 'requestAnimationFrame(draw)' : ''} }
    draw();</script>`;

  test('a reload gets past a script that the browser holds in its cache', async () => {
    const files = { '/app.js': 'document.write("<p>old</p>")' };
    const { relay } = await site('<script src="/app.js"></script>', { files });
    files['/app.js'] = 'document.write("<p>new</p>")';
    expect((await requestHtml(relay.url)).body).toContain('<p>old</p>');
    expect((await requestHtml(relay.url, { reload: true })).body).toContain('<p>new</p>');
  });

  test('what the user ticked, chose, typed or scrolled shows, but not the scroll of the window', async () => {
    const { page, shoot } = await site(`<input type="checkbox"><select><option>One<option>Two</select>
      <textarea></textarea><div id="list" style="height: 30px; overflow: hidden"><p>a<p>b<p>c</div><p style="height: 900px">`);
    let before = await shoot();
    for (const act of [
      () => page.evaluate('document.querySelector("input").checked = true'),
      () => page.evaluate('document.querySelector("select").value = "Two"'),
      () => page.evaluate('document.querySelector("textarea").value = "typed"'),
      () => page.evaluate('list.scrollTop = 35'),
    ]) {
      await act();
      const after = await shoot();
      expect(changedShare(before, after), String(act)).toBeGreaterThan(0);
      before = after;
    }
    await page.evaluate('scrollTo(0, 200)');
    expect(decode(before).height).toBeGreaterThan(900);
    expect(changedShare(before, await shoot())).toBe(0);
  });

  test("an element is drawn on what is behind it, and an SVG with the page's styles", async () => {
    const { shoot } = await site(`<style>body { background: navy; color: white } rect { fill: red }</style>
      <b style="position: fixed; left: 90%; padding: 9px; background: lime; transform: translate(-50%, 50%)">New</b>
      <p style="width: 200px">Text</p><div><svg width="40" height="20"><rect width="20" height="20"/></svg></div>`);
    expect(colourAt(await shoot({ selector: 'p' }), 190, 5)).toEqual([0, 0, 128, 255]);
    expect(colourAt(await shoot({ selector: 'b' }), 1, 1)).toEqual([0, 255, 0, 255]);
    const icon = await shoot({ selector: 'svg' });
    expect([colourAt(icon, 19, 19), colourAt(icon, 20, 0)]).toEqual([
      [255, 0, 0, 255],
      [0, 0, 128, 255],
    ]);
  });

  test('an image from another origin shows as a block whose colour follows its URL', async () => {
    const image = readFileSync('fixtures/images/base.png');
    const { origin, page, shoot } = await site('<h1>Photo</h1><img width="40" height="40">', {
      files: { '/a.png': image, '/b.png': image },
    });
    const show = (name) => page.evaluate(`document.images[0].src = "${origin}/${name}"; document.images[0].decode()`);
    await show('a.png');
    const before = await shoot();
    await show('b.png');
    expect(changedShare(before, await shoot())).toBeGreaterThan(0);

    await page.evaluate(
      'document.body.appendChild(document.createElement("canvas")).getContext("2d").drawImage(document.images[0], 0, 0)',
    );
    await expect(shoot()).rejects.toThrow('A canvas shows an image from another origin, so it cannot be read.');
  });

  test('an animated WebGL scene is read, alone and in the page', async () => {
    const { page, shoot } = await site(webGl('{}', true));
    expect(colourAt(await shoot({ selector: '#scene' }), 5, 5)).toEqual([0, 0, 255, 255]);
    const { x, y } = await page.locator('#scene').boundingBox();
    expect(colourAt(await shoot(), Math.round(x) + 5, Math.round(y) + 5)).toEqual([0, 0, 255, 255]);
  });

  test('a WebGL scene whose pixels are gone is an error, until capture draws it', async () => {
    const { page, shoot } = await site(webGl('{}', false));
    await page.screenshot();
    await expect(shoot({ selector: '#scene' })).rejects.toThrow(
      /The capture is blank: "#scene".*preserveDrawingBuffer/,
    );
    await expect(shoot()).rejects.toThrow('The WebGL canvas #scene in the page reads as blank.');
    await page.evaluate('void renderLoop.connectRelay({ capture: () => (draw(), scene) })');
    expect(colourAt(await shoot(), 5, 5)).toEqual([0, 0, 255, 255]);
  });

  test('a blank capture, a bad selector and a failing capture are errors', async () => {
    const { page, shoot } = await site('<body style="background: teal"><canvas></canvas><p hidden>Hi</p>');
    await expect(shoot()).rejects.toThrow(`The capture is blank: ${page.url()} shows nothing.`);
    await expect(shoot({ selector: 'canvas' })).rejects.toThrow('The capture is blank: "canvas"');
    await expect(shoot({ selector: 'p' })).rejects.toThrow('takes up no space');
    await expect(shoot({ selector: '.gone' })).rejects.toThrow(`".gone" matches nothing in ${page.url()}.`);
    await expect(shoot({ selector: 'p >' })).rejects.toThrow('"p >" is not a valid CSS selector.');

    await page.evaluate(`void renderLoop.connectRelay({ capture({ give }) {
      if (!give) throw new Error('No such glyph');
      return { null: null, text: 'hello', blank: document.querySelector('canvas').toDataURL() }[give];
    } })`);
    await expect(shoot()).rejects.toThrow('No such glyph');
    await expect(shoot({ give: 'null' })).rejects.toThrow('capture() returned null.');
    await expect(shoot({ give: 'text' })).rejects.toThrow('capture() returned "hello", which is no image.');
    await expect(shoot({ give: 'blank' })).rejects.toThrow('The capture is blank: the result of capture()');
  });

  test('a Blob from capture keeps its format', async () => {
    const { page, shoot } = await site('', { files: { '/a.webp': readFileSync('fixtures/images/same-q92.webp') } });
    await page.evaluate(`void renderLoop.connectRelay({
      capture: async () => new Blob([await (await fetch('/a.webp')).blob()], { type: 'image/webp' }) })`);
    const { path, bytes } = await shoot();
    expect(path).toMatch(/\.webp$/);
    expect(readFileSync('fixtures/images/same-q92.webp').equals(bytes)).toBe(true);
  });

  test('waitFor holds the capture until its element comes, or says that it did not', async () => {
    const late = '<script>setTimeout(() => (document.body.innerHTML = "<p id=done>Done</p>"), 600)</script>';
    const { relay } = await site(`<p>Loading</p>${late}`);
    const { body } = await requestHtml(relay.url, { params: { waitFor: '#done' }, reload: true });
    expect(body).toContain('<p id="done">Done</p>');
    const { shoot } = await site('<p>Loading</p>', { timeout: 2000 });
    await expect(shoot({ waitFor: '#never' })).rejects.toThrow('"#never" did not appear');
  });

  test("the console function and the tool on an older browser's navigator save a screenshot", async () => {
    const beforeLoad = () => {
      const registerTool = (tool) => Object.assign(window, { tool });
      Object.defineProperty(navigator, 'modelContext', { value: { registerTool } });
    };
    const { page } = await site('<h1 style="width: 120px">Hi</h1>', { beforeLoad });
    const { path } = await page.evaluate('__takeDevScreenshot()');
    expect(decode({ bytes: readFileSync(path) }).width).toBe(480);
    const { content } = await page.evaluate('tool.execute({ selector: "h1" })');
    expect(decode({ bytes: readFileSync(JSON.parse(content[0].text).path) }).width).toBe(120);
    expect(await page.evaluate('tool.execute({ selector: "h2" })')).toMatchObject({ isError: true });
  });

  test('the tab reconnects to a restarted relay', async () => {
    const { relay, shoot } = await site('<h1>Hi</h1>');
    const before = await shoot();
    await relay.close();
    const again = await startRelay({ port: Number(new URL(relay.url).port), dir: tempFolder() });
    onTestFinished(() => again.close());
    expect(changedShare(before, await shoot())).toBe(0);
  });

  test('of two tabs, the one focused last answers', async () => {
    const { relay, page } = await site('<h1>Hi</h1>');
    await openPage(`${page.url()}second`);
    const answering = async () => (await requestHtml(relay.url)).url;
    await expect.poll(answering, { timeout: 10_000 }).toBe(`${page.url()}second`);
    await page.evaluate('dispatchEvent(new Event("focus"))');
    await expect.poll(answering, { timeout: 10_000 }).toBe(page.url());
  });
});

test('the tab reconnects after an error page, at which EventSource gives up', async () => {
  const relay = relayMiddleware({ dir: tempFolder() });
  let failures = 1;
  const origin = await listen((request, response) => {
    if (request.url.includes('?stream') && failures-- > 0) return response.writeHead(502).end();
    relay(request, response, () => response.end(`<!doctype html><script src="${ROUTE}?relay.client"></script><p>Back`));
  });
  await openPage(origin);
  expect((await requestHtml(origin)).body).toContain('<p>Back</p>');
  expect(failures).toBeLessThan(0);
});

describe('the built package', () => {
  test('the CommonJS build serves the client too', async () => {
    const relay = await createRequire(import.meta.url)('../../dist/cjs/relay.js').startRelay({ port: 0 });
    onTestFinished(() => relay.close());
    expect((await call(`${relay.url}${ROUTE}?relay.client`)).text).toContain('__takeDevScreenshot');
  });

  test.each([
    ['server.mjs', 'await import'],
    ['server.cjs', 'require'],
  ])('the client has no effect in %s', (file, load) => {
    const root = project();
    const source = `const names = () => Reflect.ownKeys(globalThis).length, before = names();
      const disconnect = (${load}('render-loop/client')).connectRelay();
      console.log(typeof disconnect, String(names() - before));`;
    writeFileSync(join(root, file), source);
    expect(execFileSync(process.execPath, [file], { cwd: root, encoding: 'utf8' })).toBe('function 0\n');
  });

  test('the types fit where users put them', () => {
    const root = project();
    for (const name of ['vite', 'fastify', 'hono', '@types']) {
      symlinkSync(resolve('node_modules', name), join(root, 'node_modules', name), 'junction');
    }
    const source = `import { createServer } from 'node:http';
      import fastify from 'fastify';
      import { Hono } from 'hono';
      import { connectRelay } from 'render-loop/client';
      import { relayHandler, relayMiddleware } from 'render-loop/relay';
      import plugin, { relayPlugin } from 'render-loop/vite';
      import { defineConfig, type Plugin } from 'vite';
      createServer(relayMiddleware());
      fastify().addHook('onRequest', relayMiddleware());
      new Hono().all('/', (c) => relayHandler()(c.req.raw));
      defineConfig({ plugins: [plugin(), relayPlugin() satisfies Plugin] });
      connectRelay({ capture: async ({ id }) => (id ? document.createElement('canvas') : undefined) });
      void window.__takeDevScreenshot?.();`;
    writeFileSync(join(root, 'app.mts'), source);
    const flags = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', '--types', 'node', 'app.mts'];
    const tsc = spawnSync(process.execPath, [resolve('node_modules/typescript/bin/tsc'), ...flags], { cwd: root });
    expect([tsc.stdout.toString(), tsc.status]).toEqual(['', 0]);
  });
});
