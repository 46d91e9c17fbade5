import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI, Folder } from '../support/folder.ts';
import { check, image, site } from '../support/review-project.ts';

/** Four pages with a new header, one of them with a new price too. */
async function failing() {
  const app = new Folder();
  await check(app, site(false, 4));
  await check(app, site(true, 4));
  return app;
}
const pendingOf = (app) => app.list('.render-loop/pending').filter((file) => !file.endsWith('.outcome'));

test('accepts by name and by path, rejects, and a pass clears what waits', async () => {
  const app = await failing();
  expect((await app.cli(['accept', 'orders/1', 'golden/orders/2.html'])).stdout).toBe(
    'Accepted 2 goldens: orders/1, orders/2\n',
  );
  expect(app.read('golden/orders/1.html')).toContain('Shop administration');
  expect((await app.cli(['reject', 'orders/3'])).stdout).toBe(
    'Rejected 1 pending golden. The goldens are as they were.\n',
  );
  expect(app.read('golden/orders/3.html')).toContain('Django administration');
  expect(await app.cli(['report', '--exit-code']), 'a rejected change still fails').toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^render-loop: 2 failed, 2 passed\n/),
  });
  expect(pendingOf(app)).toEqual(['golden/shop/catalog.html']);
  await check(app, site(false, 1));
  expect(app.list('.render-loop/pending')).toEqual([]);
  expect((await app.cli(['accept', '--all'])).stdout).toContain('use --pending DIR');
});

test('a golden with two changes needs both of its groups', async () => {
  const app = await failing();
  const [price, header] = JSON.parse((await app.cli(['report', '-f', 'json'])).stdout).groups.map(({ id }) => id);
  expect(await app.cli(['accept', '--group', price])).toMatchObject({
    code: 1,
    stdout:
      'Nothing was accepted.\nStill pending, with other changes too: shop/catalog\nAdd --partial to accept the group there too.\n',
  });
  expect((await app.cli(['accept', '--group', price, '--group', header])).stdout).toMatch(/^Accepted 4 goldens/);
  expect(await app.cli(['report', '--exit-code'])).toMatchObject({ code: 0, stdout: 'render-loop: 4 passed\n' });
});

test('refuses a golden that changed since, and a received file that is not what the check saw', async () => {
  const app = await failing();
  app.write({ 'golden/orders/1.html': 'edited', '.render-loop/pending/golden/orders/2.html': '<p>cut sh' });
  app.remove('.render-loop/pending/golden/orders/3.html');
  const unseen = 'the received file is missing, or is not what the check saw. Run it again.';
  expect(await app.cli(['accept', '--all'])).toMatchObject({
    code: 1,
    stdout: 'Accepted 1 golden: shop/catalog\n',
    stderr: `Refused orders/1: the golden has changed since the check ran. Run it again.\nRefused orders/2: ${unseen}\nRefused orders/3: ${unseen}\n`,
  });
  expect(app.read('golden/orders/1.html')).toBe('edited');
});

test('accepts a download from CI, new goldens and images too, but only into the golden folder', async () => {
  const [ci, app] = [new Folder(), new Folder()];
  for (const folder of [ci, app]) await check(folder, { page: '<p>1</p>', shot: image('base.png') });
  await check(
    ci,
    { page: '<p>2</p>', shot: image('digit-q92.webp'), fresh: '<p>3</p>', stray: '<p>4</p>' },
    { update: 'none' },
  );
  cpSync(join(ci.path, '.render-loop'), join(app.path, 'download'), { recursive: true });
  const note = 'download/pending/golden/stray.html.outcome';
  app.write({
    [note]: app.read(note).replaceAll('"golden/stray.html"', '"public/index.html"'),
    'golden/page.html': app.read('golden/page.html').replaceAll('\n', '\r\n'),
  });
  expect(await app.cli(['accept', '--all', '--pending', 'download'])).toMatchObject({
    code: 1,
    stdout: 'Accepted 3 goldens: fresh, page, shot\n',
    stderr: expect.stringContaining('Refused stray: public/index.html is not in the golden folder.'),
  });
  expect(app.list('golden')).toEqual(['fresh.html', 'page.html', 'shot.webp']);
  expect(app.has('public')).toBe(false);
});

test('bad requests say what to do, and change nothing', async () => {
  const app = await failing();
  const cases = [
    [['accept'], 'Say which goldens'],
    [['accept', 'shop/catalg'], 'Did you mean "shop/catalog"?'],
    [['accept', '--all', 'shop/catalog'], '--all takes every pending golden'],
    [['reject', '--group', 'abc'], 'No pending change has the group "abc"'],
    [['accept', '--all', 'golden'], 'golden holds no run'],
    [['report', '--merge', 'nowhere'], 'There is no folder nowhere'],
    [['review'], 'review needs a terminal'],
  ];
  for (const [args, message] of cases)
    expect(await app.cli(args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect(pendingOf(app)).toHaveLength(4);
});

test('review walks the groups in a terminal', async () => {
  const app = await failing();
  await check(app, { other: '<p>1</p>' });
  await check(app, { other: '<p>2</p>' });
  const review = () => {
    const command = `stty cols 120 rows 40; "${process.execPath}" "${CLI}" review`;
    const args =
      process.platform === 'darwin' ? ['-q', '/dev/null', 'sh', '-c', command] : ['-qec', command, '/dev/null'];
    const { child, until, done } = app.start('script', args, { input: null });
    const answer = async (question, keys) => {
      await until(question);
      await until(/Quit/);
      child.stdin.write(keys);
    };
    return { answer, done };
  };
  const pick = (index) => `${'\u001b[B'.repeat(index)}\r`;

  const cancelled = review();
  await cancelled.answer(/\[1\/3\]/, pick(0));
  await cancelled.answer(/\[2\/3\]/, '\u0003');
  expect((await cancelled.done).output).toContain('Cancelled. Nothing was changed.');
  expect(pendingOf(app)).toHaveLength(5);

  const left = review();
  await left.answer(/\[1\/3\]/, pick(4));
  const { output: quit } = await left.done;
  expect([quit.includes('Nothing was accepted.'), quit.includes('Nothing is pending')]).toEqual([true, false]);

  const { answer, done } = review();
  await answer(/\[1\/3\] p {2}"1" → "2"/, pick(1));
  await answer(/\[2\/3\] td\.price/, pick(3));
  await answer(/\+.*995\.00.*[^]*Received: /, pick(2));
  await answer(/\[3\/3\] #site-name/, pick(0));
  const { code, output } = await done;
  expect(code).toBe(0);
  expect(output).toMatch(/Accepted 3 goldens.*\s+Accepted in part, .*: shop\/catalog\s+Rejected 1 golden/);
  expect(pendingOf(app)).toEqual(['golden/shop/catalog.html', 'golden/shop/catalog.html.base']);
});
