import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Folder } from '../support/folder.ts';
import { PASSWORD, loginApp } from '../support/login-app.ts';
import { serve } from '../support/server.ts';

const env = { APP_PASSWORD: PASSWORD };
const record = (folder, options = { env }) =>
  folder.cli(['-a', 'golden-record', '--suite=shop', '--interval=0'], options);
const verify = (folder, ...flags) => folder.cli(['-a', 'golden-verify', '--suite=shop', ...flags], { env });

test('a suite logs in, records, verifies in a new login, and catches a template edit', async () => {
  const app = await loginApp();
  const folder = new Folder({ 'golden/shop.json': { ...app.manifest, owner: 'Ada' } });
  expect(await verify(folder)).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(
      /^\? home — golden missing \(run golden-record\)\n[^]*\nGolden regression: 0 changed case\(s\), 3 missing golden\(s\)\.\n$/,
    ),
  });

  expect((await record(folder)).output).toBe(`Mask added to orders: #visits::text("{number}")
      hides "3", "4", "5"
Golden recorded: 3 case(s), noise mask = 1 selector(s). Review and commit golden/shop.
`);
  expect(JSON.parse(folder.read('golden/shop.json'))).toMatchObject({
    owner: 'Ada',
    cases: [{ id: 'home' }, { id: 'stock' }, { mask: ['#visits::text("{number}")'] }],
  });
  expect(await verify(folder)).toMatchObject({
    code: 0,
    output: 'OK home\nOK stock\nOK orders\nGolden OK: no render regression.\n',
  });
  expect(app.state.logins).toBe(6);

  const contents = () => folder.list('.').map((file) => folder.read(file));
  const recorded = contents();
  await record(folder);
  expect(contents()).toEqual(recorded);
  expect(recorded.join()).not.toMatch(/wörd|session-/);

  app.state.price = '$0.00';
  const changed = await verify(folder);
  expect(changed.code).toBe(1);
  expect(changed.stdout).toMatch(/^OK home\nCHANGED stock — \{"lines_added":1,.*\n@@ [^]*\n\+.*\$0\.00/);
  expect(changed.stdout).toMatch(/\nGolden regression: 1 changed case\(s\), 0 missing golden\(s\)\.\n$/);

  app.state.broken = '/home';
  const broken = await verify(folder, '-f', 'json');
  expect(broken).toMatchObject({ code: 2, stderr: expect.stringMatching(/^ERROR home — .* HTTP status 500\./) });
  expect(JSON.parse(broken.stdout)).toMatchObject({
    status: 'regression',
    changed: 2,
    errors: 1,
    // The trail of visited pages now lacks the broken one.
    cases: [{ status: 'error', summary: null, diff: null }, { status: 'changed' }, { status: 'changed' }],
  });
});

test('a failed login records nothing, and a failed case does not stop the others', async () => {
  const app = await loginApp();
  const folder = new Folder({ 'golden/shop.json': app.manifest });
  expect(await record(folder, { env: { APP_PASSWORD: 'guess' } })).toMatchObject({
    code: 2,
    output: `Login failed at ${app.url}/login: the login form came back. Check the values of user, pass.\n`,
  });
  expect((await record(folder, {})).stderr).toMatch('golden/shop.json uses ${APP_PASSWORD}, and that environment');
  expect(folder.list('golden')).toEqual(['shop.json']);

  app.state.broken = '/stock';
  expect(await record(folder)).toMatchObject({ code: 2, stdout: expect.stringContaining('1 case(s) failed') });
  expect(folder.list('golden/shop')).toEqual(['home.html', 'orders.html']);
});

test('the JSON counters cover a huge difference', async () => {
  let word = 'old';
  const row = (_, index) => `<p id="r${index}">${index % 10 ? 'same' : word} ${index}</p>`;
  const { url } = await serve(() => Array.from({ length: 4000 }, row).join(''));
  const folder = new Folder({ 'golden/shop.json': { cases: [{ id: 'rows', url }] } });
  await record(folder);
  word = 'new';
  const [{ summary, diff }] = JSON.parse((await verify(folder, '-f', 'json')).stdout).cases;
  expect(summary).toMatchObject({ lines_added: 400, lines_removed: 400, hunks: 400, truncated: true });
  expect(summary.changes.length + summary.changes_omitted).toBe(400);
  expect(diff.match(/^@@/gm)).toHaveLength(40);
});

test('the manifest and goldens of the PHP tool verify as they are, and one record converts them', async () => {
  const names = ['bakery', 'ledger', 'widget'];
  const sample = (file) => readFileSync(`fixtures/php/${file}.html`);
  let price = '3,20';
  const { url } = await serve((request) => sample(`${request.url}.page`).toString().replace('3,20', price));
  const cases = names.map((id) => ({ id, url: `${url}/${id}` }));
  const folder = new Folder({
    'approved/shop.json': { name: 'store', cases, mask: ['.phpdebugbar', 'input[name=csrf_token]'] },
    ...Object.fromEntries(names.map((name) => [`approved/store/${name}.html`, sample(`${name}.golden`)])),
  });
  const check = async () => (await verify(folder, '--golden-dir=approved')).stdout;
  expect(await check()).toMatch(/^OK bakery\nOK ledger\nCHANGED widget [^]*one re-record converts it/);
  price = '0,00';
  expect((await check()).match(/^CHANGED .*"before":"3,20/gm)).toHaveLength(3);

  price = '3,20';
  await folder.cli(['golden-record', 'approved/shop.json', '--interval=0']);
  for (const name of names) expect(folder.read(`approved/store/${name}.html`)).toMatch(/^<!-- render-loop golden v2/);
  expect(await check()).toMatch(/Golden OK: no render regression\.\n$/);
});

test('the masks of many cases go into a manifest whose comments and layout stay', async () => {
  let views = 0;
  const { url } = await serve((request) => `<h1>Shop</h1><p class="${request.url.slice(1)}">${views++} views</p>`);
  const manifest = ([first, second, third]) => `{
  "baseUrl": "${url}",
  "cases": [
    { "id": "oak", "url": "/oak"${first} }, // the best seller
    { "id": "elm", "url": "/elm", "mask": [".chat"${second}] },
    { "id": "ash", "url": "/ash", "mask": ${third} }
  ]
}
`;
  const mask = (name) => JSON.stringify(`p.${name}::text("{number} views")`);
  const folder = new Folder({ 'golden/shop.json': manifest(['', '', 'null']) });
  expect((await record(folder)).code).toBe(0);
  expect(folder.read('golden/shop.json')).toBe(
    manifest([`, "mask": [${mask('oak')}]`, `, ${mask('elm')}`, `[${mask('ash')}]`]),
  );
  expect((await verify(folder)).code).toBe(0);
});
