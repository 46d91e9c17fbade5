// What the command line does when the files that it keeps are not as it left them.
import { lstatSync, mkdirSync, renameSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FakeRunner } from '../support/fake-runner.ts';
import { CLI, Folder } from '../support/folder.ts';
import { check } from '../support/review-project.ts';
import { serve } from '../support/server.ts';

const pages = (number) => ({ a: `<p>${number}</p>`, b: `<p>${number}</p>`, c: `<p>${number}</p>` });

async function failingProject() {
  const app = new Folder();
  await check(app, pages(1));
  await check(app, pages(2));
  return app;
}

async function totals(app) {
  const { code, stdout } = await app.cli(['report', '--exit-code', '-f', 'json']);
  const { failed, passed } = JSON.parse(stdout).totals;
  return { code, failed, passed };
}

test('a report keeps the failures of one suite while another passes, until they are accepted or cured', async () => {
  const served = { '/a': '<p>1</p>', '/gone': '<p>1</p>', '/b': '<p>1</p>' };
  const { url } = await serve((request, response) => served[request.url] ?? void response.writeHead(500).end());
  const suite = (...ids) => ({ baseUrl: url, cases: ids.map((id) => ({ id, url: id })) });
  const app = new Folder({ 'golden/a.json': suite('a', 'gone'), 'golden/b.json': suite('b') });
  await Promise.all(['a', 'b'].map((name) => app.cli(['golden-record', name, '--interval=0'])));

  Object.assign(served, { '/a': '<p>2</p>', '/gone': undefined });
  expect([(await app.cli(['golden-verify', 'a'])).code, (await app.cli(['golden-verify', 'b'])).code]).toEqual([2, 0]);
  expect(await totals(app)).toEqual({ code: 1, failed: 2, passed: 1 });
  await app.cli(['accept', '--all']);
  expect(await totals(app)).toMatchObject({ code: 1, failed: 1 });
  served['/gone'] = '<p>3</p>';
  await app.cli(['golden-record', 'a', '--interval=0']);
  expect(await totals(app)).toMatchObject({ code: 0, failed: 0 });
});

test('a failed login is one error, and a failure in the report', async () => {
  const { url } = await serve((_, response) => void response.writeHead(500).end());
  const manifest = { baseUrl: url, login: { url: 'login', fields: { user: 'ada' } }, cases: [{ id: 'a', url: 'a' }] };
  const app = new Folder({ 'golden/shop.json': manifest });
  expect(await app.cli(['golden-verify', 'shop'])).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(/^.*500.*\n$/),
  });
  expect(await totals(app)).toEqual({ code: 1, failed: 1, passed: 0 });
});

test('an empty note blocks neither the others nor its own rejection', async () => {
  const app = await failingProject();
  app.write({ '.render-loop/pending/golden/b.html.outcome': '' });
  expect(await app.cli(['accept', 'a'])).toMatchObject({ code: 0, output: 'Accepted 1 golden: a\n' });
  expect(await totals(app)).toEqual({ code: 1, failed: 2, passed: 1 });
  expect(await app.cli(['reject', '--all'])).toMatchObject({ code: 0, stderr: '' });
  expect(app.list('.render-loop/pending')).toEqual([]);
});

test('accept goes on past a golden that cannot be written, and says what it did', async () => {
  const app = new Folder();
  await check(app, pages(1));
  await check(app, { ...pages(2), b: '<p>2</p>'.repeat(2000) });
  const result = await app.run('sh', ['-c', 'ulimit -f 8; exec "$0" "$1" accept --all', process.execPath, CLI]);
  expect(result).toMatchObject({
    code: 2,
    stdout: 'Accepted 2 goldens: a, c\n',
    stderr: expect.stringMatching(
      /^Refused b: Cannot write golden\/b\.html: the file is larger than this system allows.*\n$/,
    ),
  });
  expect(['a', 'b', 'c'].map((name) => /\d(?=<)/.exec(app.read(`golden/${name}.html`))[0])).toEqual(['2', '1', '2']);
  expect(await totals(app)).toEqual({ code: 1, failed: 1, passed: 2 });
});

test('a golden that is a link stays one through accept, an update and recording', async () => {
  const { url } = await serve(() => '<p>4</p>');
  const app = new Folder({ 'golden/shop.json': { cases: [{ id: 'a', url }] } });
  await check(app, { 'shop/a': '<p>1</p>' });
  const link = join(app.path, 'golden/shop/a.html');
  renameSync(link, join(app.path, 'shared.html'));
  symlinkSync('../../shared.html', link);
  const state = () => [lstatSync(link).isSymbolicLink(), /\d(?=<)/.exec(app.read('shared.html'))[0]];

  await check(app, { 'shop/a': '<p>2</p>' });
  await app.cli(['accept', '--all']);
  expect(state()).toEqual([true, '2']);
  await new FakeRunner(app, { update: 'all' }).test('a', (page) => page('<p>3</p>').toMatchGolden('shop/a'));
  expect(state()).toEqual([true, '3']);
  await app.cli(['golden-record', 'shop', '--interval=0']);
  expect(state()).toEqual([true, '4']);
});

test('a day-old lock is dropped with no wait, and a wait for a fresh one is told', async () => {
  const app = new Folder({ 'render-loop.config.json': {} });
  const lock = join(app.path, 'render-loop.config.json.lock');
  mkdirSync(lock);
  utimesSync(lock, 0, Date.now() / 1000 - 86_400);
  // Any wait of a second would have been told.
  expect(await app.cli(['mask-add', '.a'])).toMatchObject({ code: 0, stderr: '' });

  mkdirSync(lock);
  const waiting = app.start(process.execPath, [CLI, 'mask-add', '.b']);
  await waiting.until(/Waiting for render-loop\.config\.json\.lock/);
  app.remove('render-loop.config.json.lock');
  expect((await waiting.done).code).toBe(0);
  expect([JSON.parse(app.read('render-loop.config.json')).mask, app.list('.')]).toEqual([
    ['.a', '.b'],
    ['render-loop.config.json'],
  ]);
});

test('prune spares a golden that a link leads to', async () => {
  const golden = '<!-- render-loop golden v2 -->\n<p>1</p>\n';
  const app = new Folder({ 'golden/a.test.js/used.html': golden, 'golden/a.test.js/unused.html': golden });
  symlinkSync('a.test.js/used.html', join(app.path, 'golden/home.html'));
  await app.cli(['prune', '--yes']);
  expect(app.list('golden')).toEqual(['a.test.js/used.html']);
});

test('the failure of a case ends when its suite has run without it', async () => {
  const { url } = await serve(() => '<p>1</p>');
  const suite = (...ids) => ({ 'golden/shop.json': { baseUrl: url, cases: ids.map((id) => ({ id, url: id })) } });
  const app = new Folder(suite('a'));
  await app.cli(['golden-record', 'shop', '--interval=0']);
  for (const [ids, code] of [
    [['a', 'b'], 1],
    [['a'], 0],
  ]) {
    app.write(suite(...ids));
    await app.cli(['golden-verify', 'shop']);
    expect((await totals(app)).code).toBe(code);
  }
});
