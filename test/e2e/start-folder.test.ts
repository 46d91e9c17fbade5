// A test meets the same golden wherever its runner starts.
import { expect, test } from 'vitest';
import { acceptCommands, golden, goldensIn, pageTest, paste, reportingProject } from '../support/any-runner.ts';
import { serve } from '../support/server.ts';

const TESTS = pageTest('cart') + pageTest('named', "'home'");
const CHANGED = { PAGE: 'Changed' };
const PACKAGE = 'packages/shop';

function monorepo(runner, files = {}) {
  const own = { globals: true, setupFiles: ['render-loop/vitest'], reporters: ['default', 'render-loop/reporter'] };
  const config = `export default ${JSON.stringify({ test: own })};`;
  const shop = { 'package.json': { name: '@acme/shop' }, 'vitest.config.mjs': config, 'src/a.test.js': TESTS };
  const inPackage = Object.entries(shop).map(([name, content]) => [`${PACKAGE}/${name}`, content]);
  return reportingProject(runner, { ...Object.fromEntries(inPackage), ...files }, { projects: ['packages/*'] });
}

/** From `cwd`, both tests fail against the goldens that exist, and the printed commands rewrite those. */
async function expectSameGoldens(app, cwd, args = []) {
  const before = goldensIn(app);
  const { output, code } = await app.test(args, { cwd, env: CHANGED });
  expect(output).toContain('render-loop: 2 failed\n');
  expect([code, goldensIn(app)]).toEqual([1, before]);
  for (const command of acceptCommands(output)) await paste(app, command, { cwd });
  expect(goldensIn(app)).toEqual(Object.fromEntries(Object.keys(before).map((path) => [path, golden('Changed')])));
  return output;
}

test.for(['vitest-3', 'vitest-5'])('%s: recorded in a package, checked from the root', async (runner) => {
  const app = monorepo(runner);
  await app.test([], { cwd: PACKAGE });
  expect(app.list(`${PACKAGE}/golden`)).toEqual(['home.html', 'src/a.test.js/cart.html']);
  expect(await expectSameGoldens(app, '.')).toContain(`In ${PACKAGE} (add --project=${PACKAGE} to each command):`);
});

test('Vitest: recorded from the root, checked in a package', async () => {
  const app = monorepo('vitest-4');
  await app.test();
  expect(app.list('golden')).toEqual(['home.html', `${PACKAGE}/src/a.test.js/@@acme_shop~6739d1d7/cart.html`]);
  await expectSameGoldens(app, PACKAGE);
});

test("Vitest: with a config, the project's name makes no second golden, and prune follows", async () => {
  const folder = `${PACKAGE}/golden/src/a.test.js`;
  const app = monorepo('vitest-4', {
    [`${PACKAGE}/render-loop.config.json`]: {},
    [`${folder}/cart.html`]: golden(),
    [`${folder}/old.html`]: golden(),
  });
  expect((await app.test()).output).toContain('render-loop: 1 written, 1 passed, 1 obsolete');
  await app.cli(['prune', '--yes', '--project', PACKAGE]);
  expect(Object.keys(goldensIn(app))).toEqual([`${PACKAGE}/golden/home.html`, `${folder}/cart.html`]);
});

test('Vitest: a suite finds its manifest from the root', async () => {
  const { url } = await serve(() => '<p>Changed</p>');
  const app = monorepo('vitest-4', {
    [`${PACKAGE}/src/a.test.js`]: "import { goldenSuite } from 'render-loop/vitest'; goldenSuite('golden/site.json');",
    [`${PACKAGE}/golden/site.json`]: { cases: [{ id: 'home', url }] },
    [`${PACKAGE}/golden/site/home.html`]: golden(),
  });
  const [command] = acceptCommands((await app.test()).output);
  await paste(app, command);
  expect(app.read(`${PACKAGE}/golden/site/home.html`)).toContain('Changed');
});

test('two goldens of one test are told of, and an update spares what may be the golden of another package', async () => {
  const app = monorepo('vitest-4', {
    [`${PACKAGE}/src/a.test.js`]: pageTest('cart'),
    [`${PACKAGE}/src/b.test.js`]: pageTest('named', "'home'"),
    [`${PACKAGE}/golden/src/a.test.js/cart.html`]: golden('old'),
    [`golden/${PACKAGE}/src/a.test.js/cart.html`]: golden('old'),
    'golden/home.html': golden('old'),
  });
  const before = goldensIn(app);
  const { output, code } = await app.test(['--update'], { cwd: PACKAGE });
  expect(output).toContain('cart.html belong to one test. Delete the one that is outdated.');
  expect(output).toContain('Hint: This golden lies outside the package, so no update rewrites it.');
  expect([code, goldensIn(app)]).toEqual([1, { ...before, [`${PACKAGE}/golden/src/a.test.js/cart.html`]: golden() }]);
});

test('a config that is added above the goldens does not start them afresh', async () => {
  const app = monorepo('vitest-4', {
    [`${PACKAGE}/golden/src/a.test.js/cart.html`]: golden('old'),
    [`${PACKAGE}/golden/home.html`]: golden('old'),
  });
  const before = goldensIn(app);
  await app.cli(['mask-add', '.clock']);
  const { output } = await app.test();
  for (const path of Object.keys(before))
    expect(output).toContain(`Hint: This test has a golden at ${path}, where render-loop.config.json does not look.`);
  expect(goldensIn(app)).toEqual(before);
});

test('Jest: goldens that were recorded beside the tests, or after a change of folder, are still used', async () => {
  const outside = (root) => `${root}/golden/_~5ec1f7e7/src`;
  const app = reportingProject('jest-30', {
    'src/a.test.js': pageTest('cart'),
    'src/b.test.js': `beforeAll(() => process.chdir('../site')); afterAll(() => process.chdir('../docs')); ${pageTest('cart')}`,
    [`${outside('docs')}/a.test.js/cart.html`]: golden(),
    [`${outside('site')}/b.test.js/cart.html`]: golden(),
  });
  expect(await app.test(['--ci'], { cwd: 'docs' })).toMatchObject({ code: 0 });
});

test.for([
  ['jest-29', '.', 'src'],
  ['jest-30', '.', 'docs'],
  ['jest-30', 'src', '.'],
  ['jest-30', 'docs', 'src'],
  ['playwright', '.', 'src'],
])('%s: recorded in %s, checked in %s', async ([runner, first, second]) => {
  const app = reportingProject(runner, { 'src/a.test.js': TESTS, 'docs/.keep': '' });
  await app.test([], { cwd: first });
  await expectSameGoldens(app, second, runner === 'playwright' ? ['--config=..'] : []);
});
