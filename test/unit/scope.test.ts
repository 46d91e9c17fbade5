import { expect, test } from 'vitest';
import { checkScope } from '../../src/index.ts';
import { goldenOf } from '../support/prepared.ts';

test.for([
  ['an inline element that appears', '<p>Desk</p>', '<p>Desk <b class="s">6</b></p>', true],
  ['an element that goes', '<p>a</p><p class="s">5</p>', '<p>a</p>', true],
  ['an empty element that fills', '<p>Desk <b class="s"></b></p>', '<p>Desk <b class="s">6</b></p>', true],
  ['a space inside the scope', '<p>Desk <b class="s">5 </b> each</p>', '<p>Desk <b class="s">6</b> each</p>', true],
  [
    'scoped rows in another order',
    '<ul><li class="s">a</li><li class="s">b</li></ul>',
    '<ul><li class="s">b</li><li class="s">a</li></ul>',
    true,
  ],
  [
    'a new generated id inside',
    '<div class="s"></div><label for=":r1:">A</label><input id=":r1:">',
    '<div class="s"><input id=":r1:"></div><label for=":r2:">A</label><input id=":r2:">',
    true,
  ],
  [
    'a label outside that points at another field inside',
    '<div class="s"><input id=":r1:"><input id=":r2:"></div><label for=":r1:">x</label>',
    '<div class="s"><input id=":r1:"><input id=":r2:"></div><label for=":r2:">x</label>',
    false,
  ],
  [
    'a label outside that points at nothing',
    '<div class="s"><input id=":r1:"></div><label for=":r1:">x</label>',
    '<div class="s"><input id=":r1:"></div><label for=":r9:">x</label>',
    false,
  ],
  [
    'a label outside whose field inside got a neighbour',
    '<div class="s"><input id=":r1:" name="a"></div><label for=":r1:">x</label>',
    '<div class="s"><input id=":r1:" name="b"><input id=":r2:" name="a"></div><label for=":r2:">x</label>',
    true,
  ],
  ['the space before the scope', '<p>Desk <b class="s">5</b></p>', '<p>Desk<b class="s">5</b></p>', false],
  [
    'one of the spaces around the scope',
    '<p>Desk <b class="s">5</b> each</p>',
    '<p>Desk <b class="s">5</b>each</p>',
    false,
  ],
  ['a move past a sibling', '<h2>Desk</h2><p class="s">5</p>', '<p class="s">5</p><h2>Desk</h2>', false],
  ['a move within a sentence', '<p>from <b class="s">5</b> up</p>', '<p>from up <b class="s">5</b></p>', false],
  [
    'an element that takes the class of the scope',
    '<p class="s">5</p><p>Terms</p>',
    '<p class="s">5</p><p class="s">Other</p>',
    false,
  ],
  ['an attribute of the parent', '<div><p class="s">5</p></div>', '<div hidden><p class="s">6</p></div>', false],
])('%s', ([, before, after, satisfied]) => {
  for (const old of [before, goldenOf(before, {})]) {
    const result = checkScope(old, after, ['.s']);
    expect([result.satisfied, result.outside.length === 0]).toEqual([satisfied, satisfied]);
  }
});

test('a leak lists only what is outside, named as on the whole page', () => {
  const table = (price, stock) =>
    `<table><tr><th>Item<th>Price<th>Stock<tr><td>Desk<td class="price">${price}<td class="stock">${stock}</table>`;
  expect(checkScope(table(5, 1), table(6, 0), '.price')).toEqual({
    satisfied: false,
    changedInside: true,
    reason: '1 change(s) outside the expected scope',
    outside: [{ kind: 'text', selector: 'td.stock', context: 'Desk / Stock', before: '1', after: '0' }],
  });
});

test('a selector that matches only what is masked or left out matches no element', () => {
  const page = '<p>a</p><p class="chat">b</p><script></script>';
  for (const selector of ['.chat', 'script'])
    expect(checkScope(page, page, [selector], { mask: ['.chat'] }).reason).toContain('matched no element');
});

test.for([
  ['a position that counts a script', 'main > p:nth-child(2)', {}],
  ['an ancestor of the root', '#app > main p.a', { root: 'main' }],
])('against a golden, the scope may lean on %s', ([, selector, rules]) => {
  const page = (a, b) => `<div id="app"><main><script></script><p class="a">${a}</p><p>${b}</p></main></div>`;
  const golden = goldenOf(page(1, 1), rules);
  expect(checkScope(golden, page(2, 1), [selector], rules).satisfied).toBe(true);
  expect(checkScope(golden, page(1, 2), [selector], rules).satisfied).toBe(false);
});

test('no selector, an invalid one and an empty page are errors', () => {
  expect(() => checkScope('<p>a</p>', '<p>a</p>', [])).toThrow('at least one selector');
  expect(() => checkScope('<p>a</p>', '<p>a</p>', ['p >'])).toThrow(
    'Invalid CSS selector "p >": it ends with a combinator.',
  );
  expect(() => checkScope('<p>a</p>', '', ['p'])).toThrow('The page is empty');
});
