import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { compare, freezePage, normalize } from '../../src/index.ts';
import * as client from '../../src/capture/http/client.ts';
import * as guard from '../../src/capture/http/url-guard.ts';
import { contextOf } from '../support/context.ts';
import { Folder } from '../support/folder.ts';
import { serve } from '../support/server.ts';

const context = contextOf(new Folder());
const fetchPage = (request) => client.fetchPage(context, request);
const guardUrl = (url, allowHosts) => guard.guardUrl(context, { url, allowHosts });

const PAGE = Array.from({ length: 500 }, (_, row) => `<p>Row ${row * 7919}</p>`).join('');

async function encoded(encoding, bytes) {
  const { url } = await serve((_, response) => response.setHeader('content-encoding', encoding).end(bytes));
  return url;
}

describe('the guard', () => {
  test.each(['http://localhost:8000/', 'https://LOCALHOST/', 'http://127.0.0.1/', 'http://[::1]:1/'])(
    'allows %s',
    (url) => expect(guardUrl(url).href).toBe(new URL(url).href),
  );

  test.each([
    'file:///page.html',
    'ftp://localhost/',
    'localhost:8000/page',
    '/page',
    'http://shop.test/',
    'http://localhost.shop.test/',
    'http://localhost@shop.test/',
    'http://shop.test\\@localhost/',
    'http://ada:SECRET@shop.test/',
    'ada:SECRET@localhost/',
    'http://ada:SEC/RET@localhost/',
  ])('refuses %s without printing a password', (url) => {
    const refusal = { code: 'URL_REFUSED', message: expect.not.stringContaining('SEC') };
    expect(() => guardUrl(url)).toThrow(expect.objectContaining(refusal));
  });

  test('an allowed host covers no subdomain, and with a port no other port', () => {
    expect(guardUrl('http://shop.test:1/', ['Shop.test']).host).toBe('shop.test:1');
    expect(guardUrl('https://shop.test/', ['shop.test:443']).host).toBe('shop.test');
    expect(() => guardUrl('http://www.shop.test/', ['shop.test'])).toThrow('is not allowed');
    expect(() => guardUrl('http://shop.test:2/', ['shop.test:1'])).toThrow('is not allowed');
  });

  test('a refused URL gets no connection', async () => {
    // The same server, under a spelling of its address that is not on the list.
    const { url, requests } = await serve(() => PAGE);
    const unlisted = url.replace('127.0.0.1', '[::ffff:127.0.0.1]');
    await expect(fetchPage({ url: unlisted })).rejects.toMatchObject({ code: 'URL_REFUSED' });
    expect(requests).toEqual([]);
  });
});

describe('fetching', () => {
  test('a redirect is an error that names its target, and is not followed', async () => {
    const { url, requests } = await serve((_, response) => response.writeHead(302, { location: '/login' }).end());
    await expect(fetchPage({ url })).rejects.toThrow(
      `${url} answered with HTTP status 302, a redirect to /login (login expired?). Redirects are not followed. If that is the page you mean, set its status to 302.`,
    );
    expect(requests).toHaveLength(1);
  });

  test('an expected redirect with no body is compared by its target, and an empty 200 stays empty', async () => {
    const { url } = await serve(({ url: path }, response) =>
      response.writeHead(path === '/' ? 200 : 302, { location: `${path}?a="<b>` }).end(),
    );
    const [cart, login] = await Promise.all(
      ['/cart', '/login'].map((path) => fetchPage({ url: url + path, status: 302 })),
    );
    expect(compare(cart, login).changes).toMatchObject([{ before: '/cart?a="<b>', after: '/login?a="<b>' }]);
    expect(normalize(await freezePage(new Response(null, { status: 204 }), { status: 204 }))).toContain('status 204');
    expect((await fetchPage({ url, status: 200 })).body).toHaveLength(0);
  });

  test('an error page is fetched only when its status is expected', async () => {
    const { url } = await serve((_, response) => response.writeHead(404).end('Gone'));
    await expect(fetchPage({ url })).rejects.toThrow('HTTP status 404');
    await expect(fetchPage({ url, status: 410 })).rejects.toThrow('The expected status is 410.');
    expect((await fetchPage({ url, status: 404 })).body).toEqual(Buffer.from('Gone'));
  });

  test.each([
    ['answer', () => {}],
    ['body', (_, response) => void response.write('<p>Half')],
  ])('a stalled %s times out', async (_, answer) => {
    const { url } = await serve(answer);
    await expect(fetchPage({ url, timeout: 150 })).rejects.toThrow(`Cannot fetch ${url}: timed out after 0.15 s.`);
  });

  test.each([{}, { 'content-length': 5000 }])('a connection that ends early is an error (%j)', async (headers) => {
    const { url } = await serve((_, response) => {
      response.writeHead(200, headers).write('<p>Half', () => response.socket.end());
    });
    await expect(fetchPage({ url })).rejects.toThrow('the server closed the connection before it had answered in full');
  });

  test.each([
    ['gzip', gzipSync],
    ['deflate', deflateSync],
    ['deflate', deflateRawSync],
    ['br', brotliCompressSync],
    ['deflate, GZIP', (page) => gzipSync(deflateSync(page))],
  ])('a %s body is read whole, or refused when cut or too large', async (encoding, compress) => {
    const bytes = compress(PAGE);
    expect((await fetchPage({ url: await encoded(encoding, bytes) })).body).toEqual(Buffer.from(PAGE));
    const cut = await encoded(encoding, bytes.subarray(0, bytes.length / 2));
    await expect(fetchPage({ url: cut })).rejects.toThrow('body is cut short or damaged');
    const bomb = await encoded(encoding, compress(' '.repeat(2 ** 21)));
    await expect(fetchPage({ url: bomb, maxBytes: 2 ** 20 })).rejects.toThrow('larger than the limit of 1 MiB');
  });

  test('an encoding that was not offered is named', async () => {
    await expect(fetchPage({ url: await encoded('zstd', 'x') })).rejects.toThrow('compressed with zstd');
  });

  test('a cookie with a line break is refused without being printed', async () => {
    vi.stubEnv('RENDERLOOP_COOKIE', 'SECRET\nX-Other: 1');
    onTestFinished(() => vi.unstubAllEnvs());
    await expect(fetchPage({ url: (await serve(() => PAGE)).url })).rejects.toThrow(
      'The header "cookie" holds a line break or another character that HTTP forbids. Remove it.',
    );
  });
});
