import { join } from 'node:path';
import { Consumer } from './consumer.ts';

export const golden = (text = 'Hi') => `<!-- render-loop golden v2 -->\n<p>${text}</p>\n`;

/** A test that checks the text of the variable PAGE. `args` are those of the matcher, as source. */
export const pageTest = (title, args = '') =>
  `test(${JSON.stringify(title)}, () => expect('<p>' + (process.env.PAGE ?? 'Hi') + '</p>').toMatchGolden(${args}));\n`;

export const PLAYWRIGHT_HEAD =
  "const { test } = require('@playwright/test'); const { expect } = require('render-loop/playwright');\n";

/** A project of any runner, with our reporter. Its `*.test.js` files may use `test` and `expect` as globals. */
export function reportingProject(runner, files, settings = {}) {
  if (!runner.startsWith('playwright'))
    return new Consumer(runner, files, { reporters: ['default', 'render-loop/reporter'], ...settings });
  const headed = Object.entries(files).map(([name, text]) => [
    name,
    /^(?!golden\/).*\.test\.js$/.test(name) ? PLAYWRIGHT_HEAD + text : text,
  ]);
  const reporter = [['dot'], ['render-loop/reporter']];
  return new Consumer(runner, Object.fromEntries(headed), { reporter, workers: 1, ...settings });
}

/** The goldens anywhere in a project, with their content. */
export function goldensIn(app) {
  const paths = app.list('.').filter((path) => /(?:^|\/)golden\//.test(path) && !/\.render-loop\//.test(path));
  return Object.fromEntries(paths.map((path) => [path, app.read(path)]));
}

export const acceptCommands = (output) => [...new Set(output.match(/(?<=Accept: ).*/g))];

/** Runs a printed command in a shell. `npx` finds the package that the project has installed. */
export function paste(app, command, { cwd, env: extra } = {}) {
  const env = { PATH: `${join(app.modules, '.bin')}:${process.env.PATH}`, npm_config_offline: 'true', ...extra };
  return app.run('sh', ['-c', command], { cwd, env });
}
