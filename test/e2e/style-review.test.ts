// Style goldens in groups, reports and scopes, and as the reason for a failed screenshot.
import { describe, expect, test } from 'vitest';
import { compareStyles, freezePage } from '../../src/index.ts';
import { FakeRunner } from '../support/fake-runner.ts';
import { Folder } from '../support/folder.ts';
import { livePages } from '../support/live-pages.ts';
import { commitAll } from '../support/review-project.ts';
import { checkStyles, css } from '../support/styled-pages.ts';

const files = {};
const open = await livePages(files);
const card = (name) => `<div class="card"><h2>${name}</h2><p class="price">5</p></div>`;

function theme({ space = 8, heading = 'navy', price = 'green' } = {}) {
  files['/tokens.css'] = `:root {\n  --space: ${space}px;\n}`;
  files['/theme.css'] = `.card { padding: var(--space) }\nh1 { color: ${heading} }\n.price { color: ${price} }`;
}
const shop = (body) =>
  open(`<link rel="stylesheet" href="/tokens.css"><link rel="stylesheet" href="/theme.css">${body}`);

/** Runs one test for each page, and answers what the reporter printed. */
async function run(app, pages, check, update?) {
  const runner = new FakeRunner(app, { update });
  for (const [name, body] of Object.entries(pages)) {
    const page = await shop(body);
    await runner.test(name, (that) => check(that(page), name));
  }
  return runner
    .finish()
    .replace(/^In .*\n/, '')
    .trim();
}
const styles = (expected, name) => expected.toMatchGoldenStyles(name);

test('one edit is one group on all pages, and is accepted alone', async () => {
  const pages = { list: `<h1>All</h1>${card('Oak')}${card('Elm')}`, item: `<main>${card('Oak')}</main>` };
  const app = new Folder();
  theme();
  await run(app, pages, styles);
  await commitAll(app);
  theme({ space: 12, heading: 'red' });
  expect(await run(app, pages, styles)).toMatchInlineSnapshot(`
    "render-loop: 2 failed

      h1  color: #000080 → #ff0000           list  [0b391425]
          theme.css:2  h1 { color: red }
      .card  padding: 8px → 12px (3 times)   item, list  [99178184]
          theme.css:1   .card { padding: var(--space) }
          tokens.css:2  :root { --space: 12px }

    Next: npx render-loop review, or npx render-loop accept --group ID"
  `);

  const { groups } = JSON.parse((await app.cli(['report', '--format', 'json'])).stdout);
  const { id } = groups.find((group) => JSON.stringify(group).includes('padding'));
  expect((await app.cli(['accept', '--partial', '--group', id])).code).toBe(0);
  const left = await run(app, pages, styles);
  expect(left).toContain('#000080 → #ff0000');
  expect(left).not.toContain('padding');
  expect((await app.cli(['report', '--format', 'markdown'])).stdout).toContain('h1 { color: red }');
  expect((await app.cli(['report', '--format', 'html', '--out', 'report.html'])).code).toBe(0);
  expect(app.read('report.html')).toContain('#000080 → #ff0000');

  expect((await app.cli(['accept', '--all'])).code).toBe(0);
  expect(await run(app, pages, styles)).not.toContain('failed');
  expect((await app.cli(['report', '--base', 'HEAD'])).stdout).toMatchInlineSnapshot(`
    "render-loop: 2 changed since HEAD

      h1  color: #000080 → #ff0000           list  [dc432b2e]
      .card  padding: 8px → 12px (3 times)   item, list  [f2c9b592]
    "
  `);
});

test('a new mask passes if it hides all that changed, and not otherwise', async () => {
  const app = new Folder();
  const page = (ad, text) =>
    open(css(`.ad { color: ${ad} } p { color: ${text} }`, '<p>Tea</p><div class="ad">Buy</div>'));
  await checkStyles(app, await page('red', 'red'));
  expect(await checkStyles(app, await page('blue', 'red'), { mask: ['.ad'] })).toBe('passed');
  expect(await checkStyles(app, await page('blue', 'blue'), { mask: ['.ad'] })).toContain('#ff0000 → #0000ff');
});

describe('scopes', () => {
  const body = `<h1>All</h1>${card('Oak')}`;
  async function scoped(edit, scope, options = {}) {
    theme();
    const before = await freezePage(await shop(body), { styles: true });
    theme(edit);
    const page = await shop(body);
    return new FakeRunner(new Folder()).test('t', (that) =>
      that(page).toChangeOnlyWithin(scope(page), { before, styles: true, ...options }),
    );
  }

  test.for([
    ['a selector', () => '.price'],
    ['a locator', (page) => page.getByText('5')],
  ])('%s lets its own styles change, and no others', async ([, scope]) => {
    expect(await scoped({ price: 'red' }, scope, { mustChange: true })).toBe('passed');
    const failure = await scoped({ price: 'red', heading: 'red' }, scope);
    expect(failure).toMatch(/The styles changed outside .*:\n +h1 +color: #000080 → #ff0000 +theme\.css:2/);
    expect(failure).not.toContain('#008000');
  });

  test('mustChange and allow count styles', async () => {
    expect(await scoped({ heading: 'red' }, () => '.price', { allow: ['h1'] })).toBe('passed');
    expect(await scoped({ heading: 'red' }, () => '.price', { allow: ['h1'], mustChange: true })).toContain(
      'Nothing changed inside',
    );
  });

  test('a copy without styles, or none, is refused', async () => {
    const page = await shop(body);
    expect(await scoped({}, () => '.price', { before: await freezePage(page) })).toContain('has no styles');
    const runner = new FakeRunner(new Folder());
    expect(await runner.test('t', (that) => that(page).toChangeOnlyWithin('h1', { styles: true }))).toContain(
      '"styles" needs "before"',
    );
    await expect(compareStyles(page, page)).rejects.toThrow('cannot differ from itself');
  });
});

test('compareStyles takes a live page or a copy that went through JSON', async () => {
  theme();
  const before = JSON.parse(JSON.stringify(await freezePage(await shop(card('Oak')), { styles: true })));
  expect(await compareStyles(before, await shop(card('Elm')))).toEqual({ identical: true, causes: [] });
  theme({ space: 12 });
  const page = await shop(card('Oak') + card('Elm').replace('card', 'ad'));
  const cause = { selector: '.card', elements: 1, properties: [{ name: 'padding', before: '8px', after: '12px' }] };
  const rules = [
    { selector: '.card', source: '/theme.css', line: 1, property: 'padding', value: 'var(--space)' },
    { selector: ':root', source: '/tokens.css', line: 2, property: '--space', value: '12px' },
  ];
  expect(await compareStyles(before, page, { mask: ['.ad'] })).toEqual({
    identical: false,
    causes: [{ ...cause, rules }],
  });
  const frozen = await compareStyles(before, await freezePage(page, { styles: true }), { mask: ['.ad'] });
  expect(frozen.causes).toEqual([{ ...cause, rules: [] }]);
});

describe('a failed screenshot says why', () => {
  /** The screenshot comes first, and so ends the test. */
  async function failure(before, after, between = () => {}) {
    const app = new Folder();
    const check = async (body) => {
      const page = await shop(body);
      return new FakeRunner(app).test('t', async (that) => {
        await that(page).toMatchGoldenScreenshot('page');
        await that(page).toMatchGoldenStyles('page');
        await that(page).toMatchGolden('page');
      });
    };
    theme();
    expect(await check(before)).toBe('passed');
    between();
    return check(after);
  }

  test('a style', async () => {
    const said = await failure(card('Oak'), card('Oak'), () => theme({ space: 12 }));
    expect(said).toMatch(/The styles changed:\n +\.card +padding: 8px → 12px +theme\.css:1/);
    expect(said).not.toContain('fonts');
  });

  test('the markup', async () => {
    const said = await failure(card('Oak'), card('Elm'));
    expect(said).toMatch(/The markup changed:\n.*"Oak" → "Elm"/);
    expect(said).not.toContain('fonts');
  });

  test('fonts', async () => {
    const body = `<link rel="stylesheet" href="/font.css"><p style="font-family: Brand, serif">Oak chair</p>`;
    const useFont = (name) => (files['/font.css'] = `@font-face { font-family: Brand; src: local("${name}") }`);
    useFont('None');
    expect(await failure(body, body, () => useFont('DejaVu Sans Mono'))).toContain('the fonts probably differ');
  });

  test('with soft checks, it joins the group of its cause', async () => {
    const app = new Folder();
    const both = async (expected, name) => {
      const styled = await styles(expected, name).catch((error) => error);
      await expected.toMatchGoldenScreenshot(name);
      if (styled) throw styled;
    };
    theme();
    await run(app, { a: card('Oak') }, both);
    theme({ space: 12 });
    expect(await run(app, { a: card('Oak') }, both)).toMatch(
      /2 failed\n\n +\.card +padding: 8px → 12px +a, a\.chromium-\w+ +\[\w+\]\n.*theme\.css:1.*\n.*tokens.*\n\nNext/,
    );
  });
});
