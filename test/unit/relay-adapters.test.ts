import { readFileSync } from 'node:fs';
import { serve } from '@hono/node-server';
import express from 'express';
import fastify from 'fastify';
import { Hono } from 'hono';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { ROUTE, call, dataUrl, listen, openTab, originOf, post, tempFolder } from '../../fixtures/relay/wire.js';
import { relayHandler, relayMiddleware, requestScreenshot } from '../../src/api/relay.js';

const PNG = readFileSync('fixtures/images/base.png');
const OVERSIZED = `{"dataUrl":"${'A'.repeat(64 * 1024 ** 2)}"}`;

const SERVERS = {
  async http(options) {
    const relay = relayMiddleware(options);
    return { relay, origin: await listen((request, response) => relay(request, response, () => response.end('app'))) };
  },
  async Express(options) {
    const relay = relayMiddleware(options);
    const app = express().use(relay).use(express.json());
    return { relay, origin: await listen(app.get('/', (_, response) => response.send('app'))) };
  },
  async Fastify(options) {
    const relay = relayMiddleware(options);
    const app = fastify().addHook('onRequest', relay);
    await app.get('/', () => 'app').listen({ port: 0, host: '127.0.0.1' });
    return { relay, origin: await originOf(app.server) };
  },
  async Hono(options) {
    const relay = relayHandler(options);
    const app = new Hono().all(ROUTE, (c) => relay(c.req.raw)).get('/', (c) => c.text('app'));
    return { relay, origin: await originOf(serve({ fetch: app.fetch, port: 0, hostname: '127.0.0.1' })) };
  },
};

describe.each(Object.keys(SERVERS))('%s', (name) => {
  async function start() {
    const { relay, origin } = await SERVERS[name]({ dir: tempFolder() });
    return { relay, origin, route: origin + ROUTE, tab: await openTab(origin + ROUTE) };
  }

  test("relays a capture above the framework's body limit, and leaves other routes alone", async () => {
    const { origin, route, tab } = await start();
    expect(tab.headers['content-type']).toMatch(/^text\/event-stream/);
    const asked = requestScreenshot(origin);
    expect(await tab.next()).toBe('capture');
    expect((await call(route)).status).toBe(409);
    await post(route, { dataUrl: dataUrl(PNG), padding: ' '.repeat(2_000_000) });
    expect(PNG.equals((await asked).bytes)).toBe(true);
    expect((await call(origin)).text).toBe('app');
  });

  test('a caller that hangs up frees the slot', async () => {
    const { route, tab } = await start();
    const caller = new AbortController();
    const first = call(route, { signal: caller.signal }).catch(() => {});
    await tab.next();
    caller.abort();
    await first;
    void tab.next().then(() => post(route, { dataUrl: dataUrl(PNG) }));
    await expect.poll(async () => (await call(route)).status, { timeout: 5000 }).toBe(200);
  });

  test('the request moves on when its tab closes', async () => {
    const { route, tab: older } = await start();
    const newer = await openTab(route);
    const asked = call(route);
    await newer.next();
    newer.close();
    expect(await older.next()).toBe('capture');
    await post(route, { dataUrl: dataUrl(PNG) });
    expect((await asked).json.ok).toBe(true);
  });

  test.each([
    ['declared', {}],
    ['chunked', { 'transfer-encoding': 'chunked' }],
  ])('a %s body over 64 MiB is refused, and the caller is told', async (_, headers) => {
    const { route, tab } = await start();
    const asked = call(route);
    await tab.next();
    expect((await post(route, OVERSIZED, headers)).status).toBe(413);
    expect((await asked).json.error).toBe('The tab posted more than 64 MiB. Capture a smaller part of the page.');
  });

  test('another site gets 403, and production gets 404', async () => {
    const { route } = await start();
    expect((await call(route, { headers: { host: 'other.example' } })).status).toBe(403);
    expect((await call(route, { headers: { origin: 'http://other.example' } })).status).toBe(403);
    vi.stubEnv('NODE_ENV', 'production');
    onTestFinished(() => void vi.unstubAllEnvs());
    const answers = await Promise.all([call(route), call(`${route}?stream`), post(route, { dataUrl: dataUrl(PNG) })]);
    expect(answers.map(({ status }) => status)).toEqual([404, 404, 404]);
  });

  test('close ends the streams', async () => {
    const { relay, tab } = await start();
    relay.close();
    expect(await tab.next()).toBeNull();
  });
});

test('Express may mount the relay on a path, behind a body parser', async () => {
  const app = express().use(express.json({ limit: '5mb' }));
  const origin = await listen(app.use('/api', relayMiddleware({ dir: tempFolder() })));
  const { json } = await post(origin + ROUTE, { dataUrl: dataUrl(PNG) });
  expect(PNG.equals(readFileSync(json.path))).toBe(true);
});
