// Pins the demo shop in golden/, through the built package, as a user's project would.
import { JSDOM } from 'jsdom';
import request from 'supertest';
import { afterAll, expect, test } from 'vitest';
import { freezePage } from '../../dist/esm/index.js';
import { goldenSuite } from '../../dist/esm/vitest.js';
import { startShop } from '../../fixtures/shop/server.mjs';
import { serve } from '../support/server.ts';

const shop = await startShop();
process.env.SHOP_URL = shop.url;
afterAll(() => shop.close());

goldenSuite('golden/shop.json');

test("a matcher shares the suite's golden and its masks", async () => {
  const response = await fetch(`${shop.url}/cart`);
  await expect(response).toMatchGolden('shop/cart');
  expect(await response.text()).toContain('Your cart');
  await expect(await request(shop.url).get('/')).toMatchGolden('shop/catalog');
});

test('a new price stays within the prices and the total', async () => {
  const cart = (await (await fetch(`${shop.url}/cart`)).text()).replace('$1295', '$995').replace('$1385', '$1085');
  expect(cart).toChangeOnlyWithin('.price', { golden: 'shop/cart', allow: ['.total', '.discount'], mustChange: true });
  expect(() => expect(cart).toChangeOnlyWithin('.price', { golden: 'shop/cart' })).toThrow(
    'p.total (Your cart): "Total: $1385" → "Total: $1085"',
  );
});

test('a live page must be frozen to serve as its own past', async () => {
  const { body } = new JSDOM('<h1>Chair</h1><p class="price">5</p>').window.document;
  const before = await freezePage(body);
  body.querySelector('h1').textContent = 'Desk';
  expect(() => expect(body).toChangeOnlyWithin('.price', { before: body })).toThrow('cannot differ from itself');
  expect(() => expect(body).toChangeOnlyWithin('.price', { before })).toThrow('h1: "Chair" → "Desk"');
});

test('a response must have a good status, an unread body and a charset that survived', async () => {
  const site = await serve(({ url }, response) => {
    if (url === '/old') response.writeHead(301, { location: '/new' }).end();
    else
      response
        .writeHead(200, { 'content-type': 'text/html; charset=windows-1252' })
        .end(Buffer.from('<p>caf\xe9</p>', 'latin1'));
  });
  const refusal = (page) => expect(expect(page).toChangeOnlyWithin('p', { before: '<p>a</p>' })).rejects;
  await refusal(await fetch(`${site.url}/old`, { redirect: 'manual' })).toThrow('HTTP status 301, a redirect to /new');
  await refusal(await request(site.url).get('/old')).toThrow('HTTP status 301, a redirect to /new');
  await refusal(await request(site.url).get('/')).toThrow(".responseType('blob')");
  const read = await fetch(site.url);
  await read.text();
  await refusal(read).toThrow('has been read already');
  await expect(await request(site.url).get('/').responseType('blob')).toChangeOnlyWithin('hr, p', {
    before: '<p>café</p>',
  });
});
