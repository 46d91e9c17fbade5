// Time and memory on large and awkward input.
import { join } from 'node:path';
import { CASES } from './growth-case.mjs';
import { median } from './measure.mjs';
import { madeUpPage } from './pages.mjs';
import { VITEST, makeProject } from './project.mjs';

const GOLDENS = 2000;
const MANY = `import { afterAll, expect, test } from 'vitest';
import 'render-loop/vitest';
const page = ${JSON.stringify(madeUpPage(50_000))};
const heap = [];
for (let index = 1; index <= ${GOLDENS}; index++) {
  test('page ' + index, () => {
    expect(page.replace('Catalog', 'Page ' + index)).toMatchGolden();
    if (index % ${GOLDENS / 4} === 0) heap.push((gc(), Math.round(process.memoryUsage().heapUsed / 2 ** 20)));
  });
}
afterAll(() => console.log('heap ' + heap.join(', ')));`;

export async function printGrowth() {
  const { node } = makeProject({
    'many.test.mjs': MANY,
    'vitest.config.mjs': "export default { test: { execArgv: ['--expose-gc'] } };",
  });
  console.log('\n| Case, in a new process | Time | Peak memory |\n|---|---|---|');
  for (const name of Object.keys(CASES)) {
    const runs = [];
    while (runs.length < 3) runs.push(JSON.parse(await node([join(import.meta.dirname, 'growth-case.mjs'), name])));
    const [milliseconds, megabytes] = ['milliseconds', 'megabytes'].map((key) =>
      median(runs.map((run) => run[key])).toFixed(0),
    );
    console.log(`| ${name} | ${milliseconds} ms | ${megabytes} MB |`);
  }
  const [, heap] = /heap ([\d, ]+)/.exec(await node(VITEST));
  console.log(`\nHeap after each quarter of ${GOLDENS} goldens of 50 KB in one test file: ${heap} MB`);
}
