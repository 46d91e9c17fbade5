import { launchOptions } from '../../.tools/chromium.mjs';
import { Consumer } from './consumer.ts';

export const BROWSER = `{ enabled: true, headless: true, screenshotFailures: false, instances: [{ browser: 'chromium' }],
  provider: playwright({ launchOptions: ${JSON.stringify(launchOptions())} }) }`;

/** `test` is the source of the config's key of that name. */
export const pluginConfig = (test, more = 'plugins: [renderLoop()]') => `
  import renderLoop from 'render-loop/vitest-plugin';
  ${test.includes('playwright(') ? "import { playwright } from '@vitest/browser-playwright';" : ''}
  export default { ${more}, test: { testTimeout: 60000, ${test} } };`;

/** The start of a test file. `show` replaces the body, and `text` is the variable VITE_TEXT. */
export const BROWSER_HEAD = `
  import { expect, test, vi } from 'vitest';
  import { page, userEvent } from 'vitest/browser';
  import { compareStyles, freezePage } from 'render-loop';
  const text = import.meta.env.VITE_TEXT ?? '5';
  const show = (html) => ((document.body.innerHTML = html), scrollTo(0, 0), document.body.firstElementChild);
`;

/** A project in browser mode whose whole set-up is the plugin. */
export function browserProject(name, tests, files = {}) {
  const config = pluginConfig(`browser: ${BROWSER}`);
  return new Consumer(name, { 'vitest.config.mjs': config, 'a.test.js': BROWSER_HEAD + tests, ...files });
}
