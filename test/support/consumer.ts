import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { inject } from 'vitest';
import { Folder } from './folder.ts';

export const VITESTS = ['vitest-3', 'vitest-4.0', 'vitest-4', 'vitest-5'];
export const BROWSER_VITESTS = ['vitest-4-browser', 'vitest-5-browser'];
export const JESTS = ['jest-29', 'jest-30.2', 'jest-30'];

const RUNNERS = {
  vitest: {
    command: ['vitest/vitest.mjs', 'run'],
    results: ['--reporter=default', '--reporter=json', '--outputFile=results.out'],
    config: (settings) => ({
      'vitest.config.mjs': `export default ${JSON.stringify({ test: { globals: true, setupFiles: ['render-loop/vitest'], ...settings } })};`,
    }),
  },
  jest: {
    command: ['jest/bin/jest.js'],
    results: ['--json', '--outputFile=results.out'],
    config: (settings) => ({
      'jest.config.cjs': `module.exports = ${JSON.stringify({ setupFilesAfterEnv: ['render-loop/jest'], transform: {}, ...settings })};`,
    }),
  },
  playwright: {
    command: ['@playwright/test/cli.js', 'test'],
    config: (settings) => ({
      'playwright.config.mjs': `export default ${JSON.stringify({ reporter: 'list', ...settings })};`,
    }),
  },
};

/**
 * A user's project with the packed package and one runner version installed. `settings` go into the runner's config.
 * A project that is not named after a runner, such as `node-22.3`, has none: run its scripts with `node`.
 */
export class Consumer extends Folder {
  constructor(name, files = {}, settings = {}) {
    const home = join(inject('consumers'), name);
    const runner = RUNNERS[name.split('-')[0]];
    super(
      { 'package.json': { name: 'app', private: true }, ...runner?.config(settings), ...files },
      join(home, 'work'),
    );
    this.runner = runner;
    this.modules = join(home, 'node_modules');
    const ownNode = join(this.modules, 'node/bin/node');
    this.node = existsSync(ownNode) ? ownNode : process.execPath;
  }

  /** Runs the test runner. */
  test(args = [], options = {}) {
    if (!this.runner) throw new Error('This project has no test runner.');
    const [script, ...command] = this.runner.command;
    return this.run(this.node, [join(this.modules, script), ...command, ...args], options);
  }

  /** Runs Vitest or Jest, and adds `tests`: for each title, 'passed' or its failure message. */
  async results(args = [], options = {}) {
    const result = await this.test([...(this.runner?.results ?? []), ...args], options);
    if (!this.has('results.out')) throw new Error(result.output);
    const all = JSON.parse(this.read('results.out')).testResults.flatMap((file) => file.assertionResults);
    this.remove('results.out');
    const message = ({ status, failureMessages }) =>
      status === 'failed' ? failureMessages[0].replace(/^\w*Error: /, '').split(/\n +at /)[0] : status;
    return { ...result, tests: Object.fromEntries(all.map((test) => [test.title, message(test)])) };
  }
}
