import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, inject, test } from 'vitest';
import { Consumer } from '../support/consumer.ts';
import { Folder, REPOSITORY } from '../support/folder.ts';

const PACKAGE = JSON.parse(readFileSync(join(REPOSITORY, 'package.json'), 'utf8'));
const tool = (name) => join(REPOSITORY, 'node_modules/.bin', name);
const USES = `
  expect('<p>a</p>').toMatchGolden();
  expect('<p>a</p>').toMatchGolden('shop/home', { mask: ['.a'], root: 'main' });
  await expect(new URL('http://localhost')).toChangeOnlyWithin(['.a'], { mustChange: true });
  await expect(new Uint8Array()).toMatchGoldenScreenshot({ localThreshold: false });
  // @ts-expect-error no such option
  expect('').toMatchGolden({ masks: [] });
  const changes: Change[] = compare('a', 'b').changes;`;

test.for([
  ['vitest-3', "import { expect } from 'vitest'; import 'render-loop/vitest';", 'mts'],
  ['vitest-4', "import { expect } from 'vitest'; import 'render-loop/vitest';", 'mts'],
  ['vitest-5', "import { expect } from 'vitest'; import 'render-loop/vitest';", 'mts'],
  [
    'vitest-5',
    `import { expect } from 'vitest'; import { defineConfig } from 'vitest/config';
    import renderLoop from 'render-loop/vitest-plugin'; defineConfig({ plugins: [renderLoop()] });`,
    'mts',
  ],
  ['jest-29', '/// <reference types="jest" />\nimport \'render-loop/jest\';', 'cts'],
  ['jest-30', "import { expect } from '@jest/globals'; import 'render-loop/jest';", 'cts'],
  ['playwright', "import { expect } from 'render-loop/playwright';", 'mts'],
])('the types compile with %s', async ([name, imports, extension]) => {
  const app = new Consumer(name, {
    [`use.${extension}`]: `${imports}\nimport { type Change, compare } from 'render-loop';\nexport async function use() {${USES}\n}`,
    'tsconfig.json': {
      compilerOptions: {
        strict: true,
        noEmit: true,
        module: 'nodenext',
        target: 'es2022',
        types: ['node'],
        skipLibCheck: true,
      },
    },
  });
  expect(await app.run(tool('tsc'), [])).toMatchObject({ output: '', code: 0 });
});

test('the tarball passes publint and are-the-types-wrong, and carries the licences of what it bundles', async () => {
  const folder = new Folder();
  expect(await folder.run(tool('publint'), ['--strict', inject('tarball')])).toMatchObject({ code: 0 });
  // Vitest itself cannot be required.
  const attw = await folder.run(tool('attw'), [inject('tarball'), '--exclude-entrypoints', 'vitest']);
  expect(attw.output).toContain('No problems found');
  expect(attw.code).toBe(0);
  const notices = readFileSync(join(REPOSITORY, 'dist/THIRD-PARTY-NOTICES.txt'), 'utf8');
  const bundled = Array.from(notices.matchAll(/^(\S+) \d+\.\d+\.\d+ \(/gm), ([, name]) => name);
  expect(bundled).toEqual(expect.arrayContaining(['parse5', 'htmlparser2', 'css-select', 'pixelmatch', 'node-fetch']));
  // Those are also inside the scripts for a browser: the report's, and the one that the relay serves.
  expect(bundled.filter((name) => name in PACKAGE.dependencies)).toEqual(['diff', 'modern-screenshot']);
});

test('the oldest Node 22 that "engines" admits runs both builds and the command line', async () => {
  const app = new Consumer('node-22.3', {
    'use.mjs': `import { createRequire } from 'node:module';
      const builds = [await import('render-loop'), createRequire(import.meta.url)('render-loop')];
      console.log(process.versions.node, ...builds.map(({ compare }) => compare('<p>5', '<p>6').changes[0].after));`,
  });
  const oldest = /\|\| >=([\d.]+)$/.exec(PACKAGE.engines.node)[1];
  expect(await app.run(app.node, ['use.mjs'])).toMatchObject({ code: 0, output: `${oldest} 6 6\n` });
  const cli = [join(app.modules, 'render-loop', PACKAGE.bin['render-loop']), 'store', 'http://localhost/'];
  expect(await app.run(app.node, cli, { input: '<p>5' })).toMatchObject({ code: 0, stderr: '' });
});

test('it installs from a git URL, and without sharp reads PNG and says what WebP needs', async () => {
  const source = new Folder();
  const files = (await source.run('git', ['ls-files', '-co', '--exclude-standard'], { cwd: REPOSITORY })).stdout
    .trim()
    .split('\n');
  source.write(
    Object.fromEntries(
      files
        .filter((file) => existsSync(join(REPOSITORY, file)))
        .map((file) => [file, readFileSync(join(REPOSITORY, file))]),
    ),
  );
  for (const args of [
    ['init'],
    ['add', '.'],
    ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', 'commit', '-m', 'Copy'],
  ])
    await source.run('git', args);

  const app = new Folder({
    'package.json': { private: true },
    'use.cjs': "console.log(require('render-loop').normalize('<P>Tea'))",
  });
  const install = await app.run('npm', ['install', '--prefer-offline', `git+${pathToFileURL(source.path).href}`]);
  expect(install).toMatchObject({ code: 0 });
  expect((await app.run(process.execPath, ['use.cjs'])).stdout).toBe('<p>Tea</p>\n\n');

  app.remove('node_modules/sharp');
  const images = (...names) =>
    app.run('node_modules/.bin/render-loop', [
      'compare-images',
      ...names.map((name) => join(REPOSITORY, 'fixtures/images', name)),
    ]);
  expect(await images('base.png', 'digit.png')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('RMSE 0.0024'),
  });
  expect(await images('base.png', 'same-q92.webp')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('npm install'),
  });
});
