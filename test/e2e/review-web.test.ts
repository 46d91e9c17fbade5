import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CLI, Folder } from '../support/folder.ts';
import { eventually, goldenRow, picturesAt, tallShot, useBrowser } from '../support/report-page.ts';
import { check, site } from '../support/review-project.ts';

const open = useBrowser();

async function serve(app, ...args) {
  const { child, until } = app.start(process.execPath, [CLI, 'review', '--web', ...args]);
  onTestFinished(() => child.kill());
  return /http\S+/.exec(await until(/http\S+\s/))[0];
}

const filesOf = (app) =>
  Object.fromEntries(app.list('.').map((name) => [name, readFileSync(join(app.path, name), 'base64')]));
const said = (page, text) => page.getByRole('status').getByText(text).waitFor();
const cause = (page, text) => page.locator('tr.cause', { hasText: text });
const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();
const statuses = (outcomes) => [...new Set(outcomes.map(({ status }) => status))];

async function failing(before, after) {
  const app = new Folder({ 'render-loop.config.json': '{\n  // Ours\n  "mask": []\n}\n' });
  await check(app, before);
  await check(app, after);
  return app;
}

/** Thirty pages. The edit renames the site on all, and adds a tip to every third. */
const thirty = (edited) =>
  Object.fromEntries(
    Object.entries(site(edited, 30)).map(([name, html], index) => [
      name,
      html.replace('995.00', '1295.00') + (edited && index % 3 === 0 ? '<p class="tip">Free shipping</p>' : ''),
    ]),
  );

test('thirty pages with two causes and a tall screenshot get to green through the page alone', async () => {
  const now = { ...thirty(true), tall: tallShot({ mark: 4000 }) };
  const app = await failing({ ...thirty(false), tall: tallShot() }, now);
  const start = filesOf(app);
  const page = await open(await serve(app));
  expect([await page.locator('h1').textContent(), await page.locator('tr.cause').count()]).toEqual([
    'render-loop: 31 failed',
    3,
  ]);
  const shot = goldenRow(page, 'tall');
  await eventually(() => picturesAt(shot, [1030, 4007])).toMatchObject([{ inView: true }, { inView: true }]);

  await press(cause(page, 'Shop administration'), 'Accept');
  await said(page, 'in 30 goldens');
  expect(await page.locator('h1').textContent()).toBe('render-loop: 11 failed, 20 passed');
  expect(app.read('golden/orders/3.html')).toMatch(/^(?![^]*Free shipping)[^]*Shop administration/);
  await press(shot, 'Accept');
  await said(page, 'Accepted tall.');
  await page.keyboard.press('J');
  await page.keyboard.press('a');
  await page.getByText('Nothing to review: 31 passed.').waitFor();
  expect((await app.cli(['report', '--exit-code'])).code).toBe(0);
  const green = filesOf(app);

  for (const left of ['10 failed', '11 failed', '31 failed']) {
    await page.keyboard.press('u');
    await page.locator('h1', { hasText: left }).waitFor();
  }
  expect(filesOf(app)).toEqual(start);
  for (const left of [2, 1, 0]) {
    await press(page.locator('tr.cause').first(), 'Accept');
    await eventually(() => page.locator('tr.cause').count()).toBe(left);
  }
  expect(filesOf(app)).toMatchObject(
    Object.fromEntries(Object.entries(green).filter(([name]) => name.startsWith('golden/'))),
  );
  expect(statuses(await check(app, now, { update: 'none' }))).toEqual(['passed']);
  expect(page.errors).toEqual([]);
});

describe('noise', () => {
  const pages = (day, price) =>
    Object.fromEntries(
      ['a', 'b', 'c'].map((name, index) => [
        name,
        `<h1>Page ${name}</h1><p class="price">$${name === 'a' ? price : 5}</p><p class="stamp">Made ${day} 1${index}:${day.slice(-2)}:07</p>`,
      ]),
    );
  const masksOf = (app) => ({ mask: JSON.parse(app.read('render-loop.config.json').replace('// Ours', '')).mask });

  test.each(['cause', 'page'])(
    'said of a %s, it masks the time, keeps the price, and is undone exactly',
    async (subject) => {
      const app = await failing(pages('2024-03-11', 10), pages('2024-04-12', 12));
      const start = filesOf(app);
      const page = await open(await serve(app));
      const answer = () =>
        press(subject === 'page' ? goldenRow(page, 'a') : cause(page, 'p.stamp').last(), 'This is noise');
      await answer();
      await said(page, 'Wrote 1 mask to render-loop.config.json. That ends 2 failures.');
      expect(await page.locator('tr.cause .place').allTextContents()).toEqual([expect.stringContaining('p.price')]);
      await press(page, 'Undo');
      await said(page, 'Undone');
      expect(filesOf(app)).toEqual(start);

      await answer();
      await said(page, 'That ends 2 failures.');
      await eventually(() => page.locator('tr.cause').count()).toBe(1);
      await press(cause(page, 'p.price'), 'Accept');
      await page.getByText('Nothing to review: 3 passed.').waitFor();
      expect(statuses(await check(app, pages('2024-05-13', 12), { rules: masksOf(app) }))).toEqual(['passed']);
      expect((await check(app, pages('2024-05-13', 13), { rules: masksOf(app) }))[0].status).toBe('failed');
    },
  );

  test('what no narrow mask hides is left as it is', async () => {
    const app = await failing({ home: '<h1>Hi</h1>' }, { home: '<h1>Hi</h1><p>New</p>' });
    const start = filesOf(app);
    const page = await open(await serve(app));
    await page.keyboard.press('m');
    await said(page, 'No narrow mask hides this');
    expect([filesOf(app), await page.getByText('Undo', { exact: true }).isVisible()]).toEqual([start, false]);
  });

  test('the terminal takes the same answer, beside an accepted cause', async () => {
    const app = await failing(pages('2024-03-11', 10), pages('2024-04-12', 12));
    const command = `stty cols 120 rows 40; "${process.execPath}" "${CLI}" review`;
    const args = process.platform === 'darwin' ? ['-q', 'tty.log', 'sh', '-c', command] : ['-qec', command, 'tty.log'];
    const { child, until, done } = app.start('script', args, { input: null });
    onTestFinished(() => child.kill());
    const last = '\u001b[A\r';
    for (const [index, keys] of ['\r', last, last, last].entries()) {
      await until(new RegExp(`\\[${index + 1}/4`));
      await until(/This is noise/);
      child.stdin.write(keys);
    }
    const { code, output } = await done;
    expect([code, output]).toEqual([
      0,
      expect.stringContaining('Wrote 1 mask to render-loop.config.json. That ends 3 failures.'),
    ]);
    expect(statuses(await check(app, pages('2024-05-13', 12), { rules: masksOf(app) }))).toEqual(['passed']);
  });
});

test('a rejection and the acceptance of a new page are undone exactly', async () => {
  const app = await failing({ home: '<p>1</p>' }, {});
  await check(app, { home: '<p>2</p>', fresh: '<p>New</p>' }, { update: 'none' });
  const start = filesOf(app);
  const page = await open(await serve(app));
  await press(goldenRow(page, 'home'), 'Reject');
  await said(page, 'Rejected home.');
  expect(await goldenRow(page, 'home').locator('.status').textContent()).toBe('rejected');
  await press(cause(page, 'golden missing'), 'Accept');
  await said(page, 'Accepted');
  expect([app.list('golden'), app.list('.render-loop/pending')]).toEqual([['fresh.html', 'home.html'], []]);
  for (const undone of ['Undone: Accepted', 'Undone: Rejected']) {
    await press(page, 'Undo');
    await said(page, undone);
  }
  expect(filesOf(app)).toEqual(start);
});

test('an answer takes nothing of a later run, and undo overwrites no later edit', async () => {
  const app = await failing({ home: '<p>1</p>' }, { home: '<p>2</p>' });
  const page = await open(await serve(app));
  await check(app, { home: '<p>3</p>' });
  await page.keyboard.press('a');
  await said(page, 'has changed since this page showed it');
  expect(app.read('golden/home.html')).toContain('<p>1</p>');
  await press(cause(page, '"3"'), 'Accept');
  await said(page, 'Accepted');

  app.write({ 'golden/home.html': app.read('golden/home.html').replace('3', '4') });
  const edited = filesOf(app);
  await press(page, 'Undo');
  await said(page, 'golden/home.html has changed since');
  expect(filesOf(app)).toEqual(edited);
});

test('a folder from CI is reviewed with --pending', async () => {
  const app = await failing({ home: '<p>1</p>' }, { home: '<p>2</p>' });
  await app.run('mv', ['.render-loop', 'download']);
  expect((await app.cli(['review', '--web'])).stdout).toContain('Nothing is pending');
  const page = await open(await serve(app, '--pending', 'download'));
  expect(await page.frameLocator('iframe[title=Before]').locator('p').textContent()).toBe('1');
  await page.keyboard.press('a');
  await page.getByText('Nothing to review').waitFor();
  expect(app.read('golden/home.html')).toContain('<p>2</p>');
});

test('the server answers only its own page, with the token', async () => {
  const app = await failing({ home: '<p>1</p>' }, { home: '<p>2</p>' });
  const { origin, port, searchParams } = new URL(await serve(app));
  const own = { origin, 'x-render-loop-token': searchParams.get('token') };
  const ask = (path, given, body) =>
    new Promise((resolve, reject) => {
      const headers = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
      const options = { method: body === undefined ? 'GET' : 'POST', headers };
      const answer = async (response) =>
        resolve({ status: response.statusCode, text: (await response.toArray()).join('') });
      request(origin + path, options, answer)
        .on('error', reject)
        .end(body);
    });
  const { version } = JSON.parse((await ask('/state', own)).text);
  const accept = JSON.stringify({ version, answer: 'accept', entry: 0 });
  const start = filesOf(app);

  for (const path of ['/', '/?token=x', '/state', `/detail?version=${version}&entry=0`]) {
    expect((await ask(path, {})).status, path).toBe(403);
  }
  for (const wrong of [
    { 'x-render-loop-token': undefined },
    { 'x-render-loop-token': 'x' },
    { origin: undefined },
    { origin: 'null' },
    { origin: 'http://127.0.0.1:1' },
    { host: `other.test:${port}`, origin: `http://other.test:${port}` },
  ]) {
    expect((await ask('/answer', { ...own, ...wrong }, accept)).status, JSON.stringify(wrong)).toBe(403);
  }
  for (const body of ['', '{', '{"answer":"accept"}', ' '.repeat(20_000)]) {
    expect((await ask('/answer', own, body)).status).toBe(400);
  }
  expect(filesOf(app)).toEqual(start);
  expect(JSON.parse((await ask('/answer', own, accept)).text).report.totals).toBe('1 passed');

  await check(app, { home: '<p>3</p>' });
  expect(await app.cli(['review', '--web', '--port', port])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('it is in use'),
  });
});
