import { expect, test } from 'vitest';
import { Folder } from '../support/folder.ts';
import { check, commitAll, image } from '../support/review-project.ts';

const list = (word, last = 'end') =>
  `<ul>${Array.from({ length: 20 }, (_, index) => `<li>${word} ${index}`).join('')}<li>${last}</ul>`;
const manifest = (mask) => ({
  cases: [
    { id: 'a', url: '/a', mask: ['.ad'] },
    { id: 'b', url: '/b', mask },
  ],
});

test('tells changed, added, removed and renamed goldens, images and masks, from a subfolder', async () => {
  const repository = new Folder({
    'web app/render-loop.config.json': { mask: ['.chat'] },
    'web app/golden/shop.json': manifest([]),
    'web app/src/a.js': '',
  });
  const app = { path: `${repository.path}/web app` };
  const rules = { mask: ['.chat'] };
  const clock = '<p>Hi</p><p class="clock">12:00</p>';
  const pages = { same: '<p>Same</p>', größe: '<p>1</p>', gone: '<p>Gone</p>', old: list('a'), near: list('b'), clock };
  await check(app, { ...pages, shot: image('base.png') }, { rules });
  await commitAll(repository);
  const report = (...args) => repository.cli(['report', '--base', 'HEAD', ...args], { cwd: 'web app/src' });
  expect(await report('--exit-code')).toMatchObject({ code: 0, stdout: 'render-loop: no golden changed since HEAD\n' });

  repository.write({ 'web app/golden/shop.json': manifest(['.ad']) });
  expect((await report('--exit-code')).code, 'a new mask alone').toBe(1);
  for (const name of ['gone', 'old', 'near', 'clock']) repository.remove(`web app/golden/${name}.html`);
  const changed = {
    größe: '<p>2</p>',
    fresh: '<h1>New</h1>',
    moved: list('a'),
    nearby: list('b', 'END'),
    shot: image('digit.png'),
  };
  await check(app, changed, { rules, update: 'all' });
  await check(app, { clock }, { rules: { mask: ['.chat', '.clock'] } });
  repository.remove('web app/.render-loop');

  const json = JSON.parse((await report('-f', 'json')).stdout);
  expect(json).toMatchObject({
    base: 'HEAD',
    totals: { changed: 4, added: 1, removed: 1, renamed: 2 },
    removed: ['gone'],
    renamed: [
      { from: 'old', to: 'moved' },
      { from: 'near', to: 'nearby' },
    ],
    masksAdded: [
      { mask: '.clock', in: ['clock'] },
      { mask: '.ad', in: ['golden/shop.json'] },
    ],
  });
  expect(json.groups.map(({ summary }) => summary)).toEqual([
    'p.clock  removed "12:00"',
    'p  "1" → "2"',
    'li:nth-of-type(21)  "end" → "END"',
    expect.stringMatching(/^screenshot {2}\d+×\d+ at \d+,\d+, local RMSE 0\.\d+$/),
  ]);
  await report('--out', 'out/report.html');
  expect(repository.read('web app/src/out/report.html').match(/data:image\/png/g)).toHaveLength(3);
  expect((await report('-f', 'markdown')).stdout).toContain('**Masks added**\n\n- `.clock in clock`');
});

test('leaves out what the base gained since the branch left it, and never reports from the wrong place', async () => {
  const app = new Folder({ 'src/a.js': '' });
  await check(app, { ours: '<p>1</p>', theirs: '<p>1</p>' });
  const failure = async (base, cwd) => {
    const { code, stderr } = await app.cli(['report', '--base', base], { cwd });
    return code === 2 && stderr;
  };
  expect(await failure('HEAD')).toContain('is not in a git repository');
  await commitAll(app);
  await check(app, { theirs: '<p>2</p>' }, { update: 'all' });
  await commitAll(app);
  await app.run('sh', ['-c', 'git branch trunk && git checkout -qb feature HEAD~1']);
  await check(app, { ours: '<p>3</p>' }, { update: 'all' });
  await commitAll(app);
  expect((await app.cli(['report', '--base', 'trunk'])).stdout).toMatch(
    /^render-loop: 1 changed since trunk\n\n {2}p {2}"1" → "3" +ours /,
  );
  expect(await failure('nope')).toContain('git knows no revision "nope"');
  expect(await failure('trunk', 'src')).toContain('git sees no goldens in');
});
