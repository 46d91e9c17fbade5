import { expect, test } from 'vitest';
import { Consumer } from '../support/consumer.ts';
import { PASSWORD, loginApp } from '../support/login-app.ts';

const BODY = `goldenSuite('golden/office.json', { interval: 0 });`;
const PASSED = { home: 'passed', stock: 'passed', orders: 'passed' };
const env = { APP_PASSWORD: PASSWORD };

test.each([
  ['vitest-4', 'suite.test.mjs', `import { goldenSuite } from 'render-loop/vitest';`, []],
  ['jest-30', 'suite.test.js', `const { goldenSuite } = require('render-loop/jest');`, ['--ci']],
])('goldenSuite in %s shares its login, masks and goldens with the command line', async (runner, file, head, ci) => {
  const app = await loginApp();
  const project = new Consumer(runner, {
    'golden/office.json': { ...app.manifest, name: 'shop' },
    [file]: `${head}\n${BODY}`,
  });
  const run = async (args = [], more = {}) => (await project.results(args, { env: { ...env, ...more } })).tests;

  const refused = `Login failed at ${app.url}/login: the login form came back. Check the values of user, pass.`;
  expect(await run([], { APP_PASSWORD: 'guess' })).toEqual({ home: refused, stock: refused, orders: refused });
  expect((await run(ci, { CI: 'true' })).home).toMatch('golden/shop/home.html');
  expect(project.list('golden')).toEqual(['office.json']);

  app.state.logins = 0;
  const recorded = await project.results([], { env });
  expect(recorded.tests).toEqual(PASSED);
  expect(recorded.output).toContain('added the mask #visits::text("{number}") to shop/orders');
  expect(app.state.logins).toBe(4);
  expect((await project.cli(['golden-verify', 'office'], { env })).code).toBe(0);

  Object.assign(app.state, { price: '$35', broken: '/home' });
  expect(await run()).toEqual({
    home: expect.stringContaining('HTTP status 500'),
    stock: expect.stringMatching(/"\$40" → "\$35"/),
    orders: expect.stringContaining('nav.trail'),
  });

  const onGitHub = { ...env, GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: 'summary.md' };
  await project.test([runner === 'jest-30' ? '--reporters=render-loop/reporter' : '--reporter=render-loop/reporter'], {
    env: onGitHub,
  });
  expect(project.read('summary.md')).toMatch(/^\+ *<p class="price">\$35<\/p>$/m);
  const { stdout } = await project.cli(['report', '--format=markdown']);
  expect(stdout).toMatch(/^\+ *<p class="price">\$35<\/p>$/m);

  app.state.broken = '';
  expect(await run(['-u'])).toEqual(PASSED);
  expect(project.read('golden/shop/stock.html')).toContain('$35');
  expect((await project.cli(['golden-verify', 'office'], { env })).code).toBe(0);
});
