import { expect, test } from 'vitest';
import { Folder } from '../support/folder.ts';
import { commitAll } from '../support/review-project.ts';
import { serve } from '../support/server.ts';

const GOLDEN = '<!-- render-loop golden v2 -->\n<p>Hi</p>\n';
const obsolete = async (folder) => JSON.parse((await folder.cli(['prune', '-f', 'json'])).stdout).obsolete;

async function recordedShop() {
  const state = { footer: 'Acme' };
  const { url, requests } = await serve((request) => `<h1>${request.url}</h1><footer>${state.footer}</footer>`);
  const manifestOf = (...ids) => ({ baseUrl: url, cases: ids.map((id) => ({ id, url: `/${id}` })) });
  const folder = new Folder({ 'package.json': {}, 'golden/shop.json': manifestOf('home', 'cart', 'help') });
  await folder.cli(['golden-record', 'shop', '--interval=0']);
  return { folder, state, requests, manifestOf };
}

test('ids choose the cases to record and verify, and the others stay as they are', async () => {
  const { folder, state, requests } = await recordedShop();
  state.footer = 'Acme Ltd';
  expect((await folder.cli(['golden-verify', 'shop'])).code).toBe(1);

  requests.length = 0;
  expect((await folder.cli(['golden-record', 'shop', 'cart', '--interval=0'])).stdout).toContain('recorded: 1 case(s)');
  expect(new Set(requests.map(({ url }) => url))).toEqual(new Set(['/cart']));
  expect(folder.read('golden/shop/home.html')).not.toContain('Ltd');
  expect(await folder.cli(['golden-verify', '--suite', 'shop', 'cart'])).toMatchObject({
    code: 0,
    output: 'OK cart\nGolden OK: no render regression.\n',
  });
  const { goldens } = JSON.parse((await folder.cli(['report', '-f', 'json'])).stdout);
  expect(goldens.filter(({ status }) => status === 'failed').map(({ name }) => name)).toEqual([
    'shop/help',
    'shop/home',
  ]);

  expect(await folder.cli(['golden-record', 'shop', 'hom'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('golden/shop.json has no case "hom". Did you mean "home"?\n'),
  });
});

test('prune takes the golden of a case that left its manifest, and no other file in that folder', async () => {
  const { folder, manifestOf } = await recordedShop();
  folder.write({
    'golden/shop.json': manifestOf('home'),
    'golden/shop/by-hand.html': GOLDEN,
    'help.test.js': "expect(page).toMatchGolden({ golden: 'shop/help' });",
  });
  expect(await obsolete(folder)).toEqual(['golden/shop/cart.html']);

  folder.write({ 'golden/more.json': { name: 'shop', ...manifestOf('Cart') } });
  expect(await obsolete(folder)).toEqual([]);
  folder.write({ 'golden/more.json': '{ "name": "shop", "cases": [' });
  expect(await obsolete(folder)).toEqual([]);
  folder.remove('golden/more.json');

  await folder.cli(['prune', '--yes']);
  expect(folder.list('golden/shop')).toEqual(['by-hand.html', 'help.html', 'home.html']);
});

test('in a new checkout, git proves which goldens the suite had', async () => {
  const { folder, manifestOf } = await recordedShop();
  folder.remove('.render-loop');
  folder.write({ 'golden/shop/by-hand.html': GOLDEN });
  await commitAll(folder);
  folder.write({ 'golden/shop.json': manifestOf('home'), 'golden/shop/help.html': GOLDEN });
  expect(await obsolete(folder)).toEqual(['golden/shop/cart.html']);
});
