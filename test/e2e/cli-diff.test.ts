import { expect, test } from 'vitest';
import { Folder } from '../support/folder.ts';
import { page } from '../support/sites.ts';

const HEAD =
  '<link rel="icon" href="data:,"><link rel="stylesheet" href="/site.css"><script src="/app.js" defer></script>';
const SITE = {
  'index.html': page('<h1>Lamps</h1><p class="price">$40</p>', HEAD),
  'desk.html': page('<h1>Desks</h1><p class="price">$90</p>', HEAD),
  'site.css': 'h1 {\n  margin: 0;\n}\n.price {\n  color: green;\n}\n',
  'app.js': '',
};

function twoBuilds(edits = {}) {
  const below = (name, files) => Object.entries(files).map(([path, content]) => [`${name}/${path}`, content]);
  const files = [...below('old', SITE), ...below('new', { ...SITE, ...edits })];
  const folder = new Folder({ 'package.json': {}, ...Object.fromEntries(files) });
  return { folder, diff: (...flags) => folder.cli(['diff', 'old', 'new', ...flags]) };
}

test('equal builds are one line, and a change fails only when asked to', async () => {
  expect(await twoBuilds().diff('--exit-code')).toMatchObject({
    code: 0,
    output: 'render-loop: no change: 2 pages equal\n',
  });

  const { diff } = twoBuilds({
    'index.html': SITE['index.html'].replace('$40', '$35'),
    'help.html': page('<p>Help</p>'),
  });
  const { code, output } = await diff();
  expect([code, output.replace(/\[\w{8}\]/, '[id]')]).toEqual([
    0,
    `render-loop: 1 page changed, 1 added, 1 equal

  p.price (Lamps)  "$40" → "$35"   /  [id]
    - <p class="price">$40</p>
    + <p class="price">$35</p>

Added:
  /help.html
`,
  ]);
  expect((await diff('--exit-code')).code).toBe(1);
  expect((await diff('--expect-selector', '.price')).code).toBe(1);
  expect((await diff('--expect-selector', '.price', '--exclude', '/help*')).code).toBe(0);
  expect((await diff('--exit-code', '--include', '/desk*')).code).toBe(0);
  expect(await diff('--include', '/nothing')).toMatchObject({
    code: 2,
    output: 'Nothing was compared. Check the two addresses, and --include and --exclude.\n',
  });
});

test('what a page says stays text in every format', async () => {
  const text = '&lt;/script&gt;&lt;img src=x onerror=alert(1)&gt; \u001b[2J';
  const { folder, diff } = twoBuilds({
    'index.html': SITE['index.html'].replace('$40', text),
    '<img src=x>\u001b.html': page('<p>New</p>'),
  });
  expect((await diff()).output).not.toContain('\u001b');
  expect((await diff('-f', 'markdown')).output).toMatch(/^### render-loop: 1 page changed, 1 added, 1 equal\n/);
  expect((await diff('--out', 'diff.html')).output).toBe('Report written to diff.html\n');
  expect(folder.read('diff.html')).not.toContain('<img src=x');
  expect(folder.has('.render-loop')).toBe(false);
});

test('--browser names an edited rule once for all pages, and holds it against a scope', async () => {
  const { diff } = twoBuilds({ 'site.css': SITE['site.css'].replace('green', 'red') });
  const { code, stdout } = await diff('--browser', '--expect-selector=.price', '-f', 'json');
  const { groups, goldens, assets, totals } = JSON.parse(stdout);
  expect([code, totals.changed]).toEqual([0, 2]);
  expect(groups).toMatchObject([{ summary: expect.stringMatching(/^\.price +color: /), goldens: ['/', '/desk.html'] }]);
  expect(goldens[0].styles[0].rules).toMatchObject([{ source: '/site.css', line: 5 }]);
  expect(assets).toMatchObject([{ kind: 'stylesheet', after: '/site.css', pages: 2 }]);
  expect((await diff('--browser', '--expect-selector=h1', '--exclude=/desk*')).code).toBe(1);
});

test('--browser is quiet about what a script draws at random, and tells a new error and a blank page', async () => {
  const script = "document.querySelector('h1').title = crypto.randomUUID();";
  const { folder, diff } = twoBuilds({ 'app.js': script });
  const flags = ['--browser', '--exclude=/desk*', '--interval=0', '--exit-code'];
  folder.write({ 'old/app.js': script });
  expect(await diff(...flags)).toMatchObject({ code: 0, stdout: expect.stringContaining('h1::attr(title') });

  folder.write({ 'new/app.js': `${script} cart.show();`, 'new/site.css': 'body { display: none }' });
  const { goldens, totals } = JSON.parse((await diff(...flags, '-f', 'json')).stdout);
  expect(totals.changed).toBe(1);
  expect(goldens.map(({ reason }) => reason)).toEqual([
    'The new side displays nothing',
    'New error: Uncaught ReferenceError: cart is not defined (/app.js:1)',
  ]);
});
