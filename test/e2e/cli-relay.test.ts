import { cpSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { createServer } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchOptions } from '../../.tools/chromium.mjs';
import relayPlugin from '../../dist/esm/vite.js';
import { CLI, Folder } from '../support/folder.ts';
import { serve } from '../support/server.ts';

let browser;
beforeAll(async () => {
  browser = await chromium.launch(launchOptions());
});
afterAll(() => browser.close());

async function openTab(url) {
  const page = await browser.newPage({ viewport: { width: 480, height: 360 } });
  onTestFinished(() => page.close());
  await page.goto(url);
}

test('screenshot, capture and recheck follow an edit to a Vite app through its open tab', async () => {
  const folder = new Folder();
  cpSync('fixtures/relay/app', folder.path, { recursive: true });
  const server = { host: '127.0.0.1', port: 0, hmr: false, fs: { strict: false } };
  const settings = { root: folder.path, configFile: false, logLevel: 'silent', server, plugins: [relayPlugin()] };
  const vite = await createServer(settings);
  onTestFinished(() => vite.close());
  const url = (await vite.listen()).resolvedUrls.local[0];
  await openTab(url);

  const screenshot = (...flags) => folder.cli(['screenshot', '--relay', url, '--param', 'selector=#chart', ...flags]);
  expect((await screenshot()).output).toMatch(/^Screenshot saved: \.screenshots\/[\w-]+\.png\n$/);
  expect((await folder.cli(['capture', '--relay', url])).output).toMatch(/^Snapshot saved: /);

  expect(await folder.cli(['capture', `${url}cart`, '--relay', url])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`The tab shows ${url}, not ${url}cart.`),
  });

  folder.write({ 'main.js': folder.read('main.js').replace('$40', '$35').replace('[30,', '[90,') });
  await expect.poll(async () => (await fetch(`${url}main.js`)).text(), { timeout: 20_000 }).toContain('$35');
  const against = ['--against', '.screenshots/latest.png'];
  expect(await screenshot(...against)).toMatchObject({ code: 0, stdout: expect.stringContaining('The images match.') });
  const changed = await screenshot(...against, '--reload', '-f', 'json');
  expect(changed.code).toBe(1);
  expect(JSON.parse(changed.stdout)).toMatchObject({ ok: true, pass: false, diff: '.screenshots/diff.png' });
  expect(folder.has('.screenshots/diff.png')).toBe(true);

  const rechecked = await folder.cli(['recheck', '--relay', url, '--expect-selector=.price', '-f', 'json']);
  expect(rechecked.code).toBe(0);
  expect(JSON.parse(rechecked.stdout).summary.changes).toMatchObject([{ before: '$40', after: '$35' }]);
});

test('the relay command serves a page from another server', async () => {
  const folder = new Folder();
  const relay = folder.start(process.execPath, [CLI, 'relay', '--port=0', '-f', 'json']);
  onTestFinished(() => relay.child.kill());
  const { url, scriptTag } = JSON.parse(await relay.until(/\n\}\n/));
  await openTab((await serve(() => `<h1>Any language</h1>${scriptTag}`)).url);
  const shot = JSON.parse((await folder.cli(['screenshot', url, '-f', 'json'])).stdout);
  expect(shot).toMatchObject({ ok: true, latest: '.screenshots/latest.png' });
  expect(folder.read(shot.path).slice(1, 4)).toBe('PNG');

  relay.child.kill();
  await relay.done;
  expect(await folder.cli(['screenshot', url])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('nothing listens there'),
  });
});
