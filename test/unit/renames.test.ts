import { expect, test } from 'vitest';
import { report } from '../../src/operations/report.ts';
import { contextOf } from '../support/context.ts';
import { Folder } from '../support/folder.ts';
import { check, commitAll } from '../support/review-project.ts';

const links = Array.from({ length: 60 }, (_, index) => `<li><a href="/c/${index}">Category ${index}</a>`).join('');
const LAYOUTS = {
  landmarks: (title, body) => `<!doctype html><title>${title}</title><nav><ul>${links}</ul></nav><main>${body}</main>`,
  divs: (title, body) => `<!doctype html><title>${title}</title><div><ul>${links}</ul></div><div>${body}</div>`,
};
const texts = (word, amount, from = 0) =>
  Array.from({ length: amount }, (_, index) => `<p>${word} ${from + index}</p>`).join('');

/** The report after the goldens of `before` gave way to those of `after`. */
async function replaced(before, after, { others = {}, rules } = {}) {
  const app = new Folder();
  await check(app, { ...before, ...others });
  await commitAll(app);
  for (const name of Object.keys(before)) app.remove(`golden/${name}.html`);
  await check(app, after, { rules });
  const found = await report(contextOf(app), { base: 'HEAD' });
  return { ...found.report, pairs: found.report.renamed.map(({ from, to }) => `${from} → ${to}`).sort() };
}

test.each([
  ['landmarks', true],
  ['landmarks', false],
  ['divs', true],
  ['divs', false],
])('pages that share only a layout of %s are no rename (other goldens: %s)', async (layout, hasOthers) => {
  const page = LAYOUTS[layout];
  const found = await replaced(
    { checkout: page('Checkout', '<h1>Checkout</h1><p>Pay by card</p><p>Total</p>') },
    { blog: page('Blog', '<h1>Blog</h1><p>Our news</p><p>Older posts</p>') },
    { others: hasOthers ? { home: page('Home', '<h1>Welcome</h1>') } : {} },
  );
  expect(found).toMatchObject({ pairs: [], removed: ['checkout'], outcomes: [{ status: 'written', changes: [] }] });
});

test('a page that kept its own content is renamed, though its layout changed', async () => {
  const body = `<h1>Cart</h1>${texts('Item', 6)}`;
  const found = await replaced(
    { cart: LAYOUTS.landmarks('Cart', body) },
    { basket: `<!doctype html><title>Cart</title><header>New</header><main>${body}<p>Coupon</p></main>` },
  );
  expect(found.pairs).toEqual(['cart → basket']);
});

test('the best match is paired first, whatever the order of the names', async () => {
  const page = (body) => LAYOUTS.landmarks('Shop', body);
  const found = await replaced(
    { old: page(texts('Line', 20)) },
    { a: page(texts('Line', 16) + texts('Other', 4)), z: page(`${texts('Line', 20)}<p>More</p>`) },
  );
  expect(found.pairs).toEqual(['old → z']);
});

test('what a new mask hides does not count', async () => {
  const page = LAYOUTS.landmarks('News', `<h1>News</h1><p>Today</p><div class="feed">${texts('Post', 30)}</div>`);
  expect((await replaced({ news: page }, { latest: page }, { rules: { mask: ['.feed'] } })).pairs).toEqual([
    'news → latest',
  ]);
});

test('equal pages go to the nearest name', async () => {
  const found = await replaced(
    { 'v1/de': '<p>x</p>', 'v1/english': '<p>x</p>' },
    { 'a/english': '<p>x</p>', 'v2/de': '<p>x</p>' },
  );
  expect(found.pairs).toEqual(['v1/de → v2/de', 'v1/english → a/english']);
});

test('each of many goldens is compared with its own old version, in whatever order it is asked for', async () => {
  const numbers = Array.from({ length: 40 }, (_, number) => number + 10);
  const pages = (word) =>
    Object.fromEntries(numbers.map((n) => [`page-${n}`, `<h1>Page ${n}</h1><p>${word} ${n}</p><p>${word} again</p>`]));
  const app = new Folder();
  await check(app, pages('Oak'));
  await commitAll(app);
  app.remove('golden');
  await check(app, pages('Ash'));
  const found = await report(contextOf(app), { base: 'HEAD' });
  expect(found.report.outcomes).toHaveLength(40);
  for (const [index, outcome] of [...found.report.outcomes.entries()].reverse()) {
    const { changes, diff } = found.wholeOf(outcome);
    expect(changes.map(({ before }) => before)).toEqual([`Oak ${numbers[index]}`, 'Oak again']);
    expect(diff).toContain(`+<p>Ash ${numbers[index]}</p>`);
    expect(String(found.contentsOf(outcome).before)).toContain(`Oak ${numbers[index]}`);
  }
});
