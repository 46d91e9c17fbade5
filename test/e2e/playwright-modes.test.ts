import { describe, expect, test } from 'vitest';
import { golden, goldensIn, pageTest, reportingProject } from '../support/any-runner.ts';

const AZURE = { TF_BUILD: 'True' };

describe.for(['playwright-1.50', 'playwright'])('%s', (runner) => {
  test('a CI that does not set CI writes a missing golden only when asked to', async () => {
    const app = reportingProject(runner, { 'a.test.js': pageTest('new') });
    expect(await app.test([], { env: AZURE })).toMatchObject({
      code: 1,
      output: expect.stringContaining('The golden is missing'),
    });
    expect(goldensIn(app)).toEqual({});

    app.write({ 'a.test.js': app.read('a.test.js') + pageTest('old'), 'golden/a.test.js/old.html': golden('old') });
    const { output } = await app.test(['--update-snapshots=missing'], { env: { ...AZURE, CI: 'true' } });
    expect(output).toContain('render-loop: 1 failed, 1 written');
    expect(Object.values(goldensIn(app))).toEqual([golden(), golden('old')]);
  });

  test('under ignoreSnapshots no golden is compared, written or obsolete, and a scope with before still is', async () => {
    const app = reportingProject(runner, {
      'a.test.js': pageTest('old') + pageTest('new'),
      'b.test.js':
        "test('leak', () => expect('<i>2</i><b>2</b>').toChangeOnlyWithin('i', { before: '<i>1</i><b>1</b>' }));",
      'golden/a.test.js/old.html': golden('old'),
    });
    const before = goldensIn(app);
    const { output } = await app.test(['--ignore-snapshots', '--update-snapshots']);
    expect(output).toMatch(/1 failed\n.*leak.*\n {2}2 passed/);
    expect(output).toContain('render-loop: 1 failed\n');
    expect(goldensIn(app)).toEqual(before);
  });

  test('a forgotten await fails its test, also in a hook, and writes nothing', async () => {
    const app = reportingProject(runner, {
      'a.test.js': `test('forgotten', () => { expect(new Response('<p>a</p>')).toMatchGolden(); });
        test('awaited', async () => { await expect(new Response('<p>Hi</p>')).toMatchGolden(); });
        test.describe('hook', () => {
          test.afterEach(() => { expect(new Response(new ReadableStream())).toMatchGolden(); });
          test('forgets', () => {});
        });`,
    });
    const { output, code } = await app.test();
    expect(output).toMatch(/2 failed\n.*forgotten.*\n.*hook › forgets.*\n {2}1 passed/);
    expect(output).toContain('toMatchGolden was not awaited');
    expect([code, goldensIn(app)]).toEqual([1, { 'golden/a.test.js/awaited.html': golden() }]);
  });
});
