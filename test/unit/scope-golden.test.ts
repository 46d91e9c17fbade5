import fc from 'fast-check';
import { JSDOM } from 'jsdom';
import { expect, test } from 'vitest';
import { checkScope } from '../../src/index.ts';
import { SEEDED } from '../support/pages.ts';
import { goldenOf } from '../support/prepared.ts';

const app = (main) => `<!doctype html><div id="app"><nav>Shop</nav><main><h1>Cart</h1>${main}</main></div>`;
const CART = '<div class="cart"><p>Desk</p><p>Total 5</p></div>';
const FATAL = '<div class="cart error">Fatal error</div>';

function verdicts(before, after, selector, rules) {
  return [before, goldenOf(before, rules)].map((old) => {
    const { satisfied, changedInside } = checkScope(old, after, [selector], rules);
    return { satisfied, changedInside };
  });
}

test.for([
  ['a cart that takes the class of the scope', '#app .error', CART, FATAL, false],
  [
    'the same beside a real error',
    '#app .error',
    `<b class="error">a</b>${CART}`,
    `<b class="error">b</b>${FATAL}`,
    false,
  ],
  [
    'a cart that matches by its new content',
    '#app div:has(.error)',
    CART,
    '<div class="cart"><p class="error">Fatal</p></div>',
    false,
  ],
  ['a cart that matches by being emptied', '#app div:empty', CART, '<div class="cart"></div>', false],
  ['a cart that matches by losing a class', '#app div:not(.cart)', CART, CART.replace(' class="cart"', ''), false],
  ['a row that matches as the next one goes', '#app p:last-child', '<p>a 1</p><p>b</p>', '<p>a 2</p>', false],
  ['an error that appears', '#app .error', CART, `${CART}<p class="error">Sold out</p>`, true],
  ['an error that goes', '#app .error', `${CART}<p class="error">Sold out</p>`, CART, true],
  ['an error that changes its tag', '#app .error', '<p class="error">a</p>', '<ul class="error"><li>b</ul>', true],
  ['an error that loses its class', '#app .error', FATAL, CART, false],
  ['a scope after a sibling of the root', 'nav + main .cart', CART, FATAL, true],
  ['a scope that only the golden would match', 'h1 + p', '<script></script><p>a</p>', '<script></script>', false],
  ['a scope around the root', '#app', CART, FATAL, true],
  ['a generated id', '[id=":r5:"]', '<p id=":r5:">a</p>', '<p id=":r5:">b</p>', true],
])('%s has one verdict against a page and its golden', ([, selector, before, after, satisfied]) => {
  for (const rules of [{}, { root: 'main' }]) {
    const [withPage, withGolden] = verdicts(app(before), app(after), selector, rules);
    expect(withPage.satisfied).toBe(satisfied);
    expect(withGolden.satisfied).toBe(satisfied);
  }
});

test('a scope sees rows with no tbody, masked values and each of several roots as they were served', () => {
  const table = (price) => {
    const { document } = new JSDOM('<table></table>').window;
    const row = document.querySelector('table').appendChild(document.createElement('tr'));
    row.appendChild(document.createElement('td')).append(price);
    return document;
  };
  expect(checkScope(goldenOf(table('1')), table('2'), 'table > tr > td').satisfied).toBe(true);

  const masked = (state) => `<h1>a</h1><p class="css-1x2y3z ${state}" data-key="k7">${state}</p>`;
  const rules = { mask: ['p::attr(data-key)', 'p::attr(class, "css-{random}")'] };
  for (const selector of ['[data-key="k7"]', '.css-1x2y3z'])
    expect(checkScope(goldenOf(masked('on'), rules), masked('off'), selector, rules).satisfied).toBe(true);

  const two = (a, b) => `<div id="a"><section>${a}</section></div><div id="b"><section>${b}</section></div>`;
  const golden = goldenOf(two(1, 2), { root: 'section' });
  expect(checkScope(golden, two(1, 3), '#b section', { root: 'section' }).satisfied).toBe(true);
  expect(checkScope(golden, two(3, 2), '#b section', { root: 'section' }).satisfied).toBe(false);
});

test('an element that is gone is in scope only if it was so on either side of a script', () => {
  const after = '<h1>a</h1><script></script>';
  const golden = goldenOf(`${after}<p>b</p>`);
  expect(checkScope(golden, after, 'p').satisfied).toBe(true);
  expect(checkScope(golden, after, 'h1 + p').satisfied).toBe(false);
});

const { block } = fc.letrec((tie) => ({
  block: fc.record({
    tag: fc.constantFrom('div', 'div', 'section'),
    kind: fc.constantFrom('', 'cart', 'error', 'cart error'),
    lead: fc.constantFrom('', '', '<script></script>', '<aside class="ad">Buy</aside>'),
    content: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom('text', 'text', 'none'),
      fc.array(tie('block'), { minLength: 1, maxLength: 3 }),
    ),
  }),
}));

/** Each block has its own key, so that which one became which is never in doubt. */
function markupOf(blocks, path = 'k') {
  const markups = blocks.map(({ tag, kind, lead, content }, index) => {
    const key = `${path}${index}`;
    const inner = Array.isArray(content) ? markupOf(content, key) : { text: `Text ${key}`, none: '' }[content];
    return `${lead}<${tag} id="${key}" class="${kind}">${inner}</${tag}>`;
  });
  return markups.join('');
}

const visibleContent = (element) => [...element.childNodes].filter((node) => !node.matches?.('script, .ad'));
const EDITS = {
  text: (element) => element.append('New'),
  class: (element) => element.classList.toggle('error'),
  fatal(element) {
    element.classList.add('error');
    EDITS.empty(element);
    element.append('Fatal error');
  },
  empty: (element) => visibleContent(element).forEach((node) => node.remove()),
  child: (element) => element.insertAdjacentHTML('beforeend', '<p class="error">New</p>'),
  sibling: (element) => element.parentNode && element.insertAdjacentHTML('beforebegin', '<p class="error">New</p>'),
  remove: (element) => element.remove(),
};

const scopeSelector = fc
  .tuple(
    fc.constantFrom('', '', '#app ', '#app > main > ', 'nav + main ', '.cart ', '.error > ', 'script + ', '.ad ~ '),
    fc.constantFrom('.error', '.error', '.cart', 'section', 'div', '[id^=k]'),
    fc.constantFrom('', '', '', ':has(.error)', ':not(.error)', ':empty', ':nth-child(2)', ':last-child'),
  )
  .map((parts) => parts.join(''));

test.for([{}, { root: 'main' }])('a golden and its page give the same verdict, with the rules %j', (given) => {
  const rules = { ...given, mask: ['.ad'] };
  const parser = new new JSDOM().window.DOMParser();
  const seen = { true: 0, false: 0 };
  const edits = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...Object.keys(EDITS))), { minLength: 1, maxLength: 2 });
  const blocks = fc.array(block, { minLength: 2, maxLength: 4 });
  const property = fc.property(blocks, edits, fc.array(scopeSelector, { minLength: 6 }), (page, picks, selectors) => {
    const before = app(markupOf(page));
    const document = parser.parseFromString(before, 'text/html');
    const unseen = () => document.querySelectorAll('script, .ad').length;
    const [unseenBefore, elementsBefore] = [unseen(), [...document.querySelectorAll('main [id]')]];
    for (const [pick, edit] of picks) EDITS[edit](elementsBefore[pick % elementsBefore.length]);
    const after = `<!doctype html>${document.documentElement.outerHTML}`;
    const removed = elementsBefore.some((element) => !element.isConnected);
    for (const selector of selectors) {
      const [withPage, withGolden] = verdicts(before, after, selector, rules);
      seen[withPage.satisfied]++;
      const context = `${selector}\n${before}\n${after}`;
      const leansOnUnseen = removed && unseenBefore > 0 && /script|\.ad|-child|:empty/.test(selector);
      if (!leansOnUnseen) expect(withGolden, context).toEqual(withPage);
      // A golden cannot tell where a removed element stood among scripts and masked elements, so it may be stricter.
      else if (unseen() === unseenBefore && !withPage.satisfied) expect(withGolden.satisfied, context).toBe(false);
    }
  });
  fc.assert(property, { ...SEEDED, numRuns: SEEDED.numRuns / 2 });
  expect(Math.min(seen.true, seen.false)).toBeGreaterThan(SEEDED.numRuns / 5);
});
