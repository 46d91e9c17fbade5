import { describe, expect, test } from 'vitest';
import { differenceOf } from '../../src/check/outcome.ts';
import { changeLines } from '../../src/diff/describe/change-text.ts';
import { placedChange } from '../../src/diff/describe/describe.ts';
import { compare } from '../../src/index.ts';
import { explained } from '../support/prepared.ts';

const printed = (before, after, rules) =>
  changeLines(explained(before, after, rules).changes.map(placedChange), { limit: 10 });
const list = (...items) => `<ul>${items.map((item) => `<li>${item}</li>`).join('')}</ul>`;
const form = (...names) =>
  `<form>${names.map((name, index) => `<p class="${index % 2 ? 'even' : 'odd'}"><label for="f-${index}">${name}</label> <input id="f-${index}"></p>`).join('')}</form>`;
const long = (word) =>
  `<p>${'Some words before it. '.repeat(20)}It ships in ${word} days. ${'Some words after it. '.repeat(20)}</p>`;

const stock = (heads, cells) => `<table><tr><th>${heads.join('<th>')}<tr><td>${cells.join('<td>')}</table>`;
const issues = (...items) =>
  list(
    ...items.map(
      ([id, title]) => `<a href="/issues/${id}">${title}</a> was opened last week by <b>Ann Lee</b> in Shop`,
    ),
  );

describe.for([
  [
    'values that trade cells',
    stock(['Item', 'Stock', 'Held', 'Sold'], ['Chair', 1, 0, 0]),
    stock(['Item', 'Stock', 'Held', 'Sold'], ['Chair', 0, 1, 0]),
    ['td:nth-of-type(2) (Chair / Stock): "1" → "0"', 'td:nth-of-type(3) (Chair / Held): "0" → "1"'],
  ],
  [
    'a column that moves',
    stock(['Item', 'Stock', 'Held', 'Sold'], ['Chair', 1, 2, 3]),
    stock(['Item', 'Held', 'Sold', 'Stock'], ['Chair', 2, 3, 1]),
    ['th:nth-of-type(4): moved "Stock"', 'td:nth-of-type(4) (Chair / Stock): moved "1"'],
  ],
  [
    'values that trade terms',
    '<dl><dt>Open<dd>3<dt>Closed<dd>2</dl>',
    '<dl><dt>Open<dd>2<dt>Closed<dd>3</dl>',
    ['dd:nth-of-type(1) (Open): "3" → "2"', 'dd:nth-of-type(2) (Closed): "2" → "3"'],
  ],
  [
    "a value that takes over its neighbour's",
    '<p>Was <b>$20</b>, now <b>$15</b></p>',
    '<p>Was <b>$15</b>, now <b>$10</b></p>',
    ['b:nth-of-type(1): "$20" → "$15"', 'b:nth-of-type(2): "$15" → "$10"'],
  ],
  [
    'one record that comes while another goes',
    issues([3, 'Lamp'], [2, 'Table'], [1, 'Chair']),
    issues([4, 'Sofa'], [3, 'Lamp'], [1, 'Chair']),
    [
      'li:nth-of-type(1): added "Sofa was opened last week by Ann Lee in Shop"',
      'li:nth-of-type(2): removed "Table was opened last week by Ann Lee in Shop"',
    ],
  ],
  [
    'an attribute on an element that holds its like',
    '<div><a><div>tea</div></a></div>',
    '<div title="Tea"><a><div>tea</div></a></div>',
    ['body > div: title added "Tea"'],
  ],
  [
    'text that brings out the space after its element',
    '<p><b><i hidden>x</i></b> tea</p>',
    '<p><b><i hidden>x</i>Green</b> tea</p>',
    ['b: "" → "Green"'],
  ],
  [
    'a link in the head',
    '<link rel="icon" href="/a"><link rel="manifest" href="/b"><p>a</p>',
    '<link rel="icon" href="/a"><link rel="manifest" href="/c"><p>a</p>',
    ['link[rel=manifest]: href "/b" → "/c"'],
  ],
  [
    'a price',
    '<h1>Oak chair</h1><p class="price">$1295</p>',
    '<h1>Oak chair</h1><p class="price">$995</p>',
    ['p.price (Oak chair): "$1295" → "$995"'],
  ],
  [
    'a swap',
    list('a', 'b', 'c', 'd'),
    list('a', 'd', 'c', 'b'),
    ['li:nth-of-type(2): moved "d"', 'li:nth-of-type(4): moved "b"'],
  ],
  [
    'a move with an edit',
    list('Oak chair in stock 5', 'Desk', 'Lamp'),
    list('Desk', 'Lamp', 'Oak chair in stock 4'),
    [
      'li:nth-of-type(3): moved "Oak chair in stock 4"',
      'li:nth-of-type(3): "Oak chair in stock 5" → "Oak chair in stock 4"',
    ],
  ],
  [
    'a move to another parent',
    '<main><p>a</p><p id="x">b</p></main><footer></footer>',
    '<main><p>a</p></main><footer><p id="x">b</p></footer>',
    ['#x: moved "b"'],
  ],
  [
    'an only child that changes lists',
    '<ul id="todo"><li>Milk</li></ul><ul id="done"></ul>',
    '<ul id="todo"></ul><ul id="done"><li>Milk</li></ul>',
    ['#done > li: moved "Milk"'],
  ],
  [
    'a heading in a wrapper',
    '<div><h2>Billing</h2></div><p>1</p>',
    '<div><h2>Billing</h2></div><p>2</p>',
    ['p (Billing): "1" → "2"'],
  ],
  [
    'a label around its field',
    '<label>Notes <textarea>a</textarea></label>',
    '<label>Notes <textarea>b</textarea></label>',
    ['textarea (Notes): "a" → "b"'],
  ],
  ['one more equal row', list('a', 'a', 'a'), list('a', 'a', 'a', 'a'), ['li:nth-of-type(4): added "a"']],
  [
    'a wrapper',
    '<h2>A</h2><p>b</p>',
    '<section class="card"><h2>A</h2><p>b</p></section>',
    ['section.card: added <section class="card">'],
  ],
  [
    'a wrapper of the same tag',
    '<div class="a"><p>b</p></div>',
    '<div class="w"><div class="a"><p>b</p></div></div>',
    ['div.w: added <div class="w">'],
  ],
  [
    'a plain wrapper of a plain div',
    '<div><p>b</p></div>',
    '<div><div><p>b</p></div></div>',
    ['body > div > div: added <div>'],
  ],
  [
    'a wrapper and an edit',
    '<h2>A</h2><p class="n">5</p>',
    '<main><h2>A</h2><p class="n">6</p></main>',
    ['main: added <main>', 'p.n (A): "5" → "6"'],
  ],
  [
    'a wrapper whose only content was edited',
    '<p class="n">5</p>',
    '<main><p class="n">6</p></main>',
    ['main: added <main>', 'p.n: "5" → "6"'],
  ],
  [
    'two wrappers taken away',
    '<div class="x"><div class="y"><p>b</p></div></div>',
    '<p>b</p>',
    ['div.x: removed <div class="x">', 'div.y: removed <div class="y">'],
  ],
  ['a word made bold', '<p>Hello big world</p>', '<p>Hello <b>big</b> world</p>', ['b: added <b>']],
  [
    'another tag around the same content',
    '<div><p>a</p><p>b</p></div>',
    '<section><p>a</p><p>b</p></section>',
    ['div: removed <div>', 'section: added <section>'],
  ],
  [
    'a class on a container',
    '<div class="a"><p>x</p></div>',
    '<div class="b"><p>x</p></div>',
    ['div.b: class "a" → "b"'],
  ],
  [
    'a value that moves to the next cell',
    '<table><tr><td>5</td><td>7</td></tr></table>',
    '<table><tr><td>7</td><td>9</td></tr></table>',
    ['td:nth-of-type(1): "5" → "7"', 'td:nth-of-type(2) (7): "7" → "9"'],
  ],
  [
    'a field',
    '<label for="q">Quantity:</label><input id="q" value="1" required>',
    '<label for="q">Quantity:</label><input id="q" value="2">',
    ['#q (Quantity): value "1" → "2"', '#q (Quantity): required removed'],
  ],
  [
    'a definition',
    '<dl><dt>Weight</dt><dd>5</dd><dt>Colour</dt><dd>red</dd></dl>',
    '<dl><dt>Weight</dt><dd>5</dd><dt>Colour</dt><dd>blue</dd></dl>',
    ['dd:nth-of-type(2) (Colour): "red" → "blue"'],
  ],
  ['an id that needs escaping', '<p id="1a:b">x</p>', '<p id="1a:b">y</p>', ['[id="1a:b"]: "x" → "y"']],
  [
    'a long text',
    long('two'),
    long('ten'),
    ['p: "…it. It ships in two days. Some words…" → "…it. It ships in ten days. Some words…"'],
  ],
  ['a space', '<p><b>a</b> <i>b</i></p>', '<p><b>a</b><i>b</i></p>', ['p: "a·b" → "ab"']],
  ['a no-break space', '<p>5&nbsp;kg</p>', '<p>5 kg</p>', ['p: "5\\u00a0kg" → "5·kg"']],
  ['indentation in pre', '<pre>if a:\n  b()</pre>', '<pre>if a:\nb()</pre>', ['pre: "if a:\\n··b()" → "if a:\\nb()"']],
  ['a control character', '<p>a</p>', '<p>a&#27;[2J</p>', ['p: "a" → "a\\u001b[2J"']],
  ['a lost doctype', '<!doctype html><p>a</p>', '<p>a</p>', ['html: removed <!doctype html>']],
  [
    'knock-on changes',
    form('Name', 'City', 'Phone'),
    form('Title', 'Name', 'City', 'Phone'),
    ['form > p:nth-of-type(1): added "Title"', '… and 9 knock-on changes (alternating classes, renumbered ids)'],
  ],
])('%s', ([, before, after, lines]) => {
  test('is told briefly', () => {
    expect(printed(before, after)).toEqual(lines);
  });
});

test('a change has exactly the public fields, with whole values', () => {
  const [before, after] = [long('two'), long('ten')];
  expect(compare(before, after).changes).toEqual([
    { kind: 'text', selector: 'p', context: null, before: before.slice(3, -5), after: after.slice(3, -5) },
  ]);
});

describe('where nothing but attributes changed', () => {
  const icons = (...names) =>
    `<nav>${names.map((name) => `<a href="/${name}"><img src="${name}.svg"></a>`).join('')}</nav>`;
  const kinds = (before, after) => compare(before, after).changes.map(({ kind }) => kind);

  test('each element is the one that stood in its place, also among equal ones', () => {
    const rows = (name) => list(...['A', 'A', 'B', 'A'].map((text) => `<b class="${name}">${text}</b>`));
    expect(compare(rows('old'), rows('new')).changes.map(({ selector, after }) => `${selector} ${after}`)).toEqual(
      [1, 2, 3, 4].map((row) => `li:nth-of-type(${row}) > b.new new`),
    );
  });

  test('elements with no text still move, come and go', () => {
    expect(kinds(icons('a', 'b', 'c'), icons('b', 'a', 'c'))).toEqual(['moved']);
    expect(kinds(icons('a', 'b', 'c'), icons('b', 'c', 'd'))).toEqual(['removed', 'added']);
  });

  test('a cause names the places of all its changes, though few changes are listed', () => {
    const page = (name) => `${`<p><b class="${name}">A</b></p>`.repeat(400)}<i class="${name}">B</i>`;
    const { causes, changes, changeCount } = differenceOf(explained(page('old'), page('new')));
    expect([changes.length, changeCount]).toEqual([300, 401]);
    expect(causes).toMatchObject([
      { count: 401, places: [{ length: 4 }, ['b.new', 'i.new'], ['b.new', 'i.new'], ['b', 'i']] },
    ]);
  });
});

test('a cell beside one that spans rows is named by its own column', () => {
  const table = (value) =>
    `<table><tr><th>Area<th>Item<th>Q1<tr><td rowspan="2">North<td>Desk<td>1<tr><td>Lamp<td>${value}</table>`;
  expect(compare(table(2), table(3)).changes[0].context).toBe('Lamp / Q1');
});

test('a selector counts the elements that masks hide', () => {
  const page = (text) => `<div class="chat">hi</div><div>a</div><div>${text}</div>`;
  expect(compare(page('b'), page('c'), { mask: ['.chat'] }).changes[0].selector).toBe('div:nth-of-type(3)');
});

test('a changed link target beside an insertion is not folded away', () => {
  const links = (...ids) => list(...ids.map(([name, id]) => `<a href="/item/${id}">${name}</a>`));
  expect(printed(links(['A', 1], ['B', 2]), links(['New', 1], ['A', 2], ['B', 3]))).toHaveLength(3);
});

test.for([
  ['<p class="t">At 08:53</p>', '<p class="t">At 08:54</p>', ['p.t::time']],
  [
    '<p class="t">Request 9f8e7d6c5b4a3f2e</p>',
    '<p class="t">Request 1a2b3c4d5e6f7a8b</p>',
    ['p.t::text("Request {hex}")'],
  ],
  [
    '<a class="n" href="/l?since=1798188896">x</a>',
    '<a class="n" href="/l?since=1798188899">x</a>',
    ['a.n::attr(href, "since={time}")'],
  ],
  ['<p class="w" id="w9f8e7d6c5b4">x</p>', '<p class="w" id="w1a2b3c4d5e6">x</p>', ['p.w::attr(id, "{random}")']],
  ['<p class="t">5 rows took 0.04 s</p>', '<p class="t">5 rows took 0.3 s</p>', ['p.t::text("took {number} s")']],
  ['<p class="t">Ships in 3 days</p>', '<p class="t">Ships in 5 days</p>', []],
  ['<p class="price">$1295</p>', '<p class="price">$995</p>', []],
])('the masks offered for %s quiet it', ([before, after, masks]) => {
  expect(explained(before, after).suggestedMasks).toEqual(masks);
  expect(compare(before, after, { mask: masks }).identical).toBe(masks.length > 0);
});
