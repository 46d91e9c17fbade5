import { describe, expect, onTestFinished, test } from 'vitest';
import { CLI, Folder } from '../support/folder.ts';
import { serve } from '../support/server.ts';

const product = ({ price = '$1295.00', cart = '2 items', extra = '' } = {}) =>
  `<header><a class="cart">${cart}</a></header><article class="product-detail"><h1>Aeron Chair</h1>
   <p class="price">${price}</p>${extra}</article><input name="csrf_token" type="hidden" value="${Math.random()}">`;

/** A project and a server whose page the test edits. */
async function shop(files = {}) {
  const site = { html: product() };
  const server = await serve(() => site.html);
  return { site, ...server, url: `${server.url}/page.php`, folder: new Folder(files) };
}

const json = ({ stdout }) => JSON.parse(stdout);
const idOf = ({ stdout }) => stdout.trim().split(': ')[1];

describe('the capture loop', () => {
  test('capture, recheck, list and compare print the lines and keys of the PHP tool', async () => {
    const { site, url, folder } = await shop();
    const captured = await folder.cli(['-a', 'capture', '-u', url, '-t', 'before']);
    expect(captured.output).toMatch(/^Snapshot saved: page\.php_\d{10}\.\d{4}\n$/);
    const before = idOf(captured);
    expect((await folder.cli(['-u', url, '--exit-code'])).output).toMatch(`No difference (${before} -> page.php_`);

    site.html = product({ price: '$995.00' });
    const text = await folder.cli(['-a', 'recheck', '-u', url]);
    expect(text.code).toBe(0);
    expect(text.stdout.split('\n').slice(0, 7)).toEqual([
      expect.stringContaining(`${before} -> page.php_`),
      'Summary: +1 / -1, 1 hunk(s), tags: p',
      'Changes:',
      '  • p.price (Aeron Chair): $1295.00 → $995.00',
      '',
      '--- before',
      '+++ after',
    ]);

    const rechecked = await folder.cli([url, '-f', 'json', '--exit-code']);
    const change = { kind: 'text', selector: 'p.price', context: 'Aeron Chair', before: '$1295.00', after: '$995.00' };
    expect(rechecked).toMatchObject({ code: 1, stderr: '' });
    expect(json(rechecked)).toEqual({
      summary: { lines_added: 1, lines_removed: 1, hunks: 1, truncated: false, tags_touched: ['p'], changes: [change] },
      diff: expect.stringContaining('+  <p class="price">$995.00</p>'),
    });

    const listed = json(await folder.cli(['-a', 'list', '-u', url, '-f', 'json']));
    expect(listed.map(({ tag }) => tag)).toEqual(['recheck', 'recheck', 'recheck', 'before']);
    const datetime = expect.stringMatching(/^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d$/);
    expect(listed[3]).toEqual({ id: before, url, tag: 'before', datetime });
    expect((await folder.cli(['list'])).stdout).toMatch(/^Id +Date +Tag +URL\n/);
    const compared = await folder.cli(['-a', 'compare', `--from=${before}`, `--to=${listed[0].id}`, '-f', 'json']);
    expect(compared).toMatchObject({ code: 0, stdout: rechecked.stdout });
    expect(folder.read('.render-loop/.gitignore')).toBe('*\n');
  });

  test('--expect-selector drives the exit code and isolates a leak', async () => {
    const { site, url, folder } = await shop();
    await folder.cli(['capture', url]);
    const recheck = (selector, ...more) => folder.cli(['recheck', url, `--expect-selector=${selector}`, ...more]);
    expect(await recheck('.nothing')).toMatchObject({ code: 1, stdout: expect.stringContaining('matched no element') });
    expect((await recheck('.price')).stdout).toMatch('Note: no visible change inside the expected scope.');

    site.html = product({ price: '$995.00' });
    expect(await recheck('.price', '--exit-code')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^Assertion OK: all changes confined to the expected scope \(\.price\)\.\n/),
    });

    site.html = product({ price: '$995.00', cart: 'empty' });
    const leaked = await recheck('.price', '-f', 'json');
    expect(leaked.code).toBe(1);
    expect(json(leaked).assertion).toMatchObject({
      expected_selectors: ['.price'],
      satisfied: false,
      inside_scope_changed: true,
      reason: '1 change(s) outside the expected scope',
      out_of_scope: { lines_added: 1, lines_removed: 1, hunks: 1, changes: [{ after: 'empty' }] },
    });
    expect(json(leaked).assertion.out_of_scope.diff).not.toContain('995');
    expect((await recheck('.price')).stdout).toMatch(
      'Assertion FAILED: 1 change(s) outside the expected scope (expected only .price).\nOut of scope:\n',
    );
  });

  test('store and --stdin take pushed HTML; --max-hunks cuts the diff and not its counters', async () => {
    const folder = new Folder();
    const rows = (mark) =>
      Array.from({ length: 60 }, (_, row) => `<p id="r${row}" title="${row % 20 ? '' : mark}">${row}</p>`).join('');
    const target = ['-u', 'https://app.test/', '-d', 'elsewhere'];
    expect((await folder.cli(['-a', 'store', ...target], { input: rows('a') })).output).toMatch(
      /^Pushed HTML saved: app\.test_[\d.]+\n$/,
    );
    const { summary, diff } = json(
      await folder.cli([...target, '--stdin', '--max-hunks=0', '-f', 'json'], { input: rows('b') }),
    );
    expect(summary).toMatchObject({ lines_added: 3, hunks: 3, truncated: true });
    expect(summary.changes.map(({ kind }) => kind)).toEqual(['attribute', 'attribute', 'attribute']);
    expect(diff.match(/^@@/gm)).toHaveLength(1);
    expect(json(await folder.cli(['list', '-d', 'elsewhere', '-f', 'json']))[1].tag).toBe('store');
  });

  test('request flags reach the server, and no secret reaches the disk or the terminal', async () => {
    const { url, requests, folder } = await shop();
    const env = { RENDERLOOP_COOKIE: 'cookie-SECRET' };
    const flags = ['--ajax', '--header', 'X-Requested-With: Mine', '--header', 'X-Key: SECRET', '--cookie-name', 'sid'];
    const results = [
      await folder.cli(['-a', 'capture', '-u', `${url}?id=42`, '--ajax', '-n', '--no-ansi'], { env }),
      await folder.cli(['capture', url.replace('//', '//ada:SECRET@'), '--data', 'pass=SECRET', ...flags], { env }),
      await folder.cli(['capture', url, '--method', 'put', '--data', 'q=bag&page=2', '-q']),
      await folder.cli(['list', '-f', 'json']),
    ];
    expect(requests).toMatchObject([
      { method: 'GET', headers: { cookie: 'PHPSESSID=cookie-SECRET', 'x-requested-with': 'XMLHttpRequest' } },
      {
        method: 'POST',
        body: 'pass=SECRET',
        headers: {
          cookie: 'sid=cookie-SECRET',
          authorization: `Basic ${btoa('ada:SECRET')}`,
          'x-requested-with': 'Mine',
          'content-type': 'application/x-www-form-urlencoded',
        },
      },
      { method: 'PUT', body: 'q=bag&page=2' },
    ]);
    expect(results[2]).toMatchObject({ code: 0, output: '' });
    expect(json(results[3])).toHaveLength(3);
    const stored = folder.list('.').map((file) => folder.read(file));
    expect([...stored, ...results.map(({ output }) => output)].join()).not.toContain('SECRET');
  });

  test('a corrupt snapshot is named and skipped in a list, and is an error as a reference', async () => {
    const { url, folder } = await shop();
    const older = idOf(await folder.cli(['capture', url]));
    const file = `.render-loop/snapshots/${idOf(await folder.cli(['capture', url])).replace('_', '/')}.json`;
    folder.write({ [file]: folder.read(file).slice(0, -20) });
    const message = `The snapshot ${file} is corrupt. Delete it, or capture the page again.\n`;
    const listed = await folder.cli(['list', '-f', 'json']);
    expect(listed).toMatchObject({ code: 0, stderr: `Warning: ${message}` });
    expect(json(listed).map(({ id }) => id)).toEqual([older]);
    expect(await folder.cli([url])).toMatchObject({ code: 2, stdout: '', stderr: message });
  });

  test('--watch prints once for each state of the page, and outlives an error', async () => {
    const { site, url, folder } = await shop();
    await folder.cli(['capture', url]);
    const watcher = folder.start(process.execPath, [CLI, url, '--watch', '--interval=0.02', '-f', 'json']);
    onTestFinished(() => watcher.child.kill());
    await watcher.until(/"diff":""\}\n/);
    site.html = '';
    await watcher.until(/The page is empty/);
    site.html = product({ price: '$5' });
    await watcher.until(/"after":"\$5".*\n/);
    watcher.child.kill();
    const lines = (await watcher.done).stdout.trim().split('\n');
    expect(lines.map((line) => JSON.parse(line).summary.hunks)).toEqual([0, 1]);
  });

  test('parallel calls lose no snapshot and no mask', async () => {
    const folder = new Folder();
    const masks = ['.a', '.b', '.c', '.d', '.e'];
    await Promise.all(
      masks.flatMap((mask) => [
        folder.cli(['mask-add', mask]),
        folder.cli(['store', 'http://localhost/', '-t', mask], { input: '<p>Tea</p>' }),
      ]),
    );
    expect(JSON.parse(folder.read('render-loop.config.json')).mask).toEqual(expect.arrayContaining(masks));
    const listed = json(await folder.cli(['list', '-f', 'json']));
    expect(listed.map(({ tag }) => tag)).toEqual(expect.arrayContaining(masks));
    expect(new Set(listed.map(({ id }) => id)).size).toBe(5);
  });
});

describe('masks', () => {
  test('calibrate finds the noise, and --apply quiets it', async () => {
    let visit = 0;
    const { url, requests } = await serve(() => product({ extra: `<p id="visit">${++visit}</p>` }));
    const folder = new Folder();
    const calibrate = (...flags) => folder.cli(['-a', 'calibrate', '-u', url, '--interval=0', ...flags]);
    expect((await calibrate()).stdout).toMatch(
      /^Candidate noise selectors .*\n {2}- #visit::text\("\{number\}"\)\n +hides "1", "2"\n/,
    );
    expect(folder.list('.')).toEqual([]);
    expect(json(await calibrate('--samples=4', '--apply', '-c', 'normalizer.json', '-f', 'json'))).toEqual({
      candidates: ['#visit::text("{number}")'],
      applied: ['#visit::text("{number}")'],
      masks: [{ mask: '#visit::text("{number}")', whole: false, hides: ['3', '4', '5', '6'] }],
    });
    expect(requests).toHaveLength(6);
    expect((await calibrate('--apply')).stdout).toMatch(
      'Noise selectors written to render-loop.config.json:\n  + #visit::text("{number}")\n',
    );
    expect((await calibrate()).stdout).toMatch(/^No noise detected: /);
  });

  test('mask-add keeps the keys and style of a PHP config, and adds nothing twice', async () => {
    const config = (...masks) => `${JSON.stringify({ root_selector: null, noise_selectors: masks }, null, 4)}\n`;
    const folder = new Folder({ 'normalizer.json': config('.chat-widget') });
    const add = ['-a', 'mask-add', '--selector=.chat-widget', '--selector=.cookie-banner', '-c', 'normalizer.json'];
    expect(json(await folder.cli([...add, '-f', 'json']))).toEqual({ applied: ['.cookie-banner'] });
    expect((await folder.cli(add)).stdout).toBe(
      'Noise selectors written to normalizer.json:\n  = .chat-widget (already present)\n  = .cookie-banner (already present)\n',
    );
    expect(folder.read('normalizer.json')).toBe(config('.chat-widget', '.cookie-banner'));
  });

  test('a mask goes into the nearest config upward, and never into node_modules', async () => {
    const folder = new Folder({ 'node_modules/kit/index.js': '' });
    const add = () => folder.cli(['mask-add', '.ad'], { cwd: 'node_modules/kit' });
    expect(await add()).toMatchObject({ code: 2, stderr: expect.stringContaining('is inside node_modules') });
    folder.write({ 'render-loop.config.json': { masks: [] } });
    expect((await add()).stderr).toMatch('unknown key "masks". Did you mean "mask"?');
    expect(JSON.parse(folder.read('render-loop.config.json'))).toEqual({ masks: [], mask: ['.ad'] });
    expect(folder.list('node_modules')).toEqual(['kit/index.js']);
  });
});
