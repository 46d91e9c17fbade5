// Each project has live goldens that look unused, and one that is really obsolete.
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { golden, goldensIn, pageTest, reportingProject } from '../support/any-runner.ts';
import { Folder } from '../support/folder.ts';
import { commitAll, image } from '../support/review-project.ts';

const GIT =
  'git -c user.name=Test -c user.email=test@example.com -c commit.gpgsign=false -c protocol.file.allow=always';
/** Titles from data, so that the source of the test file does not give them away. */
const FROM_DATA = "for (const title of ['a', 'b']) test(title, () => expect('<p>Hi</p>').toMatchGolden());\n";
const goldens = (...names) => Object.fromEntries(names.map((name) => [`golden/${name}.html`, golden()]));

/** What `prune --yes` took from the disk. */
async function pruned(app, options?) {
  const before = Object.keys(goldensIn(app));
  expect(await app.cli(['prune', '--yes'], options)).toMatchObject({ code: 0 });
  return before.filter((path) => !app.has(path)).map((path) => path.replace(/^golden\/|\.html$/g, ''));
}

async function shell(app, script) {
  const { code, output } = await app.run('sh', ['-ec', script]);
  if (code !== 0) throw new Error(output);
}

describe('after a run', () => {
  test.for([
    ['vitest-4', true, []],
    ['jest-29', true, ['--runInBand']],
    ['jest-30', false, ['--runInBand']],
    ['playwright', false, []],
  ])('%s: a test that changes its folder and environment keeps its golden', async ([runner, configured, args]) => {
    const moving = `test('b', () => {
      process.chdir('deep/down');
      process.env = {};
      expect('<p>Hi</p>').toMatchGolden();
    });`;
    const all = goldens('a.test.js/a', 'a.test.js/b', 'a.test.js/old');
    const app = reportingProject(runner, {
      ...(configured && { 'render-loop.config.json': {} }),
      ...all,
      'a.test.js': pageTest('a') + moving,
      'deep/down/.keep': '',
    });
    expect((await app.test(args)).output).toContain('render-loop: 2 passed, 1 obsolete');
    expect(await pruned(app)).toEqual(['a.test.js/old']);
    expect(app.list('deep')).toEqual(['down/.keep']);
  });

  test.for(['vitest-3', 'vitest-4', 'vitest-5'])('%s: a type check runs no test', async (runner) => {
    const app = reportingProject(
      runner,
      {
        'tsconfig.json': { compilerOptions: { noEmit: true, noCheck: true, types: [], lib: ['es5'] } },
        'check.ts': "export const check = () => expect('<p>Hi</p>').toMatchGolden();",
        'a.test.ts':
          "import { test } from 'vitest'; import { check } from './check'; test.each(['a'])('is %s', check); test('b', check);",
        ...goldens('a.test.ts/is a', 'a.test.ts/b', 'a.test.ts/old'),
      },
      { typecheck: { include: ['*.test.ts'] } },
    );
    const env = { PATH: `${join(app.modules, '.bin')}:${process.env.PATH}` };
    expect(await app.test(['--typecheck.only'], { env })).toMatchObject({ code: 0 });
    expect(await pruned(app)).toEqual([]);
    await app.test();
    expect(await pruned(app)).toEqual(['a.test.ts/old']);
  });

  test.for([
    ['before', (ours) => [['./exclude.cjs'], ours], []],
    ['after', (ours) => [ours, ['./exclude.cjs']], ['other.test.js/old']],
  ])('Playwright Test: a reporter %s ours excludes a test', async ([, order, obsolete]) => {
    const exclude = `module.exports = class {
      preprocess({ suite, testRun }) { testRun.exclude(suite.allTests().find(({ title }) => title === 'b')); }
    };`;
    const app = reportingProject(
      'playwright',
      {
        'exclude.cjs': exclude,
        'a.test.js': FROM_DATA,
        'other.test.js': pageTest('a'),
        ...goldens('a.test.js/a', 'a.test.js/b', 'other.test.js/a', 'other.test.js/old'),
      },
      { reporter: order(['render-loop/reporter']) },
    );
    expect((await app.test()).output).toContain('render-loop: 2 passed');
    expect(await pruned(app)).toEqual(obsolete);
  });

  test.for(['vitest-4', 'jest-30', 'playwright-1.50'])('%s: tests and checks for other machines', async (runner) => {
    const describe = runner.startsWith('playwright') ? 'test.describe' : 'describe';
    const app = reportingProject(runner, {
      'a.test.js': `${describe}('shop', () => {
        ${pageTest('cart')}
        test('early', () => { if (process.env.ELSEWHERE) expect('<p>Hi</p>').toMatchGolden(); });
        if (process.env.ELSEWHERE) ${pageTest('pay: card')}
      });
      if (process.env.ELSEWHERE) ${describe}('admin', () => { ${pageTest('cart')} });`,
      'plain.test.js': "test('sum', () => {});",
      'golden/a.test.js/shop cart.chromium-darwin.png': image('base.png'),
      ...goldens('a.test.js/shop cart.2', 'a.test.js/store cart', 'plain.test.js/old'),
    });
    expect((await app.test([], { env: { ELSEWHERE: '1' } })).output).toContain('render-loop: 4 written');
    await app.test();
    expect(await pruned(app)).toEqual(['a.test.js/shop cart.2', 'a.test.js/store cart', 'plain.test.js/old']);
  });

  test.for(['vitest-4', 'jest-30'])('%s: computed titles and later checks for other machines', async (runner) => {
    const app = reportingProject(runner, {
      'a.test.js': `const check = () => expect('<p>Hi</p>').toMatchGolden();
      const { ELSEWHERE } = process.env;
      for (const size of ['s']) test(\`here at \${size}\`, check);
      if (ELSEWHERE) for (const size of ['s']) test(\`menu: \${size}px\`, check);
      if (ELSEWHERE) test.each([1])('step %i of the form', check);
      if (ELSEWHERE) test('footer in ' + 'de', check);
      test('two', () => {
        expect('<p>One</p>').toMatchGolden();
        if (ELSEWHERE) expect('<p>Two</p>').toMatchGolden();
      });`,
      ...goldens('a.test.js/here at xl', 'a.test.js/old', 'a.test.js/two.3'),
    });
    expect((await app.test([], { env: { ELSEWHERE: '1' } })).output).toContain('render-loop: 6 written');
    await app.test();
    expect(await pruned(app)).toEqual(['a.test.js/here at xl', 'a.test.js/old', 'a.test.js/two.3']);
  });

  test('Jest: another kind of runner passes a file without running it', async () => {
    const linter = `module.exports = class { async runTests(tests, watcher, onStart, onResult) {
      for (const test of tests) await onResult(test, {
        ...require('@jest/test-result').createEmptyTestResult(), testFilePath: test.path, numPassingTests: 1,
        testResults: [{ title: 'lint', fullName: 'lint', status: 'passed', ancestorTitles: [], failureMessages: [] }],
      });
    } };`;
    const files = { 'linter.cjs': linter, 'a.test.js': FROM_DATA, ...goldens('a.test.js/a', 'a.test.js/b') };
    const app = reportingProject('jest-30', files, { runner: './linter.cjs' });
    expect(await app.test()).toMatchObject({ code: 0 });
    expect(await pruned(app)).toEqual([]);
  });
});

describe('with a test file that is absent', () => {
  async function committed(files) {
    const app = new Folder({ 'old/gone.test.js': '', ...goldens('old/gone.test.js/a'), ...files });
    await commitAll(app);
    app.remove('old');
    return app;
  }
  const GONE = ['old/gone.test.js/a'];

  test.for([
    ['in the work tree', ':'],
    ['in the index', 'git add -A'],
    ['in a commit', `${GIT} commit -qam gone`],
  ])('a deletion %s is proof', async ([, script]) => {
    const app = await committed(goldens('never/seen.test.js/a'));
    await shell(app, script);
    expect(await pruned(app)).toEqual(GONE);
  });

  test('a submodule that is not checked out, or is behind, is none', async () => {
    const library = new Folder({ 'in.test.js': '', 'dropped.test.js': '' });
    await commitAll(library);
    await shell(library, `git rm -q dropped.test.js; ${GIT} commit -qm dropped`);
    const app = await committed({
      '.gitignore': 'dist\n',
      'dist/.keep': '',
      'away/in.test.js': '',
      ...goldens('away/in.test.js/a', 'here/dropped.test.js/a', 'here/newer.test.js/a', 'dist/built.test.js/a'),
    });
    await shell(
      app,
      `git rm -qr away; for name in away here; do ${GIT} submodule -q add "${library.path}" $name; done
      ${GIT} commit -qm submodules; git submodule -q deinit away`,
    );
    expect(await pruned(app)).toEqual(['here/dropped.test.js/a', ...GONE]);
  });

  test('a test that is on another branch is none', async () => {
    const app = await committed({});
    await shell(
      app,
      `git switch -qc feature; touch new.test.js; git add new.test.js; ${GIT} commit -qm new; git switch -q -`,
    );
    app.write(goldens('new.test.js/a'));
    expect(await pruned(app)).toEqual(GONE);
  });

  test('a sparse checkout is none', async () => {
    const app = await committed({ 'far/a.test.js': '', 'b.test.js': '', ...goldens('far/a.test.js/a', 'b.test.js/a') });
    await shell(
      app,
      `${GIT} commit -qam gone; git sparse-checkout set --cone --sparse-index golden
      git update-index --assume-unchanged b.test.js; rm b.test.js`,
    );
    expect(app.has('far')).toBe(false);
    expect(await pruned(app)).toEqual(GONE);
  });

  test.for([
    { trouble: 'refuses the repository', env: { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' }, reason: 'dubious ownership' },
    { trouble: 'is missing', env: { PATH: '' }, reason: 'git is not installed' },
  ])('where git $trouble, there is none, whatever an earlier run found', async ({ env, reason }) => {
    const app = await committed({});
    const unclaimed = [{ golden: `golden/${GONE[0]}.html`, testFile: 'old/gone.test.js', testDigest: null }];
    const head = { version: 1, endedAt: Date.now() + 1000, passed: 0, outcomes: 0, unclaimed };
    app.write({ '.render-loop/last-run.jsonl': `${JSON.stringify(head)}\n` });
    const options = { env: { ...env, HOME: app.path, GIT_CONFIG_NOSYSTEM: '1' } };
    expect((await app.cli(['prune'], options)).stderr).toMatch(new RegExp(`are kept, since git cannot say.*${reason}`));
    expect(await pruned(app, options)).toEqual([]);
  });

  test('a golden that another test names, or another project keeps there, is in use', async () => {
    const app = await committed({
      'web/render-loop.config.json': { goldenDir: '../golden' },
      'web/theirs.test.js': '',
      'linked/package.json': {},
      'linked/linked.test.js': '',
      'apart/render-loop.config.json': {},
      'apart/old/gone.test.js': '',
      'b.test.js': "expect(page).toChangeOnlyWithin('p', { golden: 'old/gone.test.js/lent' });",
      ...goldens('theirs.test.js/a', 'linked.test.js/a', 'old/gone.test.js/lent'),
    });
    symlinkSync('../golden', join(app.path, 'linked/golden'));
    expect(await pruned(app, { cwd: 'linked' })).toEqual([]);
    expect(await pruned(app)).toEqual(GONE);
  });

  test('without git, only a gap in a folder that is there is proof', async () => {
    const live = ['dist/built', 'submodule/in', 'mount/far', 'compiled', 'Case', 'theirs'];
    const app = new Folder({
      'compiled.test.ts': '',
      'case.test.js': '',
      'ported.test.ts': '',
      'web/render-loop.config.json': { goldenDir: '../golden' },
      'web/theirs.test.js': '',
      ...goldens(...[...live, 'gone', 'ported'].map((name) => `${name}.test.js/a`), 'ported.test.ts/a'),
    });
    await shell(app, 'mkdir submodule; ln -s ../not-mounted mount');
    expect(await pruned(app)).toEqual(['gone.test.js/a', 'ported.test.js/a']);
  });
});
