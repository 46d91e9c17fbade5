// The style row of the benchmark: two passing checks of one live page of 1,000 elements.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchOptions } from '../.tools/chromium.mjs';
import { VITEST, makeProject } from './project.mjs';
import { catalog } from './screenshot-page.mjs';

const TEST = `import { statSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { expect, test } from 'vitest';
import 'render-loop/vitest';
import { inTurns } from './measure.mjs';

test('styles', async () => {
  const browser = await chromium.launch(${JSON.stringify(launchOptions())});
  const page = await browser.newPage();
  await page.setContent(${JSON.stringify(catalog(143))});
  const times = await inTurns([
    () => expect(page).toMatchGoldenStyles('page'),
    () => expect(page).toMatchGoldenScreenshot('page', { fullPage: true, timeout: 60_000 }),
  ], 5);
  const elements = await page.locator('body *').count();
  await browser.close();
  console.log(JSON.stringify({ times, elements, bytes: statSync('golden/page.styles').size }));
}, 600_000);
`;

export async function* styleRows() {
  const measure = readFileSync(join(import.meta.dirname, 'measure.mjs'), 'utf8');
  const { node } = makeProject({ 'styles.test.mjs': TEST, 'measure.mjs': measure });
  const { times, elements, bytes } = JSON.parse(/\{"times".*\}/.exec(await node(VITEST))[0]);
  yield {
    work: `Styles of ${elements} elements, a golden of ${bytes} bytes`,
    beside: 'a full-page screenshot',
    limit: 1,
    times,
  };
}
