import { statSync } from 'node:fs';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { Folder } from '../support/folder.ts';
import { eventually, goldenRow, picturesAt, shownGoldens, tallShot, useBrowser } from '../support/report-page.ts';
import { HOSTILE, check, commitAll, image, pageSaying, site } from '../support/review-project.ts';

const open = useBrowser();

async function openReport(app, ...args) {
  expect(await app.cli(['report', '--out', 'r.htm', ...args])).toMatchObject({ code: 0, stderr: '' });
  return open(pathToFileURL(join(app.path, 'r.htm')).href);
}

async function changed(before, after, options) {
  const app = new Folder();
  await check(app, before);
  await check(app, after, options);
  return app;
}

const frameOf = (row, side) => row.frameLocator(`iframe[title=${side}]`);
const paragraphs = (amount, text) => Array.from({ length: amount }, (_, index) => `<p>${text(index)}</p>`).join('');
const isInView = (element) => {
  const { top, bottom } = element.getBoundingClientRect();
  return top >= 0 && bottom <= innerHeight;
};

describe('a run with pages and a screenshot', () => {
  let app, url;
  beforeAll(async () => {
    app = new Folder();
    const pages = (edited) => [
      ...Object.entries(site(edited, 5)),
      ['hostile', pageSaying(edited ? HOSTILE : 'Hi')],
      ['shop/catalog', image(edited ? 'digit.png' : 'base.png')],
    ];
    await check(app, pages(false));
    await commitAll(app);
    await check(app, pages(true));
    url = (await openReport(app)).url();
  });

  test('the head gives the time and the commit of the run', async () => {
    const page = await open(url);
    const { stdout } = await app.run('git', ['rev-parse', '--short', 'HEAD']);
    const { endedAt } = JSON.parse(app.read('.render-loop/last-run.jsonl').split('\n')[0]);
    expect(await page.locator('header').textContent()).toContain(`commit ${stdout.trim()}`);
    expect(await page.locator('time').getAttribute('datetime')).toBe(new Date(endedAt).toISOString());
  });

  test('filters by words and by group', async () => {
    const page = await open(url);
    await page.keyboard.press('/');
    await page.keyboard.type('aeron 995');
    expect(await shownGoldens(page)).toEqual(['shop/catalog']);
    await page.locator('details:visible').getByText('Markup').click();
    expect(await page.locator('details:visible .new mark').allTextContents()).toEqual(['Shop', '995.00']);
    await page.fill('#filter', 'aeron jk');
    expect(await page.getByText('Nothing matches the filter.').isVisible()).toBe(true);
    await page.fill('#filter', '');
    await page.getByRole('button', { name: '5 pages' }).click();
    expect(await shownGoldens(page)).toEqual(['shop/catalog', 'orders/1', 'orders/2', 'orders/3', 'orders/4']);
  });

  test('a page opens on its rarest change, and then on the one that is filtered for', async () => {
    const page = await open(url);
    await page.fill('#filter', 'catalog.html');
    const frame = () => frameOf(page.locator('details:visible').first(), 'After').locator('.current').textContent();
    await eventually(frame).toBe('995.00');
    await page.getByRole('button', { name: '5 pages' }).click();
    await eventually(frame).toBe('Shop administration');
  });

  test('moves with keys, and copies a command that accepts one golden only', async () => {
    const page = await open(url);
    const copied = () => eventually(() => page.evaluate(() => navigator.clipboard.readText()));
    const copy = async (keys) => {
      for (const key of keys) await page.keyboard.press(key);
      await page.locator('[aria-current] [data-key=c]').waitFor();
      await page.keyboard.press('c');
    };
    await copy('jjjjjk');
    await copied().toMatch(/^npx render-loop accept orders\/1 --shown \S+$/);
    await copy('k');
    await copied().toMatch(/^npx render-loop accept golden\/shop\/catalog\.png --shown \S+$/);
    await page.locator('tr', { hasText: '5 pages' }).getByText('Copy accept command').click();
    await copied().toMatch(/^npx render-loop accept --partial --group [\da-f]{8} --shown \S+$/);
  });

  test('j keeps its place after a click on text, or in a frame', async () => {
    const page = await open(url);
    const current = () => page.locator('[aria-current] > summary > code').textContent();
    const row = goldenRow(page, 'orders/2');
    await row.locator('summary').click();
    await row.getByText('Drawn without').click();
    await page.keyboard.press('j');
    expect(await current()).toBe('orders/3');
    await frameOf(row, 'After').getByText('Order 2').first().click();
    await eventually(current).toBe('orders/2');
    await page.keyboard.press('k');
    expect(await current()).toBe('orders/1');
  });

  test('follows the system theme until a key turns it, and fits a phone', async () => {
    const page = await open(url);
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    expect(await background()).toBe('rgb(255, 255, 255)');
    await page.emulateMedia({ colorScheme: 'dark' });
    expect(await background()).toBe('rgb(20, 23, 28)');
    await page.keyboard.press('t');
    expect(await background()).toBe('rgb(255, 255, 255)');
    await page.setViewportSize({ width: 360, height: 700 });
    await page.getByAltText('After').waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });

  test('page text stays text', async () => {
    const page = await open(url);
    const row = goldenRow(page, 'hostile');
    expect(await frameOf(row, 'After').locator('h2').textContent()).toContain('<script>window.hacked=1</script>');
    await row.getByText('Markup').click();
    expect(await row.locator('.diff').textContent()).toContain('window.hacked=1');
    expect(await page.evaluate(() => window.hacked)).toBeUndefined();
    expect(page.errors).toEqual([]);
    expect(app.read('r.htm')).not.toMatch(/[^\P{Cc}\n\t]|\u202e|^\s*::|##\[/mu);
  });
});

describe('the Page view', () => {
  test('outlines each change, scrolls both sides to it, and runs and loads nothing', async () => {
    const active =
      '<link rel=stylesheet href=/a.css><link rel=preconnect href=/><meta http-equiv=refresh content="0;/b"><base href=/c>' +
      '<img src=/d.png alt=Logo><iframe src=/e></iframe><video poster=/f src=/g></video><svg><image href=/h /></svg>' +
      '<a href=/i onclick="parent.hacked=1" style="background:url(/j)">Link</a><form action=/k><input type=image src=/l autofocus></form>';
    const html = (price, extra) =>
      `<!doctype html><title>Shop</title>${active}${paragraphs(80, (n) => `Intro ${n}`)}<p id=price>Now ${price}</p>` +
      `${paragraphs(80, (n) => `More ${n}`)}${extra}${paragraphs(40, (n) => `End ${n}`)}`;
    const page = await openReport(await changed({ shop: html('$10', '<h2>Sale</h2>') }, { shop: html('$12', '') }));
    const [before, after] = ['Before', 'After'].map((side) => frameOf(page, side));
    for (const [frame, price] of [
      [before, '10'],
      [after, '12'],
    ]) {
      await eventually(() => frame.locator('mark').evaluate(isInView)).toBe(true);
      expect(await frame.locator('[data-change=text] mark').textContent()).toBe(price);
      expect(await frame.locator('[data-change=text]').evaluate((own) => getComputedStyle(own).outlineStyle)).toBe(
        'solid',
      );
    }
    await page.getByRole('button', { name: 'Next change' }).click();
    expect(await before.getByText('Sale').evaluate(isInView)).toBe(true);
    expect(await after.getByText('More 79').evaluate(isInView)).toBe(true);

    expect(await after.getByText('img Logo').count()).toBe(1);
    expect(await after.locator('[src], [href], [style], [onclick], script, link, form').count()).toBe(0);
    expect(await page.locator('iframe').first().getAttribute('sandbox')).toBe('allow-same-origin');
    expect(await page.getByText('Drawn without the site’s styles').isVisible()).toBe(true);
    expect([page.requests, page.errors]).toEqual([[page.url()], []]);
    await after.getByText('Link').click();
    expect(page.requests).toHaveLength(1);
  });

  test('shows a change that takes no room in a browser', async () => {
    const html = (robots) => `<!doctype html><meta name=robots content=${robots}><meta name=other content=x><p>Hi</p>`;
    const page = await openReport(await changed({ home: html('index') }, { home: html('noindex') }));
    expect(await frameOf(page, 'After').locator('[data-change]').textContent()).toBe(
      '<meta content="noindex" name="robots">',
    );
  });

  test('shows a missing golden, and says in its line what it reads', async () => {
    const app = new Folder();
    await check(app, { account: '<h1>500 Internal Server Error</h1>' }, { update: 'none' });
    const page = await openReport(app);
    for (const part of ['tr.cause', 'summary'])
      expect(await page.locator(part).textContent()).toContain('500 Internal');
    expect(await frameOf(page, 'After').locator('h1').textContent()).toBe('500 Internal Server Error');
  });

  test('shows added and removed pages against git', async () => {
    const app = new Folder();
    await check(app, { checkout: '<h1>Pay now</h1>' });
    await commitAll(app);
    app.remove('golden/checkout.html');
    await check(app, { blog: '<h1>Our news</h1>' });
    const page = await openReport(app, '--base', 'HEAD');
    expect(await frameOf(goldenRow(page, 'blog'), 'After').locator('h1').textContent()).toBe('Our news');
    expect(await frameOf(goldenRow(page, 'checkout'), 'Before').locator('h1').textContent()).toBe('Pay now');
  });

  test('does not pass a golden that has changed since for the old side', async () => {
    const app = await changed({ home: '<p>One</p>' }, { home: '<p>Two</p>' });
    app.write({ 'golden/home.html': app.read('golden/home.html').replace('One', 'Three') });
    const page = await openReport(app);
    await page.getByText('The golden is not the one that this check read').waitFor();
    expect(await page.locator('iframe').count()).toBe(1);
  });
});

describe('screenshots', () => {
  let url;
  beforeAll(async () => {
    const plain = tallShot();
    const after = {
      tall: tallShot({ mark: 4000 }),
      banner: tallShot({ banner: 600, mark: 3000 }),
      grown: tallShot({ footer: 300 }),
    };
    url = (await openReport(await changed({ tall: plain, banner: plain, grown: plain }, after))).url();
  });
  const allInView = (row, at, alts) =>
    eventually(async () =>
      (await picturesAt(row, at)).map(({ alt, inView, scale }) => inView && scale >= 0.75 && alt),
    ).toEqual(alts);

  test.each([1280, 390])('every view opens on the change at a readable size, %i px wide', async (width) => {
    const page = await open(url);
    await page.setViewportSize({ width, height: 720 });
    await page.reload();
    for (const [name, at] of [
      ['tall', [1030, 4007]],
      ['grown', [100, 5560]],
    ]) {
      const row = goldenRow(page, name);
      await allInView(row, at, ['Before', 'After']);
      await row.getByText('Slider').click();
      await allInView(row, at, ['Before', 'After']);
      await row.getByText('Diff picture').click();
      await allInView(row, at, ['Changed pixels']);
    }
  });

  test('the next region is found on both sides of a shift, and zoom keeps one scale', async () => {
    const page = await open(url);
    const row = goldenRow(page, 'banner');
    await allInView(row, [100, 630], ['Before', 'After']);
    await row.getByRole('button', { name: 'Next region' }).click();
    const at = { Before: [1030, 3007], After: [1030, 3067] };
    await allInView(row, at, ['Before', 'After']);
    expect(await row.locator('.toolbar').textContent()).toContain(
      'region 2 of 2›60×14 changed at 1000,3060, 60 px lower than before',
    );
    await page.keyboard.press('+');
    expect(await picturesAt(row, at)).toMatchObject([
      { scale: 1.5, inView: true },
      { scale: 1.5, inView: true },
    ]);
    const scrollers = row.locator('.scroller:visible');
    await scrollers.first().evaluate((own) => own.scrollTo(10, 20));
    await eventually(() => scrollers.last().evaluate((own) => [own.scrollLeft, own.scrollTop])).toEqual([10, 20]);
  });

  test('the slider is dragged on the picture', async () => {
    const page = await open(url);
    const row = goldenRow(page, 'tall');
    await row.getByText('Slider').click();
    await row.locator('.stage').hover();
    const { x, y, width } = await row.locator('.stage').boundingBox();
    await page.mouse.down();
    await page.mouse.move(x + width / 4, y + 200);
    await page.mouse.up();
    expect(await row.locator('.after .scroller').evaluate((own) => getComputedStyle(own).clipPath)).toContain('25%');
    expect(await row.getByRole('slider').inputValue()).toBe('25');
  });

  test('an update keeps its pictures and pages until the next run', async () => {
    const after = { shot: image('digit.png'), home: '<p>Two</p>' };
    const app = await changed({ shot: image('base.png'), home: '<p>One</p>' }, after, { update: 'all' });
    const page = await openReport(app);
    await eventually(() => page.locator('img').evaluateAll((all) => all.map((own) => own.naturalWidth))).toEqual([
      1280, 1280, 1280,
    ]);
    expect(await frameOf(page, 'Before').locator('p').textContent()).toBe('One');
    await check(app, after);
    expect(app.has('.render-loop/updated')).toBe(false);
  });
});

test('long lists open to their ends, and the filter reaches there', async () => {
  const html = (word) => paragraphs(400, (n) => `<b id="row-${n}">${word}${(n * 7919).toString(36)}q</b>`);
  const app = new Folder();
  const many = Object.fromEntries(Array.from({ length: 25 }, (_, n) => [`old/${n}`, `<p>Page ${n}</p>`]));
  await check(app, { long: html('was'), other: '<p>1</p>', ...many });
  await commitAll(app);
  await check(app, { long: html('now'), other: '<p>2</p>' }, { update: 'all' });
  await app.run('mv', ['golden/old', 'golden/new']);
  const page = await openReport(app, '--base', 'HEAD');
  const last = `now${(399 * 7919).toString(36)}q`;
  await page.fill('#filter', last);
  expect(await shownGoldens(page)).toEqual(['long']);
  const row = goldenRow(page, 'long');
  await row.locator('.changes + .more').click();
  expect(await row.locator('.changes li').count()).toBe(400);

  await page.fill('#filter', 'old/9');
  expect(await page.locator('section li:visible').allTextContents()).toEqual(['old/9 → new/9']);
  await page.fill('#filter', 'renamed');
  await page.getByText('Show 5 more').click();
  expect(await page.locator('section li:visible').count()).toBe(25);
});

test('a large run stays below 5 MB with an example of each cause, and says how to see the rest', async () => {
  const bulk = Array.from({ length: 45 }, () => `<pre>${randomBytes(60_000).toString('base64')}</pre>`);
  const pages = (name, last) =>
    Object.fromEntries(
      bulk.map((text, n) => [
        `page-${n + 10}`,
        `<h1>${name}</h1><p>a</p><p>b</p><p>c</p><p>d</p>${text}${n === 44 ? last : ''}`,
      ]),
    );
  const app = await changed(pages('Old', ''), pages('New', '<hr>'));
  const page = await openReport(app);
  expect(statSync(join(app.path, 'r.htm')).size).toBeLessThan(5_000_000);
  await frameOf(goldenRow(page, 'page-54'), 'After').locator('hr[data-change]').waitFor();
  const row = goldenRow(page, 'page-53');
  await row.locator('summary').click();
  await row.getByText('write the report again with --full, or run npx render-loop review --web').waitFor();
  expect(await row.locator('.new mark').textContent()).toBe('New');
  expect(await (await openReport(app, '--full')).locator('.left-out').count()).toBe(0);
});
