// From green here to green on a new install, through the command line.
import { randomBytes } from 'node:crypto';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FakeRunner } from '../support/fake-runner.ts';
import { Folder } from '../support/folder.ts';
import { serve } from '../support/server.ts';

const CONFIG = 'render-loop.config.json';
const TEXT = '<p>Free delivery on every order, to any address in the country.</p>';
const record = (app) => app.cli(['golden-record', 'shop', '--interval=0']);
const verify = (app) => app.cli(['golden-verify', 'shop']);
const manifestOf = (app) => JSON.parse(app.read('golden/shop.json'));
const failures = async (app, ...flags) =>
  JSON.parse((await app.cli(['calibrate', '--failures', '-f', 'json', ...flags])).stdout);

async function shop(ids, page, more = {}) {
  const { url, requests } = await serve((request, response) => page(request.url.slice(1), request, response));
  const app = new Folder({ 'golden/shop.json': { baseUrl: url, cases: ids.map((id) => ({ id, url: id })), ...more } });
  return Object.assign(app, { requests });
}

test('recording gives the suite what several cases need, unless it would hide a value on another', async () => {
  let tips = 0;
  const today = new Date().toISOString().slice(0, 10);
  const app = await shop(
    ['a', 'b', 'old'],
    (id) =>
      `${TEXT}<form name="${id}-${randomBytes(4).toString('hex')}"></form><p class="day">${id === 'old' ? '2020-01-02' : today}</p>` +
      (id === 'a' ? `<p id="tip">${['Tea', 'Oak', 'Wax'][tips++ % 3]}</p>` : ''),
  );
  const { stdout } = await record(app);
  expect(manifestOf(app)).toMatchObject({
    mask: ['form::attr(name, "-{hex}")'],
    cases: [{ mask: ['p.day::time', '#tip::text'] }, { mask: ['p.day::time'] }, { id: 'old' }],
  });
  expect(stdout).toMatch(
    /^Mask added to the suite: form::attr[^]*\n\nThese hide a whole text[^\n]*\nMask added to a: #tip::text\n +hides "Oak", /,
  );
  expect(await verify(app)).toMatchObject({ code: 0 });
  expect(JSON.parse((await app.cli(['golden-record', 'shop', '--interval=0', '-f', 'json'])).stdout)).toMatchObject({
    masks: [],
    cases: [{ status: 'unchanged' }, { status: 'unchanged' }, { status: 'unchanged' }],
  });
});

test('what depends on the pages visited is compared, and passes on a new install', async () => {
  const site = { sessions: [], seen: new Set(), links: true };
  const page = (id, request, response) => {
    if (id === 'login' && request.method === 'GET') return '<form method="post"><input name="user"></form>';
    if (id === 'login') return void response.setHeader('set-cookie', `sid=${site.sessions.push({}) - 1}`).end('Hello');
    const session = site.sessions[/\d+/.exec(request.headers.cookie)[0]];
    const html = `${TEXT}${site.links && session.last ? `<a rel="prev" href="${session.last}">Back</a>` : ''}<ul>${[...site.seen].map((name) => `<li>${String(name)}`).join('')}</ul>`;
    session.last = id;
    site.seen.add(id);
    return html;
  };
  const app = await shop(['a', 'b', 'c', 'd', 'e'], page, { login: { url: 'login', fields: { user: 'ada' } } });
  expect((await record(app)).stdout).toContain('noise mask = 0 selector(s)');
  app.requests.length = 0;
  expect([(await verify(app)).code, app.requests.length]).toEqual([0, 7]);
  site.seen.clear();
  expect(await verify(app)).toMatchObject({ code: 0 });
  site.links = false;
  expect((await verify(app)).stdout).toContain('Golden regression: 4 changed case(s)');
});

test('calibrate --failures takes times and random values, a number only by its group, and never a word', async () => {
  let install = { salt: '9f86d081884c7d65', seeded: 'May 4, 2021', visits: 17, stock: 'In stock', picture: '5e8f1a2b' };
  const app = await shop(['a', 'b', 'c', 'd', 'e'], (id) => {
    const own = {
      b: `<p class="since">Since ${install.seeded}. Sale ends 2020-04-30.</p>`,
      c: `<p class="visits">${install.visits} visits</p>`,
      d: `<p class="stock">${install.stock}</p>`,
      e: `<img src="/logo-${install.picture}.png">`,
    };
    return `${TEXT}<a class="feed" href="/feed?u=${install.salt}">Feed</a>${own[id] ?? ''}`;
  });
  await record(app);
  install = { salt: '60303ae22b998861', seeded: 'June 9, 2021', visits: 3, stock: 'Sold out', picture: '77c0d9e4' };
  expect((await verify(app)).stdout).toContain('To mask them: npx render-loop calibrate --failures\n');

  // As if the checks had run in CI.
  cpSync(join(app.path, '.render-loop'), join(app.path, 'download'), { recursive: true });
  app.remove('.render-loop');
  const before = app.read('golden/shop.json');
  const { stdout } = await app.cli(['calibrate', '--failures', '--pending', 'download']);
  expect(stdout.replace(/\[[\da-f]{8}\]/g, '[ID]').split('\n')).toEqual([
    '  a.feed::attr(href, "u={hex}")',
    '      hides "9f86d081884c7d65", "60303ae22b998861"',
    '  b: p.since::text("Since {time}")',
    '      hides "May 4, 2021", "June 9, 2021"',
    '2 masks would end 2 of 5 failures. Run again with --apply to write them to golden/shop.json.',
    '',
    'These may be real changes, such as a price. If one is noise, run again with --group ID:',
    '  p.visits  "17 visits" → "3 visits"  [ID]',
    '  img  src "/logo-5e8f1a2b.png" → "/logo-77c0d9e4.png"  [ID]',
    '',
    'Still failing: shop/c, shop/d, shop/e. See: npx render-loop report',
    '',
  ]);
  expect(app.read('golden/shop.json')).toBe(before);

  const { doubtful } = await failures(app, '--pending', 'download', '--apply');
  expect((await failures(app, '--pending', 'download', '--apply', '--group', doubtful[0].id)).applied).toEqual([
    'p.visits::text("{number} visits")',
  ]);
  expect((await failures(app, '--pending', 'download')).masks).toEqual([]);
  install = { ...install, salt: '0123456789abcdef', seeded: 'July 1, 2022', visits: 1000 };
  const { cases } = JSON.parse((await app.cli(['golden-verify', 'shop', '-f', 'json'])).stdout);
  expect(cases.map(({ status }) => status)).toEqual(['ok', 'ok', 'ok', 'changed', 'changed']);
  const { groups } = JSON.parse((await app.cli(['report', '-f', 'json'])).stdout);
  expect((await failures(app, '--group', groups.find(({ summary }) => summary.includes('Sold out')).id)).masks).toEqual(
    [],
  );
});

test("a matcher's noise goes into the config, with a selector that hides nothing in another golden", async () => {
  const app = new Folder({ [CONFIG]: '{ /* ours */ }' });
  const pages = (day) => ({
    order: `<main id="order"><p class="day">${day}</p></main>`,
    history: '<main id="history"><p class="day">2020-01-02</p></main>',
    fresh: `<i>${day}</i>`,
    fixed: '<i>2020-01-02</i>',
  });
  const run = async (day) => {
    const runner = new FakeRunner(app);
    const results = {};
    for (const [name, page] of Object.entries(pages(day)))
      results[name] = await runner.test(name, (check) => check(page).toMatchGolden(name));
    return results;
  };
  await run('2021-05-04');
  expect((await run('2021-06-09')).order).toContain('\nNoise: npx render-loop calibrate --failures\n');
  expect(await failures(app, '--apply')).toMatchObject({
    masks: [{ mask: '#order > p.day::time', file: CONFIG, case: null }],
    forOneCheck: [{ name: 'fresh', mask: 'i::time' }],
    remaining: ['fresh'],
  });
  expect(app.read(CONFIG)).toContain('/* ours */');
  expect(await run('2022-07-01')).toMatchObject({
    order: 'passed',
    history: 'passed',
    fresh: expect.stringContaining('differs'),
  });
});

test.each([
  [['--failures'], 0, 'No page that differs from its golden is pending.'],
  [['--failures', '--group', 'nope'], 2, 'No pending change has the group "nope".'],
  [['--failures', 'download'], 2, 'Name a downloaded folder with --pending DIR.'],
  [['http://localhost/', '--group', 'a'], 2, 'Add --failures.'],
])('calibrate %j says what is wrong', async (flags, code, message) => {
  expect(await new Folder().cli(['calibrate', ...flags])).toMatchObject({
    code,
    output: expect.stringContaining(message),
  });
});

test('recording and accepting warn of a credential, without printing it', async () => {
  let key = `AKIA${'Q7'.repeat(8)}`;
  const app = await shop(['a'], () => `${TEXT}<code>${key}</code>`);
  const warning =
    /^Warning: golden\/shop\/a\.html: it holds what looks like an AWS access key on line 3\. Mask that before you commit it\.\n$/;
  expect((await record(app)).stderr).toMatch(warning);
  expect((await verify(app)).stderr).toBe('');
  key = `AKIA${'Z4'.repeat(8)}`;
  await verify(app);
  expect((await app.cli(['accept', '--all'])).stderr).toMatch(warning);
});

test('a query time that varied on one page is masked on all that show it', async () => {
  let time = 1;
  const app = await shop(
    ['slow', 'quick'],
    (id) => `${TEXT}<p class="ok">5 rows, took 0.000${id === 'slow' ? time++ : 1} seconds</p>`,
  );
  await record(app);
  expect(manifestOf(app).mask).toEqual(['p.ok::text("took {number} seconds")']);
});
