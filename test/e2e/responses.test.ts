import axios from 'axios';
import Fastify from 'fastify';
import { Window } from 'happy-dom';
import { Hono } from 'hono';
import { JSDOM } from 'jsdom';
import nodeFetch from 'node-fetch';
import { chromium, request as playwrightRequest } from 'playwright-core';
import puppeteer from 'puppeteer-core';
import supertest from 'supertest';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { launchOptions } from '../../.tools/chromium.mjs';
import { freezePage } from '../../src/index.ts';
import { FakeRunner } from '../support/fake-runner.ts';
import { Folder } from '../support/folder.ts';

const HTML = 'text/html; charset=utf-8';
const ROUTES = {
  '/cart': [200, HTML, '<h1>Café</h1>'],
  '/login': [200, HTML, '<h1>Log in</h1>'],
  '/broken': [500, HTML, '<h1>Oops</h1>'],
  '/gone': [404, HTML, '<h1>No such desk</h1>'],
  '/private': [302, HTML, ''],
  '/': [302, HTML, ''],
  '/latin': [200, 'text/html; charset=iso-8859-1', Buffer.from('<h1>Café</h1>', 'latin1')],
  '/feed': [200, 'application/xml', '<feed><Title>Desk</Title></feed>'],
  '/note': [200, 'text/plain; charset=utf-8', 'Desk  5'],
  '/json': [404, 'application/json', '{"error":"gone"}'],
};

const fastify = Fastify({ forceCloseConnections: true });
const hono = new Hono();
for (const [path, [status, type, body]] of Object.entries(ROUTES)) {
  const headers = { 'content-type': type, ...(status === 302 && { location: '/login' }) };
  fastify.get(path, (_, reply) => reply.code(status).headers(headers).send(body));
  hono.get(path, () => new Response(body, { status, headers }));
}

let site, api, browser, playwrightPage, otherBrowser, puppeteerPage;
beforeAll(async () => {
  site = await fastify.listen({ port: 0, host: '127.0.0.1' });
  api = await playwrightRequest.newContext();
  [browser, otherBrowser] = await Promise.all([chromium.launch(launchOptions()), puppeteer.launch(launchOptions())]);
  [playwrightPage, puppeteerPage] = await Promise.all([browser.newPage(), otherBrowser.newPage()]);
});
afterAll(() => Promise.all([api.dispose(), browser.close(), otherBrowser.close(), fastify.close()]));

/** The golden that a value leaves, without its first line, or the message that refuses it. */
async function recorded(value, options) {
  const folder = new Folder();
  const result = await new FakeRunner(folder).test('a', (check) => check(value).toMatchGolden('page', options));
  expect(folder.has('golden/page.html')).toBe(result === 'passed');
  return result === 'passed' ? folder.read('golden/page.html').replace(/.*\n/, '').trim() : result;
}

const viaAxios = (path, config) => axios.get(site + path, { validateStatus: null, proxy: false, ...config });
const FOLLOWING = {
  fetch: (path) => fetch(site + path),
  'node-fetch': (path) => nodeFetch(site + path),
  "happy-dom's fetch": (path) => new Window({ url: site }).fetch(site + path),
  axios: (path) => viaAxios(path, path === '/latin' ? { responseType: 'arraybuffer' } : {}),
  "Playwright's request": (path) => api.get(site + path),
  "Playwright's goto": (path) => playwrightPage.goto(site + path),
  "Puppeteer's goto": (path) => puppeteerPage.goto(site + path),
};
const STAYING = {
  'fetch, manual': (path) => fetch(site + path, { redirect: 'manual' }),
  'axios, no redirects': (path) => viaAxios(path, { maxRedirects: 0, responseType: 'arraybuffer' }),
  "Playwright's request, no redirects": (path) => api.get(site + path, { maxRedirects: 0 }),
  supertest: (path) => (path === '/latin' ? supertest(site).get(path).responseType('blob') : supertest(site).get(path)),
  "Fastify's inject": (path) => fastify.inject(path),
  Hono: (path) => hono.request(path),
  'a plain object': async (path) => {
    const { statusCode, headers, rawPayload } = await fastify.inject(path);
    return { status: statusCode, headers, body: rawPayload };
  },
};

describe.for(Object.entries({ ...FOLLOWING, ...STAYING }))('%s', ([, get]) => {
  test('gives its page in its charset, and an error page only when that is expected', async () => {
    expect(await recorded(await get('/cart'))).toBe('<h1>Café</h1>');
    expect(await recorded(await get('/latin'), { status: 200 })).toBe('<h1>Café</h1>');
    expect(await recorded(await get('/broken'))).toContain('answered with HTTP status 500.');
    expect(await recorded(await get('/cart'), { status: 404 })).toContain('The expected status is 404.');
    expect(await recorded(await get('/gone'), { status: 404 })).toBe('<h1>No such desk</h1>');
    expect(await recorded(await get('/json'), { status: 404 })).toContain('JSON');
    await expect(freezePage(await get('/broken'))).rejects.toThrow('HTTP status 500');
  });
});

test.for(Object.entries(FOLLOWING))(
  '%s is refused after it followed a redirect, whatever status is expected',
  async ([, get]) => {
    for (const status of [undefined, 200, 302])
      expect(await recorded(await get('/private'), { status })).toContain(
        `redirected to ${site}/login (login expired?)`,
      );
  },
);

test.for(Object.entries(STAYING))('%s gives a redirect only when that is expected, and XML as XML', async ([, get]) => {
  expect(await recorded(await get('/private'))).toContain('HTTP status 302, a redirect to /login');
  expect(await recorded(await get('/private'), { status: 302 })).toContain('<a href="/login">');
  expect(await recorded(await get('/feed'))).toContain('<Title>Desk</Title>');
});

test('axios over XMLHttpRequest is refused after a redirect too', async () => {
  const { window } = new JSDOM('', { url: site });
  const get = async (url) => {
    const request = new window.XMLHttpRequest();
    request.open('GET', `${site}${url}?page=2`);
    await new Promise((loaded) => (request.addEventListener('load', loaded), request.send()));
    return { status: request.status, headers: {}, data: request.responseText, config: { baseURL: site, url }, request };
  };
  expect(await recorded(await get('/cart'))).toBe('<h1>Café</h1>');
  for (const path of ['/private', '/']) expect(await recorded(await get(path))).toContain('redirected to');
});

test("got's response is checked at once, and refused after a redirect", async () => {
  const got = (statusCode, ...redirectUrls) => {
    const [, type, rawBody] = ROUTES['/latin'];
    return { statusCode, headers: { 'content-type': type }, body: String(rawBody), rawBody, redirectUrls, url: site };
  };
  expect(await recorded(got(200))).toBe('<h1>Café</h1>');
  expect(await recorded(got(500))).toContain('HTTP status 500');
  expect(await recorded(got(200, new URL(site)))).toContain('use followRedirect: false');
});

test('supertest follows a redirect where the test asks for it', async () => {
  expect(await recorded(await supertest(site).get('/private').redirects(1))).toBe('<h1>Log in</h1>');
});

test('a body that was misread, or is not there to read, is refused', async () => {
  expect(await recorded(await viaAxios('/latin'))).toContain("Add responseType: 'arraybuffer'");
  expect(await recorded(await viaAxios('/gone', { responseType: 'stream' }), { status: 404 })).toContain('a stream');
  expect(await recorded({ status: 404, headers: {}, payload: 'Gone' }, { status: 404 })).toContain('holds no text');
  const left = await playwrightPage.goto(`${site}/cart`);
  await playwrightPage.goto('about:blank');
  expect(await recorded(left)).toContain('The body of this response is gone');
});

test('a status that nothing can be held against is refused', async () => {
  await playwrightPage.goto(`${site}/cart`);
  for (const page of ['<p>a</p>', { body: '<p>a</p>' }, new JSDOM('<p>a</p>').window.document, playwrightPage]) {
    expect(await recorded(page, { status: 404 })).toContain('"status" cannot be checked');
    await expect(freezePage(page, { status: 200 })).rejects.toMatchObject({ code: 'USAGE' });
  }
  const after = await fetch(`${site}/gone`);
  const scoped = (check) => check(after).toChangeOnlyWithin('h1', { before: '<h1>a</h1>', status: 404 });
  expect(await new FakeRunner(new Folder()).test('a', scoped)).toBe('passed');
});

test.for([
  ['/cart', '<h1>Café</h1>'],
  ['/latin', '<h1>Caf\ufffd</h1>'],
  ['/feed', '<feed><title>Desk</title></feed>'],
  ['/note', 'Desk 5'],
])('inject() of %s needs no await, and passes against its golden of format 1', async ([path, text]) => {
  const response = await fastify.inject(path);
  const against = (golden) => {
    const folder = new Folder({ 'golden/page.html': `<!-- render-loop golden v1 -->\n${golden}\n` });
    return new FakeRunner(folder).test('a', (check) => void check(response).toMatchGolden('page'));
  };
  expect(await against(text)).toBe('passed');
  expect(await against(text.replace(/Caf|Desk/, 'Tea'))).toContain('differs');
});
