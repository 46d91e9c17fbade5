import fc from 'fast-check';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchOptions } from '../../.tools/chromium.mjs';
import { compare, normalize } from '../../src/index.ts';
import { browserMarkup } from '../../src/capture/browser/target.ts';
import { domMarkup } from '../../src/capture/in-page/dom-markup.ts';
import { SEEDED, page as randomPage, soup } from '../support/pages.ts';
import { serve } from '../support/server.ts';

let browser, tab;
beforeAll(async () => {
  browser = await chromium.launch(launchOptions());
  tab = await browser.newPage();
});
afterAll(() => browser.close());

test('tag soup gives the tree that Chromium builds', async () => {
  const pages = [
    // Chromium and the standard disagree about a form in a table that is inside a template.
    ...fc
      .sample(soup, { ...SEEDED, numRuns: SEEDED.numRuns * 4 })
      .filter((markup) => !/<template>.*<form>/s.test(markup)),
    '<!doctype html><p><select><button><b>x</b></button><div><option><img src=a>a<option>b</div><hr></select>c',
    '<!doctype html><table><tr><td><select><option>a<td>b<select><option>c</table>d',
  ];
  const built = await tab.evaluate(
    `${JSON.stringify(pages)}.map((page) => (${String(domMarkup)})(new DOMParser().parseFromString(page, 'text/html')))`,
  );
  // Which option is selected is live state, which markup alone does not have.
  const text = (markup) => normalize(markup).replaceAll('<option selected>', '<option>');
  expect(pages.filter((markup, index) => text(markup) !== text(built[index]))).toEqual([]);
});

test('canonical text shows in Chromium exactly as its page does', async () => {
  const pages = fc.sample(randomPage, SEEDED);
  const shown = (list) =>
    tab.evaluate(
      (all) =>
        all.map((markup) => {
          document.open();
          document.write(markup);
          document.close();
          return document.body.innerText;
        }),
      list,
    );
  const [original, canonical] = [await shown(pages), await shown(pages.map((markup) => normalize(markup)))];
  // innerText keeps a collapsible space at the end of a line, where none is drawn.
  const drawn = (text) => text.replace(/ +$/gm, '');
  expect(canonical.map(drawn)).toEqual(original.map(drawn));
});

test('a live page holds its shadow roots, frames and form state, and no password', async () => {
  const other = await serve(() => '<p>elsewhere</p>');
  const site = await serve(({ url }) =>
    url === '/frame'
      ? '<p>in the frame</p><iframe srcdoc="<b>deeper</b>"></iframe>'
      : `<!doctype html><form><input name="attributes"><input name="childNodes"><input name="nodeType" type="password"></form>
         <x-card><template shadowrootmode="open"><p>in the shadow</p></template></x-card>
         <iframe src="/frame"></iframe><iframe src="${other.url}"></iframe><noscript><p>no scripts</p></noscript>`,
  );
  await tab.goto(site.url);
  await tab.fill('[name=childNodes]', 'typed');
  await tab.fill('[type=password]', 'hunter2');
  const before = await browserMarkup(tab);
  for (const part of [
    'value="typed"',
    '<p>in the shadow</p>',
    '<p>in the frame</p>',
    '<b>deeper</b>',
    'not compared',
    '<p>no scripts</p>',
  ]) {
    expect(normalize(before)).toContain(part);
  }
  expect(before.body).not.toMatch(/hunter2|elsewhere/);

  await tab.frames()[1].evaluate(() => (document.querySelector('p').textContent = 'edited'));
  expect(compare(before, await browserMarkup(tab)).changes).toMatchObject([
    { before: 'in the frame', after: 'edited' },
  ]);
});

test.for([
  ['a frame', '<frameset><frame src="/inner"></frameset>'],
  ['an object', '<object type="text/html" data="/inner">Fallback</object>'],
  ['an SVG document', '<iframe src="/inner.svg"></iframe>'],
])('a live page holds the document of %s', async ([, outer]) => {
  const site = await serve(({ url }, response) => {
    if (url !== '/inner.svg') return url === '/inner' ? '<p>old</p>' : outer;
    response
      .setHeader('content-type', 'image/svg+xml')
      .end('<svg xmlns="http://www.w3.org/2000/svg"><text>old</text></svg>');
  });
  await tab.goto(site.url);
  const before = await browserMarkup(tab);
  await tab.frames()[1].evaluate(() => (document.querySelector('p, text').textContent = 'new'));
  expect(compare(before, await browserMarkup(tab)).changes).toMatchObject([{ before: 'old', after: 'new' }]);
});

test('a live page holds states that have no attribute', async () => {
  await tab.setContent('<input type="checkbox"><select><option>a</select><p popover>Tip</p>');
  const before = await browserMarkup(tab);
  await tab.evaluate(() => {
    document.querySelector('input').indeterminate = true;
    document.querySelector('select').selectedIndex = -1;
    document.querySelector('p').showPopover();
  });
  const { changes } = compare(before, await browserMarkup(tab));
  expect(changes.map(({ attribute }) => attribute)).toEqual(['indeterminate', 'nothing-selected', 'popover-open']);
});
