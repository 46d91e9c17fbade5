// Runs one growth case in a process of its own, and prints its milliseconds and peak memory.
import assert from 'node:assert';
import { compare, normalize } from '../dist/esm/index.js';
import { madeUpPage, withOneWordChanged } from './pages.mjs';

const ROWS = 20_000;
const row = (index, price = 5) =>
  `<tr><td>Item ${index}</td><td>Shelf ${index % 40}</td><td class="price">${price + (index % 90)}.00</td></tr>`;
const table = (rows) => `<table><thead><tr><th>Item<th>Shelf<th>Price</thead>${rows.join('\n')}</table>`;
const rows = (price) => Array.from({ length: ROWS }, (_, index) => row(index, price));
const shuffled = () => rows().map((_, index, all) => all[(index * 7919) % ROWS]);

const differs = (before, after, holds, rules) => () => assert(holds(compare(before, after, rules).changes));
const allAre = (kind, least) => (changes) => changes.length >= least && changes.every((change) => change.kind === kind);
const refused = (page) => () => assert.throws(() => normalize(page), { code: 'TOO_LARGE' });
const oneWord = (size) => {
  const page = madeUpPage(size);
  return differs(page, withOneWordChanged(page), (changes) => changes.length === 1);
};

export const CASES = {
  nothing: () => () => {},
  '500 KB, one word changed': () => oneWord(500_000),
  '5 MB, one word changed': () => oneWord(5_000_000),
  '20,000 rows, every row changed': () => differs(table(rows()), table(rows(100)), allAre('text', ROWS)),
  '20,000 rows, reversed': () => differs(table(rows()), table(rows().reverse()), allAre('moved', ROWS - 1)),
  '20,000 rows, shuffled': () => differs(table(rows()), table(shuffled()), allAre('moved', ROWS / 2)),
  '20,000 equal rows, one more': () =>
    differs(table(Array(ROWS).fill(row(1))), table(Array(ROWS + 1).fill(row(1))), allAre('added', 1)),
  '20,000 rows, a :nth-child mask': () =>
    differs(table(rows()), table(rows().with(1, row(1, 9)).with(2, row(2, 9))), (changes) => changes.length === 1, {
      mask: ['tr:nth-child(2n)'],
    }),
  '5,000 levels, text changed': () =>
    differs(`${'<div>'.repeat(5000)}a`, `${'<div>'.repeat(5000)}b`, allAre('text', 1)),
  'refusing 1,000,000 levels': () => refused('<div>'.repeat(1_000_000)),
  'refusing 33 MiB': () => refused(Buffer.alloc(33 * 2 ** 20, 'a')),
};

if (process.argv[1] === import.meta.filename) {
  const work = CASES[process.argv[2]]();
  const start = performance.now();
  work();
  console.log(
    JSON.stringify({ milliseconds: performance.now() - start, megabytes: process.resourceUsage().maxRSS / 1024 }),
  );
}
