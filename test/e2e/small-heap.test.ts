import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { Folder } from '../support/folder.ts';
import { serve } from '../support/server.ts';

const ROWS = 50_000;
const LIBRARY = new URL('../../dist/esm/index.js', import.meta.url).href;

/** A suite of one large table, and a way to run commands on it with a heap of some megabytes. */
async function tableSuite() {
  const state = { priceOf: () => 5 };
  const row = (_, index) => `<tr><td>${index}</td><td>a</td><td>${state.priceOf(index)}</td></tr>`;
  const { url } = await serve(() => `<table>${Array.from({ length: ROWS }, row).join('')}</table>`);
  const folder = new Folder({ 'golden/shop.json': { baseUrl: url, cases: [{ id: 'stock', url: '/' }] } });
  const run = (command, megabytes) =>
    folder.cli([command, 'shop'], { env: { NODE_OPTIONS: `--max-old-space-size=${megabytes}` } });
  return { state, folder, run };
}

test('a page that the heap has no room for is refused, and the size that the message names is enough', async () => {
  const { state, folder, run } = await tableSuite();
  const refused = await run('golden-record', 64);
  expect(refused.code).toBe(2);
  expect(refused.output).toMatch(/Reading this page takes about \d+ MB of memory/);
  expect((await run('golden-record', /space-size=(\d+)/.exec(refused.output)[1])).code).toBe(0);
  const golden = folder.read('golden/shop/stock.html');

  state.priceOf = (index) => (index === 500 ? 6 : 5);
  const tooSmall = await run('golden-verify', 200);
  expect(tooSmall.code).toBe(2);
  expect(tooSmall.output).toContain('Comparing the versions of this page takes about');
  const enough = /space-size=(\d+)/.exec(tooSmall.output)[1];
  expect(await run('golden-verify', enough)).toMatchObject({ code: 1, output: expect.stringContaining('"5" → "6"') });

  state.priceOf = () => 6;
  expect(await run('golden-verify', Number(/about (\d+) MB/.exec(tooSmall.output)[1]) + 10)).toMatchObject({
    code: 1,
    output: expect.stringContaining('differ in too many places to describe each'),
  });
  expect(folder.read('golden/shop/stock.html')).toBe(golden);
});

test.for([
  ['compare', 'compare(before, after).identical', 'false'],
  ['checkScope', "checkScope(before, after, 'h1').satisfied", 'false'],
  ['calibrate', 'calibrate([before, after]).length > 0', 'true'],
])('%s of a table whose every row changed refuses or answers, and never runs out of heap', async ([, call, answer]) => {
  const program = `import { calibrate, checkScope, compare } from ${JSON.stringify(LIBRARY)};
    const row = (value) => '<tr><td>Oak</td><td>a</td><td>' + value + '</td></tr>';
    const [before, after] = [5, 6].map((value) => '<h1>Stock</h1><table>' + row(value).repeat(${ROWS * 0.6}) + '</table>');
    try {
      console.log(${call});
    } catch (error) {
      console.log(error.message);
    }`;
  const answers = [];
  // Each refusal says how much the next step needs, and just that must do.
  for (
    let megabytes = 64;
    megabytes && answers.length < 6;
    megabytes = Number(/about (\d+) MB/.exec(answers.at(-1))?.[1]) + 1
  ) {
    const flags = [`--max-old-space-size=${megabytes}`, '--input-type=module', '--eval', program];
    answers.push((await promisify(execFile)(process.execPath, flags)).stdout.trim());
  }
  expect(answers[0]).toContain('MB of memory');
  expect(answers.at(-1)).toBe(answer);
});

test.for([
  ['a style of a million declarations', () => `style="${'a:b;'.repeat(1_000_000)}"`],
  ['a list of a million classes', () => `class="${Array.from({ length: 1_000_000 }, (_, n) => `c${n}`).join(' ')}"`],
])('%s is refused where it would end the process', async ([, attribute]) => {
  const { url } = await serve(() => `<p ${attribute()}>Oak</p>`);
  const folder = new Folder({ 'golden/shop.json': { baseUrl: url, cases: [{ id: 'oak', url: '/' }] } });
  const record = (megabytes) =>
    folder.cli(['golden-record', 'shop'], { env: { NODE_OPTIONS: `--max-old-space-size=${megabytes}` } });
  const refused = await record(100);
  expect(refused.code).toBe(2);
  expect((await record(/space-size=(\d+)/.exec(refused.output)[1])).code).toBe(0);
});
