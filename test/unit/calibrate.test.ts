import { expect, test } from 'vitest';
import { calibrate, compare } from '../../src/index.ts';

const STABLE = '<h1>Shop</h1><p class="price">$1295</p><p>Solid oak, oiled by hand.</p><footer>About us</footer>';
const samples = (template, values) => values.map((value) => STABLE + template.replaceAll('§', value));

test.for([
  ['nothing', '<p>§</p>', ['a', 'a'], []],
  ['a token that built-in masks cover', '<input type="hidden" name="_token" value="§">', ['a1', 'b2'], []],
  [
    'a parameter before its attribute',
    '<a class="next" href="/l?page=2&since=§">x</a>',
    ['11', '12'],
    ['a.next::param(since)'],
  ],
  ['an attribute', '<div id="feed" data-cursor="§">x</div>', ['11', '12'], ['#feed::attr(data-cursor)']],
  ['a time before its text', '<p class="edited">Edited § by Ada</p>', ['08:53', '08:54'], ['p.edited::time']],
  ['a text before its element', '<p class="took">§ ms <b>ok</b></p>', ['12', '40'], ['p.took::text']],
  ['text that is a time in only some samples', '<p class="seen">§</p>', ['08:53', '08:54', 'never'], ['p.seen::text']],
  ['an element that comes and goes', '§', ['', '<aside class="promo">Sale</aside>', ''], ['aside.promo']],
  [
    'the parent of items that rotate',
    '<ul id="tips">§</ul>',
    ['<li>a</li><li>b</li>', '<li>b</li><li>a</li>'],
    ['#tips'],
  ],
  [
    'two counters that trade values, and not their parent',
    '<div id="took"><a href="/about">About</a> §</div>',
    ['<b>3</b> / <b>2</b>', '<b>2</b> / <b>1</b>', '<b>2</b> / <b>3</b>'],
    ['#took > b::text'],
  ],
  [
    'one of two elements with the same class',
    '<b class="n">5</b><div id="stats"><b class="n">§</b></div>',
    ['1', '2'],
    ['#stats > b.n::text'],
  ],
  [
    'a whole column at once',
    '<table><tr><td>a</td><td class="ago">§</td></tr><tr><td>b</td><td class="ago">§</td></tr></table>',
    ['08:53', '08:54'],
    ['td.ago::time'],
  ],
  [
    'an element whose id is the noise',
    '<div class="widget" id="w-§">x</div>',
    ['8812', '1907'],
    ['div.widget::attr(id)'],
  ],
  [
    'an element whose id is a random word',
    '<div class="widget" id="§">x</div>',
    ['qwxzab', 'plmokn'],
    ['div.widget::attr(id)'],
  ],
  ['a name that needs escaping', '<span class="md:now">§</span>', ['1', '2'], ['span.md\\:now::text']],
])('finds %s', ([, template, values, masks]) => {
  const pages = samples(template, values);
  expect(calibrate(pages)).toEqual(masks);
  for (const page of pages) expect(compare(pages[0], page, { mask: masks }).identical).toBe(true);
  expect(compare(pages[0], pages[1].replace('1295', '995'), { mask: masks }).changes).toHaveLength(1);
});

test('finds an element with no stable name by its position', () => {
  const pages = [`${STABLE}<p id="ab">At 08:53</p>`, `${STABLE}<p id="cd">At 08:54</p>`];
  expect(calibrate(pages)).toEqual(['p:nth-of-type(3)::attr(id)', 'p:nth-of-type(3)::time']);
});

test('leaves out what the given rules hide already', () => {
  const pages = samples('<p class="a">§</p><p class="b">§</p>', ['1', '2']);
  expect(calibrate(pages, { mask: ['.a'] })).toEqual(['p.b::text']);
});

test.for([
  ['another page', [STABLE, '<form><label>Password <input type="password"></label></form>']],
  ['a page that is all noise', ['<p>Hello</p>', '<p>Bye</p>']],
  [
    'a main part that differs',
    [3, 7].map(
      (step) =>
        `<h1>News</h1><ul>${Array.from({ length: 20 }, (_, index) => `<li>Story ${index * step} of ${step}</li>`).join('')}</ul>`,
    ),
  ],
])('refuses %s, with the reason', ([, pages]) => {
  expect(() => calibrate(pages)).toThrow(
    /^Cannot calibrate: (the masks would hide most of the page|the samples differ)/,
  );
});

test('needs two samples', () => {
  expect(() => calibrate([STABLE])).toThrow('at least two samples');
});
