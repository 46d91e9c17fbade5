import { readFileSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { PNG } from 'pngjs';
import { expect, onTestFinished, test } from 'vitest';
import { launchOptions } from '../../.tools/chromium.mjs';
import { startRelay } from '../../dist/esm/relay.js';
import { Folder } from '../support/folder.ts';
import { serve } from '../support/server.ts';

test("Chromium's own WebMCP lists the tool, and runs it", async () => {
  const options = launchOptions();
  const browser = await chromium.launch({ ...options, args: [...options.args, '--enable-features=WebMCP'] });
  onTestFinished(() => browser.close());
  const relay = await startRelay({ port: 0, dir: new Folder().path });
  onTestFinished(() => relay.close());
  const { url } = await serve(() => `<!doctype html>${relay.scriptTag}<h1 style="width: 120px">Hi</h1>`);
  const page = await browser.newPage();
  // Later versions have only the one on the document.
  await page.addInitScript('delete Navigator.prototype.modelContext');
  await page.goto(url);

  const names = () => page.evaluate('document.modelContext.getTools().then((tools) => tools.map(({ name }) => name))');
  await expect.poll(names, { timeout: 10_000 }).toEqual(['take_dev_screenshot']);
  const run = async (input) => {
    const answer = await page.evaluate(async (given) => {
      const [tool] = await document.modelContext.getTools();
      // Some versions take the input as JSON text, and others as an object.
      const execute = (value) => document.modelContext.executeTool(tool, value);
      return execute(JSON.stringify(given)).catch(() => execute(given));
    }, input);
    return typeof answer === 'string' ? JSON.parse(answer) : answer;
  };
  const { content } = await run({ selector: 'h1' });
  expect(PNG.sync.read(readFileSync(JSON.parse(content[0].text).path)).width).toBe(120);
  expect(await run({ selector: 'h2' })).toMatchObject({ isError: true });
});
