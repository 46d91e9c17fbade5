// Reads fixtures/released, whose README says what each folder holds.
import { readFileSync, readdirSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { launchOptions } from '../../.tools/chromium.mjs';
import { CLI, REPOSITORY } from './folder.ts';
import { serve } from './server.ts';

const TOP = join(REPOSITORY, 'fixtures/released');

export const RELEASES = readdirSync(TOP, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map((entry) => entry.name);

export const storedJson = (release, file) => JSON.parse(readFileSync(join(TOP, release, file), 'utf8'));

/** The bytes of each file in a folder of a release, under the name that it had: `dot-x` is `.x` again. */
export function storedFiles(release, folder) {
  const top = join(TOP, release, folder);
  const paths = readdirSync(top, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  const nameOf = (path) =>
    relative(top, path)
      .replaceAll(sep, '/')
      .replace(/(^|\/)dot-/g, '$1.');
  return Object.fromEntries(paths.map((path) => [nameOf(path), readFileSync(path)]));
}

/** Two pictures of one chart, which differ in one bar. */
export function storedImages(release) {
  const files = storedFiles(release, 'screenshots');
  return { 'before.png': files['golden/chart.test.js/sales.png'], 'after.png': files['sales.png'] };
}

export const withNewPrice = (html) => String(html).replaceAll('$1295', '$995');

/** Serves the pages of a release, and gives their origin. `/visits` changes with each request. */
export async function servePages(release, edit = String) {
  const pages = storedFiles(release, 'pages');
  let visits = 0;
  const { url } = await serve((request, response) => {
    if (request.url === '/visits') return `${edit(pages['bars.html'])}<p id="visits">${++visits}</p>`;
    const page = pages[request.url.slice(1)];
    return page ? edit(page) : void response.writeHead(404).end();
  });
  return url;
}

/** Every path in a JSON value with its type, such as `cases[].id: string`. */
export function keysOf(value, path = '') {
  const type = value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
  const own = path ? [`${path}: ${type}`] : [];
  if (type === 'array') return [...new Set([...own, ...value.flatMap((item) => keysOf(item, `${path}[]`))])];
  if (type !== 'object') return own;
  return [...own, ...Object.entries(value).flatMap(([key, item]) => keysOf(item, path ? `${path}.${key}` : key))];
}

/** Those of `keys` that a JSON value lacks. It may have others, and what was null may now be anything. */
export function missingKeys(value, keys) {
  const present = keysOf(value);
  return keys.filter((key) => !present.some((found) => found.startsWith(key.replace(/: null$/, ': '))));
}

/** Starts a command that keeps running until the test ends, and gives the first JSON that it prints. */
export async function startCli(folder, args, options?) {
  const { child, done, until } = folder.start(process.execPath, [CLI, ...args], options);
  onTestFinished(async () => {
    child.kill();
    await done;
  });
  return JSON.parse(await until(/^(?:\{.*)?\}\n/m));
}

/** Starts a relay in a folder, and connects a tab that shows a price. Gives the relay's origin. */
export async function relayWithTab(folder) {
  const { url, scriptTag } = await startCli(folder, ['relay', '--port', '0', '--timeout', '60', '-f', 'json']);
  const app = await serve(() => `<!doctype html>${scriptTag}<h1>Oak chair</h1><p class="price">$1295</p>`);
  const browser = await chromium.launch(launchOptions());
  onTestFinished(() => browser.close());
  const tab = await browser.newPage({ viewport: { width: 240, height: 160 } });
  await tab.goto(app.url);
  return url;
}

export async function commitFolder(folder) {
  const git = 'git -c user.name=Test -c user.email=test@example.com -c commit.gpgsign=false';
  const script = `${git} init -q && ${git} add -A && ${git} commit -qm state --allow-empty`;
  const { code, output } = await folder.run('sh', ['-c', script]);
  if (code !== 0) throw new Error(output);
}
