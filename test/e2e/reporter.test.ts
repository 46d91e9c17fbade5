import { cpSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Consumer } from '../support/consumer.ts';
import { Folder } from '../support/folder.ts';
import { serve } from '../support/server.ts';
import { check, commitAll, image, ourLines, pageName, site, sitePage } from '../support/review-project.ts';

const REPORTERS = { reporters: ['default', 'render-loop/reporter'], maxWorkers: 2 };
const PLAYWRIGHT = { reporter: [['dot'], ['render-loop/reporter']], workers: 2 };
const SETTINGS = { 'vitest-4': REPORTERS, 'jest-30': REPORTERS, playwright: PLAYWRIGHT };
const IMPORTS = "import { test } from '@playwright/test'; import { expect } from 'render-loop/playwright';";

const TWO_GROUPS = [
  'render-loop: 200 failed',
  '',
  '  td.price (Aeron Chair / Price)  "1295.00" → "995.00"          shop/catalog  [ID]',
  '  #site-name  "Django administration" → "Shop administration"   200 pages  [ID]',
  '',
  'Next: npx render-loop review, or npx render-loop accept --group ID',
];
const withoutIds = (output) => ourLines(output).map((line) => line.replace(/\[[\da-f]{8}\]$/, '[ID]'));

/** The 200 pages in three test files, edited since their goldens were recorded. */
async function editedSite(runner, more = '') {
  // Playwright starts a new worker after each failing test, so there one test checks all the pages of its file.
  const checks = (part) =>
    runner === 'playwright'
      ? `${IMPORTS} test('pages', () => { for (let i = ${part}; i < 200; i += 3) expect.soft(page(i, true)).toMatchGolden(name(i)); });`
      : `for (let i = ${part}; i < 200; i += 3) test(name(i), () => expect(page(i, true)).toMatchGolden(name(i)));`;
  const file = (part) => [
    `part${part}.test.${runner === 'playwright' ? 'mjs' : 'js'}`,
    `const page = ${String(sitePage)}; const name = ${String(pageName)};\n${checks(part)}\n${part === 1 ? more : ''}`,
  ];
  const app = new Consumer(runner, Object.fromEntries([0, 1, 2].map(file)), SETTINGS[runner]);
  await check(app, site(false));
  return app;
}

describe('a header edit on 200 pages, and one price', () => {
  test.each(['vitest-4', 'jest-30', 'playwright'])('is two groups in %s, accepted one by one', async (runner) => {
    const app = await editedSite(runner);
    await commitAll(app);
    const first = await app.test();
    expect(first.code).toBe(1);
    expect(withoutIds(first.stdout)).toEqual(TWO_GROUPS);
    expect(first.output).toContain('The page differs from its golden in 1 place:');
    expect(first.output).not.toContain('@@ -');
    expect(first.output.split('+ <div id="site-name">Shop administration</div>')).toHaveLength(2);

    const header = /200 pages {2}\[(\w+)\]/.exec(first.stdout)[1];
    expect((await app.cli(['accept', '--group', header])).stdout).toMatch(
      /^Accepted 199 goldens: .*\nStill pending, with other changes too: shop\/catalog\nAdd --partial.*\n$/,
    );
    const second = await app.test([], { env: { GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: 'summary.md' } });
    expect(second.code).toBe(1);
    expect(ourLines(second.stdout)[0]).toBe('render-loop: 1 failed, 199 passed');
    expect(app.read('summary.md')).toContain('| `td.price (Aeron Chair / Price)` | `"1295.00" → "995.00"` |');
    expect(second.stdout).toMatch(/^::error file=part0\.test\.m?js(,line=\d+)?,title=[\w/]+::.*td\.price \(Aeron/m);

    await app.cli(['accept', 'shop/catalog']);
    expect(withoutIds((await app.cli(['report', '--base', 'HEAD'])).stdout)).toEqual([
      'render-loop: 200 changed since HEAD',
      ...TWO_GROUPS.slice(1, 4),
    ]);
  });

  test('is the same two groups from three shards, with the image of one', async () => {
    const shot = "test('shot', () => expect(require('fs').readFileSync('now.png')).toMatchGoldenScreenshot('shot'));";
    const app = await editedSite('vitest-4', shot);
    await check(app, { shot: image('base.png') });
    app.write({ 'now.png': image('digit.png'), 'shards/.keep': '' });
    for (const shard of [1, 2, 3]) {
      await app.test([
        `--shard=${shard}/3`,
        '--reporter=blob',
        '--reporter=render-loop/reporter',
        `--outputFile=blobs/${shard}.json`,
      ]);
      renameSync(join(app.path, '.render-loop'), join(app.path, `shards/${shard}`));
    }
    const merged = await app.cli(['report', '--merge', 'shards/1', 'shards/2', 'shards/3', '--exit-code']);
    expect(merged.code).toBe(1);
    const lines = withoutIds(merged.stdout);
    expect(lines).toEqual([
      'render-loop: 201 failed',
      ...TWO_GROUPS.slice(1, 3),
      expect.stringMatching(/^ {2}screenshot .* shot {2}\[ID\]$/),
      ...TWO_GROUPS.slice(3),
    ]);
    const images = async (...args) =>
      (await app.cli(['report', ...args, '-f', 'html'])).stdout.match(/data:image\/png/g);
    expect(await images('--merge', 'shards')).toHaveLength(3);
    expect((await app.cli(['report', '--merge', 'shards/1', 'shards/3'])).stdout).toMatch(
      /1 shard missing\n[^]*report:\n {2}2\/3\n/,
    );

    app.write({ 'golden/part0.test.js/added since.html': app.read('golden/orders/1.html') });
    const blobs = await app.test(['--merge-reports=blobs']);
    expect(ourLines(blobs.stdout)).toEqual(ourLines(merged.stdout));
    // The blobs hold no received files. The failures stand without them.
    expect(await app.cli(['report', '--exit-code'])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('201 failed'),
    });
    for (const shard of [1, 2, 3])
      cpSync(join(app.path, `shards/${shard}/pending`), join(app.path, '.render-loop/pending'), { recursive: true });
    expect(await images()).toHaveLength(3);

    app.remove('.render-loop');
    app.remove('golden/part0.test.js');
    expect((await app.cli(['accept', '--all', 'shards'])).stdout).toMatch(/^Accepted 201 goldens/);
    expect(ourLines((await app.test()).stdout)).toEqual(['render-loop: 201 passed']);
  });
});

test('golden-verify ends with the same groups', async () => {
  let edited = false;
  const { url } = await serve((request) => sitePage(Number(request.url.slice(1)), edited));
  const cases = ['catalog', 'a', 'b', 'c'].map((id, index) => ({ id, url: `${url}/${index}` }));
  const app = new Folder({ 'golden/shop.json': { cases } });
  expect(await app.cli(['golden-record', '--suite', 'shop'])).toMatchObject({ code: 0 });
  edited = true;
  const { stdout } = await app.cli(['golden-verify', '--suite', 'shop']);
  expect(stdout.replace(/\[[\da-f]{8}\]/g, '[ID]')).toContain(
    `${TWO_GROUPS[2]}\n${TWO_GROUPS[3].replace('200', '4')}\n`,
  );
});

describe('retries, scopes, expected failures and updates', () => {
  const tests = (runner) => {
    const [kind] = runner.split('-');
    const tries = kind === 'playwright' ? 'test.info().retry' : 'tries[key] = (tries[key] ?? -1) + 1';
    return `${{ playwright: IMPORTS, jest: 'jest.retryTimes(1);', vitest: '' }[kind]}
      const tries = {}; const attempt = (key) => (${tries});
      test('flaky', () => expect(attempt('flaky') ? '<p>Ready</p>' : '<p>Loading</p>').toMatchGolden('flaky'));
      test('broken', () => expect('<p id="n">try ' + attempt('broken') + '</p>').toMatchGolden('broken'));
      test('leak', () => expect('<i>2</i><b>2</b>').toChangeOnlyWithin('i', { before: '<i>1</i><b>1</b>' }));
      test('caught', () => expect(() => expect('<p>Wrong</p>').toMatchGolden('caught')).toThrow());`;
  };

  test.each(['vitest-3', 'vitest-5', 'jest-29', 'playwright'])('%s tells of the last try only', async (runner) => {
    const settings =
      runner === 'playwright'
        ? { ...PLAYWRIGHT, retries: 1 }
        : { ...REPORTERS, ...(runner.startsWith('vitest') && { retry: 1 }) };
    const app = new Consumer(
      runner,
      { [runner === 'playwright' ? 'a.test.mjs' : 'a.test.js']: tests(runner) },
      settings,
    );
    await check(app, { flaky: '<p>Ready</p>', broken: '<p id="n">fine</p>', caught: '<p>Right</p>' });
    expect(withoutIds((await app.test()).stdout).slice(0, 4)).toEqual([
      'render-loop: 2 failed, 1 passed',
      '',
      '  #n  "fine" → "try 1"          broken  [ID]',
      '  b  "1" → "2" (out of scope)   leak  [ID]',
    ]);
    expect((await app.cli(['accept', '--all'])).stdout).toBe('Accepted 1 golden: broken\n');
  });

  test('an update says what it accepted, also when the test needed another try', async () => {
    const source = `let tries = 0; jest.retryTimes(1);
      test('a', () => { expect('<p id="n">new</p>').toMatchGolden('a'); expect(tries++).toBe(1); });`;
    const app = new Consumer('jest-30', { 'a.test.js': source }, REPORTERS);
    await check(app, { a: '<p id="n">old</p>' });
    const { stdout, stderr } = await app.test(['-u', '--json']);
    expect(JSON.parse(stdout).success).toBe(true);
    expect(withoutIds(stderr)).toEqual([
      'render-loop: 1 updated',
      '',
      'Accepted by this update:',
      '  #n  "old" → "new"   a  [ID]',
    ]);
  });
});
