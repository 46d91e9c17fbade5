import { describe, expect, test } from 'vitest';
import { HTML } from '../../src/check/kinds/html.ts';
import { changesIn } from '../../src/format/groups.ts';
import { groupsOfPairs, linesOfPairs, outcomeOf } from '../support/causes.ts';
import { goldenOf } from '../support/prepared.ts';

const times = (amount, item) => Array.from({ length: amount }, (_, index) => item(index));
/** `[[old|new]]` in a page stands for its two versions. */
const pair = (page) => [1, 2].map((side) => page.replace(/\[\[(.*?)\|(.*?)\]\]/gs, (...found) => found[side]));
const lines = (...pages) => linesOfPairs(pages.map(pair));
const NAMES = ['Oak', 'Elm', 'Fir', 'Yew', 'Ash'];

describe('one template edit is one line', () => {
  test.each([
    [
      'a class, whatever the element and its other classes',
      ['<a class="[[old|new]] x">a</a>', '<p class="[[old|new]] y z">b</p><b class="[[old|new]]">c</b>'],
      'a.new, p.new, b.new  class −old +new (3 times) ×2',
    ],
    [
      'a parameter of different URLs',
      ['<a href="/a?c=[[0|1]]&x=1">a</a>', '<a href="/b?y=2&c=[[0|1]]#top">b</a>'],
      'a  href parameter c=0 → c=1 ×2',
    ],
    [
      'a new parameter with a value of each page',
      NAMES.map((name) => `<a href="/login[[|?from=${name}]]">a</a>`),
      'a  href parameter from=Oak added (value varies) ×5',
    ],
    [
      'a label in text, alt and title',
      ['<b>[[Basket|Cart]]</b><img alt="[[Basket|Cart]]">', '<a title="Your [[Basket|Cart]]">a</a>'],
      'b, img, a  alt, text and title "…Basket…" → "…Cart…" (3 times) ×2',
    ],
    [
      'a block with a text of each page',
      NAMES.map((name) => `<main><h1>a</h1>[[|<p class=tip>See <a href="/${name}">${name}</a></p>]]</main>`),
      'p.tip (a)  added "See Oak" (href varies, text varies) ×5',
    ],
    [
      'a block that went',
      NAMES.map((name) => `<nav>[[<div><h4>Last</h4>${name}</div>|]]<div><h4>Next</h4>x</div></nav>`),
      'nav > div:nth-of-type(1)  removed "Last Oak" (text varies) ×5',
    ],
    [
      'a block that moved',
      NAMES.map((name) => `<nav>[[<div>${name}</div>|]]<p>a</p><p>b</p>[[|<div>${name}</div>]]</nav>`),
      'nav > div  moved "Oak" (text varies) ×5',
    ],
    ['a new tag', NAMES.map((name) => `[[<h4>|<h3>]]${name}[[</h4>|</h3>]]`), 'h3  tag h4 → h3 ×5'],
    ['more words', NAMES.map((name) => `<h1>${name}[[| - Shop]]</h1>`), 'h1  gains " - Shop" ×5'],
    [
      'a number, with the word that names it',
      NAMES.map((name) => `<a href="/${name}/page/[[0|1]]">a</a>`),
      'a  href "…page/0…" → "…page/1…" ×5',
    ],
    [
      'a number among different words, as an example',
      NAMES.map((name) => `<p>[[3|4]] ${name}</p>`),
      'p  "3 Oak" → "4 Oak" (the rest varies) ×5',
    ],
    ['a thousand equal changes', ['<p class=x>[[old|new]]</p>'.repeat(1000)], 'p.x  "old" → "new" (1,000 times) ×1'],
    [
      'a thousand blocks with different texts',
      [times(1000, (index) => `<p>Row ${index}[[|<b class=id>${index}</b>]]</p>`).join('')],
      'b.id  added "0" (1,000 times, text varies) ×1',
    ],
  ])('%s', (_, pages, line) => expect(lines(...pages)).toEqual([line]));
});

describe('what its line does not say stands alone', () => {
  const form = (value, product = 'a') =>
    `<main><h1>a</h1>[[|<form><input name=product value=${product}><input name=qty value=${value}>Buy</form>]]</main>`;

  test.each([
    ['NaN', 'form (a)  added "Buy" with value "NaN" ×1'],
    ['7', 'form (a)  added "Buy" (with value "7") ×1'],
  ])('a form with the value %s on the fourth page', (value, line) => {
    expect(lines(form(1), form(1), form(1), form(value))).toEqual([line, 'form (a)  added "Buy" ×3']);
    expect(lines(form(1, 'a'), form(1, 'b'), form(1, 'c'), form(value, 'd'))[1]).toMatch(/\(value varies\) ×3$/);
  });

  test('a broken value among texts that vary', () => {
    const pages = ['$1', '$2', '$3', '$NaN'].map((price) => `<h1>a</h1>[[|<p>${price}</p>]]`);
    expect(lines(...pages)).toEqual(['p (a)  added "$NaN" ×1', 'p (a)  added "$1" (text varies) ×3']);
  });

  test('a second block beside one whose text varies', () => {
    const pages = NAMES.map((name, at) => `<ul><li>a</li>[[|<li>${name}</li>${at === 4 ? '<li>Oops</li>' : ''}]]</ul>`);
    expect(lines(...pages).map((line) => line.split('  ')[1])).toEqual([
      'added "Ash" ×1',
      'added "Oops" ×1',
      'added "Oak" (text varies) ×4',
    ]);
  });

  test('the same attribute in a place that one page has', () => {
    const page = (other) => `<button id=save [[|disabled]]>a</button><button id=delete ${other}>b</button>`;
    expect(lines(page(''), page(''), page('[[|disabled]]'))).toEqual([
      '#delete  disabled added ×1',
      '#save  disabled added ×3',
    ]);
  });

  test('places that few pages have, though they have several', () => {
    const buttons = (ids) => ids.map((id) => `<button id=${id} [[|disabled]]>a</button>`).join('');
    const others = [
      ['c', 'd'],
      ['c', 'd'],
      ['c', 'd', 'e'],
    ];
    expect(lines(...times(10, (index) => buttons(['a', 'b', ...(others[index] ?? [])])))).toEqual([
      '#e  disabled added ×1',
      '#c, #d  disabled added (6 times) ×3',
      '#a, #b  disabled added (20 times) ×10',
    ]);
  });

  test('a space lost beside children that stayed, while another came', () => {
    expect(lines('<p><b>Was</b>[[ |]]<i>20</i>[[| <a>Buy</a>]]</p>')).toEqual([
      'p  "Was·20" → "Was20" ×1',
      'a  added "Buy" ×1',
    ]);
  });
});

describe('knock-on', () => {
  const row = (name, at) =>
    `<p class="${at % 2 ? 'even' : 'odd'}"><label for="f${at}">${name}</label><input id="f${at}" name="form-${at}-x"></p>`;
  const rows = (names) => `<form>${names.map(row).join('')}</form>`;
  const effects = (...pages) => groupsOfPairs([pages]).map(({ effect }) => effect);

  test.each([
    ['an insertion', ['New', ...NAMES], 'added "New" (20 knock-on changes)'],
    ['a removal', NAMES.toSpliced(1, 1), 'removed "Elm" (12 knock-on changes)'],
    ['a move', ['Fir', 'Oak', 'Elm', 'Yew', 'Ash'], 'moved "Fir" (11 knock-on changes)'],
  ])('is counted with %s that explains it', (_, names, effect) => {
    expect(effects(rows(NAMES), rows(names))).toEqual([effect]);
  });

  test('follows generated ids through the page', () => {
    const page = (ids) =>
      ids.map((id) => `<div><a aria-controls=":r${id}:">${id}</a><p id=":r${id}:">x</p></div>`).join('');
    expect(effects(page([1, 2]), page([0, 1, 2]))).toEqual(['added "0 x" (4 knock-on changes)']);
  });

  test.each([
    [
      'swapped labels',
      '<p><label for=f[[1|2]]>A</label><input id=f1></p><p><label for=f[[2|1]]>B</label><input id=f2></p>',
      3,
    ],
    ['the key of a record', '<p><input name="qty[104[[1|7]]]"></p><p><input name="qty[105[[2|8]]]"></p>', 3],
    ['a dropped table-striped', '<table class="table[[ table-striped|]]"><tr><td>a</table>', 2],
    ['a stripe that one row lost', '<p class="[[odd|]]">a</p><p class=even>b</p><p class=odd>c</p>', 2],
  ])('never takes %s', (_, markup, amount) => {
    const groups = groupsOfPairs([pair(`<div>${markup}[[|<p class=tip>Tip</p>]]</div>`)]);
    expect(groups.map(({ knockOn }) => knockOn)).toEqual(times(amount, () => 0));
  });

  test('leaves out a reference that a real shift does not explain', () => {
    const after = rows(['New', ...NAMES]).replace('for="f3"', 'for="f1"');
    expect(effects(rows(NAMES), after)).toContain('for "f2" → "f1"');
  });
});

test('a reversed order leads with the moved rows', () => {
  const page = (order, rows) =>
    times(5, (index) => `<a href="?c${index}=${order}">${index}</a>`).join('') +
    `<table>${rows.map((index) => `<tr><td>Item ${index}`).join('')}</table>`;
  const rows = times(400, (index) => index);
  const pages = [page('asc', rows), page('desc', rows.toReversed())];
  const outcome = outcomeOf('list', goldenOf(pages[0]), pages[1]);
  expect(HTML.describe(outcome, 3)[0]).toMatch(/: moved "Item 399" \(399 times, text varies\)$/);
  const groups = groupsOfPairs([pages]);
  expect(groups.map(({ change }) => change.kind)).toEqual(['moved', ...times(5, () => 'attribute')]);
  expect(groups.map((group) => changesIn(group, group.outcomes[0]).length)).toEqual([295, 1, 1, 1, 1, 1]);
});

test.each([
  ['a decomposed accent', 'caf\u00e9', 'cafe\u0301', '"caf\\u00e9" → "cafe\\u0301"'],
  ['a joiner', 'ab', 'a\u200db', '"ab" → "a\\u200db"'],
  ['a Cyrillic letter', 'pay', 'p\u0430y', '"pay" → "p\\u0430y"'],
  ['a hyphen that does not break', 'e-mail', 'e\u2011mail', '"e-mail" → "e\\u2011mail"'],
  ['no accent that anyone sees', 'cafe', 'café', '"cafe" → "café"'],
])('a line spells out %s', (_, before, after, effect) => {
  expect(lines(`<p>[[${before}|${after}]]</p>`)).toEqual([`p  ${effect} ×1`]);
});

test('the short diff of a cause shows that edit alone', () => {
  const groups = groupsOfPairs([pair('<a class="[[a|b]]" href="/[[old|new]]">x</a>[[|<p>Hi</p>]]')]);
  expect(groups.map((group) => group.lines)).toEqual([
    ['+<p>Hi</p>'],
    ['-<a class="a" href="/new">', '+<a class="b" href="/new">'],
    ['-<a class="b" href="/old">', '+<a class="b" href="/new">'],
  ]);
});
