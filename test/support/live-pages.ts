// Chromium behind both drivers, and a server for the pages of fixtures/cases/shots.mjs.
import { chromium } from 'playwright-core';
import puppeteer from 'puppeteer-core';
import { afterAll, onTestFinished } from 'vitest';
import { launchOptions } from '../../.tools/chromium.mjs';
import { serve } from './server.ts';

/** One pixel that is red for three seconds, and then blue for a minute. */
const frame = (delay, pixel) => `21f90400${delay}00002c0000000001000100000202${pixel}0100`;
const BLINK = Buffer.from(
  `47494638396101000100800000ff00000000ff21ff0b4e45545343415045322e300301000000${frame('2c01', '44')}${frame('7017', '4c')}3b`,
  'hex',
);

const DRIVERS = {
  Playwright: {
    launch: () => chromium.launch(launchOptions()),
    newPage: (browser, viewport) => browser.newPage({ viewport }),
  },
  Puppeteer: {
    launch: () => puppeteer.launch(launchOptions()),
    async newPage(browser, viewport) {
      const page = await browser.newPage();
      await page.setViewport(viewport);
      return page;
    },
  },
};

const browsers = new Map();
afterAll(() => Promise.all([...browsers.values()].map(async (browser) => (await browser).close())));

/** Serves `files` beside the pictures, and gives a function that opens a body in a 500×400 page. */
export async function livePages(files = {}) {
  const pages = [];
  const answer = (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://localhost');
    const send = (type, body) => void response.setHeader('content-type', type).end(body);
    if (pathname === '/') return pages[Number(searchParams.get('page'))];
    if (pathname in files) return send(pathname.endsWith('.css') ? 'text/css' : 'text/plain', files[pathname]);
    if (pathname.startsWith('/blink')) return send('image/gif', BLINK);
    if (pathname !== '/pic.svg') return void response.writeHead(404).end();
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="200" height="100"><path d="M0 0h200v100H0z" fill="${searchParams.get('fill')}"/></svg>`;
    return void setTimeout(() => send('image/svg+xml', svg), Number(searchParams.get('wait'))).unref();
  };
  const [own, other] = [await serve(answer), await serve(answer)];

  return async function open(body, { driver = 'Playwright', viewport = { width: 500, height: 400 } } = {}) {
    if (!browsers.has(driver)) browsers.set(driver, DRIVERS[driver].launch());
    const page = await DRIVERS[driver].newPage(await browsers.get(driver), viewport);
    onTestFinished(() => page.close().catch(() => {}));
    const html = `<!doctype html><meta charset="utf-8"><style>body { margin: 0; font: 16px/18px sans-serif }</style>${body}`;
    pages.push(html.replaceAll('/other/', `${other.url}/`));
    await page.goto(`${own.url}/?page=${pages.length - 1}`, { waitUntil: 'domcontentloaded' });
    return page;
  };
}
