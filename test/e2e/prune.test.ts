import { expect, test } from 'vitest';
import { Consumer } from '../support/consumer.ts';
import { Folder } from '../support/folder.ts';
import { commitAll, image, ourLines } from '../support/review-project.ts';

const GOLDEN = '<!-- render-loop golden v2 -->\n<p>Hi</p>\n';
const REPORTERS = { reporters: ['default', 'render-loop/reporter'] };
const CHECK = "() => expect('<p>Hi</p>').toMatchGolden()";
const goldens = (...names) => Object.fromEntries(names.map((name) => [`golden/${name}.html`, GOLDEN]));
const obsolete = async (app, ...args) => JSON.parse((await app.cli(['prune', '-f', 'json', ...args])).stdout).obsolete;

/** In each file but the first, the test `b` has a golden and does not reach it. */
function suite(failing, extension = 'js', head = '') {
  const bodies = {
    whole: `test('a', ${CHECK});`,
    skipped: `test('a', ${CHECK}); test.skip('b', ${CHECK});`,
    failed: `test('a', ${CHECK}); test('b', () => { throw new Error('before the matcher'); });`,
    expected: `test('a', ${CHECK}); test.${failing}('b', () => { throw new Error('before the matcher'); });`,
    ...(!head && {
      edited: `test('a', () => { (${CHECK})(); require('fs').appendFileSync(expect.getState().testPath, '// saved'); });`,
      only: `test.only('a', ${CHECK}); test('b', ${CHECK});`,
      crashed: "throw new Error('while loading');",
    }),
  };
  return Object.assign(
    {},
    ...Object.entries(bodies).map(([name, body]) => ({
      [`${name}.test.${extension}`]: head + body,
      ...goldens(`${name}.test.${extension}/a`, `${name}.test.${extension}/b`),
    })),
  );
}

test.each([
  ['vitest-4', 'fails'],
  ['jest-29', 'failing'],
])('%s: only a file that ran whole shows a golden to be obsolete', async (runner, failing) => {
  const app = new Consumer(
    runner,
    {
      ...suite(failing),
      ...goldens('gone.test.js/a', 'named/elsewhere', 'whole.test.js/lent', 'legacy.test.js/lent'),
      'golden/whole.test.js/notes.html': '<p>Not ours</p>',
      'golden/gone.test.js/notes.txt': 'Not ours',
      'borrows.test.js': `test('a', () => { for (const folder of ['whole', 'legacy']) expect('<p>Hi</p>').toChangeOnlyWithin('p', { golden: folder + '.test.js/lent' }); });`,
    },
    REPORTERS,
  );
  const [orphan, unused] = ['golden/gone.test.js/a.html', 'golden/whole.test.js/b.html'];
  const all = app.list('golden');
  expect(ourLines((await app.test()).stdout).slice(2)).toEqual([
    'Obsolete (npx render-loop prune):',
    `  ${orphan}`,
    `  ${unused}`,
  ]);
  expect(await obsolete(app)).toEqual([orphan, unused]);
  expect(app.list('golden')).toEqual(all);

  app.write({ 'whole.test.js': `test('a', ${CHECK}); test('b', ${CHECK});` });
  expect(await obsolete(app), 'the test file changed after the run').toEqual([orphan]);
  await app.test(['whole', '-t', '^a$']);
  expect(await obsolete(app), 'a name filter').toEqual([orphan]);

  app.write({ 'whole.test.js': `test('a', ${CHECK});` });
  await app.test(['whole']);
  expect((await app.cli(['prune', '--yes'])).stdout).toBe(`${orphan}\n${unused}\nDeleted 2 obsolete goldens.\n`);
  expect(app.list('golden')).toEqual(all.filter((file) => ![orphan, unused].includes(`golden/${file}`)));
  expect((await app.cli(['report'])).stdout).toBe('render-loop: 1 passed\n');
});

test.each(['vitest-4', 'jest-30'])('%s: projects, shards and bail leave good goldens alone', async (runner) => {
  const jest = runner.startsWith('jest');
  const project = (name) =>
    jest
      ? {
          displayName: name,
          setupFilesAfterEnv: ['render-loop/jest'],
          transform: {},
          globals: { SIDE: name, RENDERLOOP_PROJECT: name },
        }
      : { define: { SIDE: `"${name}"` }, test: { name, globals: true, setupFiles: ['render-loop/vitest'] } };
  // One project needs a second try, so the two end on different ones.
  const source = `let tries = 0; ${jest ? 'jest.retryTimes(1);' : ''}
    test('same title', ${jest ? '' : '{ retry: 1 },'} () => { if (SIDE === 'y' && !tries++) throw new Error('flaky'); (${CHECK})(); });
    test(SIDE, () => { if (process.env.BREAK) throw new Error('broken'); (${CHECK})(); });`;
  const used = ['@x/same title', '@x/x', '@y/same title', '@y/y'].map((name) => `a.test.js/${name}`);
  const app = new Consumer(
    runner,
    { 'a.test.js': source, ...goldens(...used, 'a.test.js/@y/old') },
    { ...REPORTERS, projects: [project('x'), project('y')] },
  );
  const old = ['golden/a.test.js/@y/old.html'];
  expect(ourLines((await app.test()).stdout)[0]).toBe('render-loop: 4 passed, 1 obsolete');
  expect(await obsolete(app)).toEqual(old);
  await app.test([jest ? '--selectProjects=x' : '--project=x']);
  expect(await obsolete(app)).toEqual([]);
  await app.test(['--shard=1/2']);
  expect([[], old]).toContainEqual(await obsolete(app));
  await app.test(['--bail=1'], { env: { BREAK: '1' } });
  expect(await obsolete(app)).toEqual([]);
});

test('Playwright Test: filters leave no trace in its plan, and still prove nothing', async () => {
  const head = "import { test } from '@playwright/test'; import { expect } from 'render-loop/playwright';\n";
  const app = new Consumer(
    'playwright',
    {
      ...suite('fail', 'mjs', head),
      'both.test.mjs': `${head}test('a', ${CHECK});\ntest('b', ${CHECK});`,
      'shared.mjs': `${head}export const declare = (title) => test(title, ${CHECK});`,
      'uses.test.mjs': "import { declare } from './shared.mjs'; declare('a');",
      ...goldens('both.test.mjs/a', 'both.test.mjs/b', 'shared.mjs/a', 'shared.mjs/b'),
    },
    { reporter: [['dot'], ['render-loop/reporter']], workers: 1 },
  );
  await app.test();
  await app.test(['--list']);
  expect(await obsolete(app)).toEqual(['golden/whole.test.mjs/b.html']);
  for (const filter of [['both.test.mjs:2'], ['both', '--fully-parallel', '--shard=1/2']]) {
    expect(ourLines((await app.test(filter)).stdout)).toEqual(['render-loop: 1 passed']);
    expect(await obsolete(app)).toEqual([]);
  }
});

test('a test file that is only out of sight is not gone', async () => {
  const app = new Folder({
    '.gitignore': 'dist\n',
    'render-loop.config.json': {},
    'sub/render-loop.config.json': { goldenDir: '../golden' },
    'sub/inner.test.js': '',
    'other/theirs.test.js': '',
    'other/golden/theirs.test.js/a.html': GOLDEN,
    'cafe\u0301.test.js': '',
    'golden/gone.test.js/shot.chromium-linux.png': image('base.png'),
    ...goldens('dist/built.test.js/a', 'inner.test.js/a', 'caf\u00e9.test.js/a'),
  });
  await commitAll(app);
  expect(await obsolete(app, '--golden-dir', 'other/golden')).toEqual([]);
  expect((await app.cli(['prune'], { cwd: 'sub' })).stdout).toMatch(/^No obsolete goldens/);
  expect(await obsolete(app, '--yes')).toEqual(['golden/gone.test.js/shot.chromium-linux.png']);
  expect(app.has('golden/gone.test.js')).toBe(false);
});
