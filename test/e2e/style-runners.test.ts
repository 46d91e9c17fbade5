import { describe, expect, test } from 'vitest';
import { launchOptions } from '../../.tools/chromium.mjs';
import { Consumer } from '../support/consumer.ts';

const CHECK = `await page.setContent('<style>p { color: ' + process.env.COLOUR + ' }</style><p>Tea</p>');
  await expect(page).toMatchGoldenStyles();`;
const withOwnBrowser = (load) => `${load}
test('tea', async () => {
  const browser = await chromium.launch(${JSON.stringify(launchOptions())});
  try { const page = await browser.newPage(); ${CHECK} } finally { await browser.close(); }
}, 90000);`;
const PLAYWRIGHT = `const { test } = require('@playwright/test');
const { expect } = require('render-loop/playwright');
test('tea', async ({ page }) => { ${CHECK} });`;
const reporters = ['default', 'render-loop/reporter'];

describe.for([
  ['vitest-4', withOwnBrowser("import { chromium } from 'playwright-core';"), { reporters }, '--update'],
  ['jest-30', withOwnBrowser("const { chromium } = require('playwright-core');"), { reporters }, '-u'],
  [
    'playwright',
    PLAYWRIGHT,
    { reporter: [['list'], ['render-loop/reporter']], timeout: 90_000, use: { launchOptions: launchOptions() } },
    '--update-snapshots',
  ],
])('%s', ([name, file, settings, update]) => {
  test('refuses a missing style golden in CI, records it, names the rule, updates it and prunes it', async () => {
    const app = new Consumer(name, { 'a.test.js': file }, settings);
    const run = (COLOUR, args = [], env = {}) => app.test(args, { env: { COLOUR, ...env } });
    expect((await run('red', [], { CI: 'true' })).output).toContain('The golden is missing');
    expect((await run('red')).code).toBe(0);
    const failed = await run('blue');
    expect(failed.output).toMatch(/p +color: #ff0000 → #0000ff[^]*p \{ color: blue \}/);
    expect(failed.code).toBe(1);
    expect((await run('blue', [update])).code).toBe(0);
    expect(app.read('golden/a.test.js/tea.styles')).toContain('color: #0000ff');

    app.write({ 'a.test.js': file.replace("'tea'", "'coffee'") });
    expect((await run('blue')).code).toBe(0);
    expect((await app.cli(['prune', '--yes'])).code).toBe(0);
    expect(app.list('golden')).toEqual(['a.test.js/coffee.styles']);
  });
});
