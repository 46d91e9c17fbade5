import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { launchOptions } from '../../.tools/chromium.mjs';
import { browserCommands } from '../../vitest-plugin/commands.ts';
import { golden, pageTest } from '../support/any-runner.ts';
import { pluginConfig } from '../support/browser-project.ts';
import { Consumer } from '../support/consumer.ts';
import { Folder } from '../support/folder.ts';

describe.for(['vitest-3', 'vitest-4', 'vitest-5'])('%s', (name) => {
  test('watch mode reruns the file whose golden changed, and not after its own writes', async () => {
    const app = new Consumer(name, {
      'vitest.config.mjs': pluginConfig('globals: true'),
      'a.test.js': pageTest('a', '"shop/home"'),
      'b.test.js': pageTest('b'),
      'golden/shop/home.html': golden('Old'),
    });
    const { child, until, done } = app.start(app.node, [join(app.modules, 'vitest/vitest.mjs'), '--watch'], {
      input: null,
    });
    onTestFinished(() => (child.kill(), done));
    await until(/render-loop: 1 failed, 1 written/);
    await app.cli(['accept', 'golden/shop/home.html']);
    expect(await until(/render-loop: .*/)).toMatch(/RERUN +a\.test\.js[^]*render-loop: 1 passed$/);
    app.write({ 'golden/b.test.js/b.html': golden('Edited') });
    expect(await until(/render-loop: .*/)).toMatch(/RERUN +b\.test\.js[^]*render-loop: 1 failed$/);
  });
});

test('it loads from a CommonJS config, beside the earlier set-up and under the condition "browser"', async () => {
  const app = new Consumer('vitest-4', {
    'vitest.config.ts': `import renderLoop from 'render-loop/vitest-plugin';
      export default { plugins: [renderLoop()], resolve: { conditions: ['browser'] }, test: { globals: true,
        environment: 'jsdom', setupFiles: ['render-loop/vitest'], reporters: ['default', 'render-loop/reporter'] } };`,
    'a.test.js': `import { goldenSuite } from 'render-loop/vitest';
      test('suite', () => expect(goldenSuite).toBeTypeOf('function')); ${pageTest('a')}`,
  });
  app.remove('vitest.config.mjs');
  const { code, output } = await app.test();
  expect([code, output.match(/render-loop: .*/g)]).toEqual([0, ['render-loop: 1 written']]);
});

test('a failure shows the code of the test, and not that of the setup file', async () => {
  const app = new Consumer('vitest-4', {
    'vitest.config.mjs': pluginConfig('globals: true'),
    'a.test.js': pageTest('a', '"home"'),
    'golden/home.html': golden('Old'),
  });
  expect((await app.test()).stderr).toMatch(/Accept: .*\n ❯ a\.test\.js:/);
});

test("in Vitest 3's browser mode, a matcher says what it needs", async () => {
  const app = new Consumer('vitest-3', {
    'vitest.config.mjs':
      pluginConfig(`globals: true, browser: { enabled: true, headless: true, screenshotFailures: false,
      provider: 'playwright', instances: [{ browser: 'chromium', launch: ${JSON.stringify(launchOptions())} }] }`),
    'a.test.js': "test('other', () => {}); test('ours', () => expect('<p>Hi').toMatchGolden());",
  });
  expect((await app.results()).tests).toEqual({
    other: 'passed',
    ours: expect.stringContaining('needs Vitest 4 or 5'),
  });
});

describe('the command for browser tests', () => {
  function call({ provider = 'playwright', api, mode = 'new', known = true, request = {} }) {
    const app = new Folder({ 'render-loop.config.json': {}, 'a.test.js': '' });
    const testPath = join(app.path, 'a.test.js');
    const state = { filesMap: new Map(known ? [[testPath, []]] : []) };
    const vitest = { config: { api }, snapshot: { options: { updateSnapshot: mode } }, state };
    const context = { testPath, provider: { name: provider }, project: { name: '', config: {}, vitest } };
    const asked = { matcher: 'toMatchGolden', received: { text: '<p>Hi' }, test: { name: 't', id: '1', attempt: 0 } };
    const message = {
      id: '1',
      fileRun: app.path,
      values: [],
      request: { ...asked, call: 1, update: 'new', ...request },
    };
    return browserCommands.renderLoopCheck(context, message).then((reply) => [reply.message, app.list('golden')]);
  }

  test("takes the test file and the update mode from Vitest, and not from the page's request", async () => {
    expect(await call({ request: { file: join(new Folder().path, 'b.test.js') } })).toEqual(['', ['a.test.js/t.html']]);
    expect(await call({ mode: 'none', request: { update: 'all' } })).toEqual([
      expect.stringContaining('is missing'),
      [],
    ]);
    await expect(call({ known: false })).rejects.toThrow('is no test file of this run');
  });

  test.for([
    [{ provider: 'webdriverio' }, 'needs the Playwright provider, and this project uses webdriverio'],
    [{ api: { allowWrite: false } }, 'api.allowWrite'],
    [{ request: { received: { suiteCase: {} } } }, 'cannot have Node fetch a page'],
  ])('refuses %j', async ([setting, message]) => {
    expect(await call(setting)).toEqual([expect.stringContaining(message), []]);
  });
});

test.for(['vitest-3', 'vitest-4', 'vitest-5'])('%s: a failure quotes the line of the check', async (name) => {
  const app = new Consumer(name, {
    'vitest.config.mjs': pluginConfig(`globals: true, onStackTrace: (_, { file }) => !file.endsWith('helper.js')`),
    'helper.js': `export const checkEmpty = () => expect('').toMatchGolden();`,
    'a.test.js': `import { checkEmpty } from './helper.js';\n${pageTest('changed')}test('empty', () => checkEmpty());`,
    'golden/a.test.js/changed.html': golden('Old'),
  });
  const { stderr } = await app.test();
  expect(stderr.match(/(?<=❯ .*)[^ /]+:\d+(?=:\d+$)/gm)).toEqual(['a.test.js:2', 'a.test.js:3']);
  expect(stderr).toContain(`2| test("changed"`);
});
