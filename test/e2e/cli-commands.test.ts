import { lstatSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Folder } from '../support/folder.ts';
import { image } from '../support/review-project.ts';
import { serve } from '../support/server.ts';

const PHP_ACTIONS =
  'capture store recheck compare list calibrate mask-add golden-record golden-verify capabilities advise'.split(' ');

test.each([
  ['-a explode', 'Unknown action: explode. See render-loop --help.'],
  ['captur', 'Unknown action: captur. Did you mean "capture"? See render-loop --help.'],
  ['-a capture', 'Option --url is required. See render-loop capture --help.'],
  ['-a compare --from=a', 'Option --to is required. See render-loop compare --help.'],
  ['list --dirr x', 'Unknown option --dirr. Did you mean "--dir"? See render-loop --help.'],
  ['list --dir -n', 'Option --dir needs a value. Write one that starts with a dash as --dir=VALUE.'],
  ['init --apply', 'init has no option --apply. See render-loop init --help.'],
  ['mask-add', 'mask-add requires at least one --selector, such as --selector=.chat-widget'],
  ['store http://localhost/', 'No HTML received on STDIN. Pipe the page in: cat page.html | render-loop …'],
  ['compare a_1 b_2', 'There is no snapshot "a_1" in .render-loop/snapshots. "render-loop list" shows the ids.'],
  ['list -c absent.json', 'Cannot read absent.json: there is no such file or folder. Check the path.'],
])('"%s" is one line on standard error, and exit code 2', async (line, message) => {
  const result = await new Folder().cli([...line.split(' '), '-f', 'json']);
  expect(result).toMatchObject({ code: 2, stdout: '', stderr: `${message}\n` });
});

test('a recheck that cannot work sends no request and stores nothing', async () => {
  const { url, requests } = await serve(() => '<p>Tea</p>');
  const folder = new Folder();
  expect(await folder.cli([url])).toMatchObject({ code: 2, stderr: expect.stringContaining('no reference capture') });
  expect(await folder.cli([url, '--expect-selector=p >'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('"p >"'),
  });
  expect([requests, folder.list('.')]).toEqual([[], []]);
});

test('an empty list is [] as JSON', async () => {
  const folder = new Folder();
  expect((await folder.cli(['-a', 'list', '-f', 'json'])).output).toBe('[]\n');
  expect((await folder.cli(['-a', 'list'])).output).toBe('No snapshot.\n');
});

test('capabilities, help and advise describe the tool', async () => {
  const folder = new Folder();
  const contract = JSON.parse((await folder.cli(['-a', 'capabilities', '-f', 'json'])).stdout);
  expect(contract).toMatchObject({ tool: 'render-loop', formats: ['table', 'json'], exit_codes: expect.any(String) });
  expect(contract.actions.slice(0, 11).map(({ name }) => name)).toEqual(PHP_ACTIONS);
  const help = (await folder.cli(['--help'])).stdout;
  for (const action of contract.actions) {
    expect(Object.keys(action)).toEqual(['name', 'summary', 'required', 'optional', 'output', 'exit_code']);
    for (const word of [action.name, ...action.required, ...action.optional]) expect(help).toContain(word);
  }
  expect((await folder.cli(['capture', '-h'])).stdout).toMatch(/^Usage: render-loop capture URL \[options\]\n/);
  expect((await folder.cli(['--version'])).stdout).toBe(`${contract.version}\n`);
  expect((await folder.cli(['capabilities'])).stdout).toMatch('render-loop capabilities -f json');

  const advice = JSON.parse((await folder.cli(['-a', 'advise', '-f', 'json'])).stdout);
  expect(Object.keys(advice)).toEqual(['audience', 'one_liner', 'workflow', 'reading_the_output', 'pitfalls']);
  expect((await folder.cli(['-a', 'advise'])).stdout).toContain(advice.pitfalls[0]);
});

test("init keeps what is there, names the project's runner, and changes nothing the second time", async () => {
  const folder = new Folder({ 'package.json': { devDependencies: { jest: '30' } }, '.gitignore': 'dist\r\nlogs' });
  const contents = () => Object.fromEntries(folder.list('.').map((file) => [file, folder.read(file)]));
  expect((await folder.cli(['init'])).stdout).toBe(
    `Wrote render-loop.config.json, .gitattributes, .prettierignore, .gitignore.

Add these two lines in jest.config:
  setupFilesAfterEnv: ['render-loop/jest'],
  reporters: ['default', 'render-loop/reporter'],
`,
  );
  const first = contents();
  expect(first).toMatchObject({
    '.gitignore': 'dist\r\nlogs\r\n.render-loop/\r\n.screenshots/\r\n',
    '.gitattributes': expect.stringContaining('golden/**/*.html text eol=lf\n'),
    '.prettierignore': 'golden/\n.render-loop/\n',
  });
  expect((await folder.cli(['init'])).stdout).toMatch(/^Everything is set up already\./);
  expect(contents()).toEqual(first);
});

test('init gives a Vitest project the plugin', async () => {
  const folder = new Folder({ 'package.json': { devDependencies: { vitest: '4' } } });
  expect((await folder.cli(['init'])).stdout).toContain(
    "in vitest.config:\n  import renderLoop from 'render-loop/vitest-plugin';\n  plugins: [renderLoop()],\n",
  );
});

test('compare-images exits with 0, 1 or 2, and draws the difference', async () => {
  const image = (name) => readFileSync(`fixtures/images/${name}.png`);
  const folder = new Folder({ 'a.png': image('base'), 'b.png': image('digit'), 'c.png': 'not a picture' });
  const compare = (...args) => folder.cli(['compare-images', 'a.png', ...args]);
  expect(await compare('b.png', '--local-threshold=off')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^The images match\.\nRMSE 0\.0024 /),
  });
  const differs = await compare('b.png', '--diff', 'out/diff.png', '-f', 'json');
  expect(differs.code).toBe(1);
  expect(JSON.parse(differs.stdout)).toMatchObject({ pass: false, sizeChanged: false, diff: 'out/diff.png' });
  expect(folder.read('out/diff.png').slice(1, 4)).toBe('PNG');
  expect(await compare('c.png')).toMatchObject({ code: 2, stderr: expect.stringContaining('c.png') });
  expect((await compare('b.png', '--diff=a.png')).stderr).toMatch('--diff would overwrite one of the two images.');
});

test('an output goes through a link and into a pipe, and replaces neither', async () => {
  const folder = new Folder({ 'a.png': image('base.png'), 'real.png': '' });
  symlinkSync('real.png', join(folder.path, 'link.png'));
  await folder.run('mkfifo', ['pipe']);
  const reader = folder.run('wc', ['-c', 'pipe']);
  for (const out of ['link.png', 'pipe']) await folder.cli(['compare-images', 'a.png', 'a.png', '--diff', out]);
  const { size } = lstatSync(join(folder.path, 'real.png'));
  expect([size > 0, Number.parseInt((await reader).stdout)]).toEqual([true, size]);
  expect(lstatSync(join(folder.path, 'pipe')).isFIFO()).toBe(true);
});
