import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { calibrate, compare, normalize } from '../../src/index.ts';

const STABLE = '<h1>Shop</h1><p class="price">$1295</p><p>Solid oak, oiled by hand.</p><footer>About us</footer>';
const samples = (template, values) => values.map((value) => STABLE + template.replaceAll('§', value));

test.for([
  ['nothing', '<p>§</p>', ['a', 'a'], []],
  ['a token that built-in masks cover', '<input type="hidden" name="_token" value="§">', ['a1', 'b2'], []],
  [
    'a number in a parameter',
    '<a class="next" href="/l?page=2&since=§">x</a>',
    ['11', '12'],
    ['a.next::attr(href, "since={number}")'],
  ],
  [
    'a parameter before its attribute',
    '<a class="next" href="/l?page=2&tip=§">x</a>',
    ['tea', 'coffee'],
    ['a.next::param(tip)'],
  ],
  ['an attribute', '<div id="feed" data-mood="§">x</div>', ['good', 'better'], ['#feed::attr(data-mood)']],
  ['a class that is empty at times', '<div id="feed" class="§">x</div>', ['', 'busy'], ['#feed::attr(class)']],
  [
    'a number with its words',
    '<p class="ok">5 rows, query took § seconds.</p>',
    ['2', '0.051'],
    ['p.ok::text("took {number} seconds")'],
  ],
  ['a decimal before its unit', '<p class="ok">Took §ms</p>', ['1.5', '1.7'], ['p.ok::text("Took {number}ms")']],
  ['an attribute of a template', '<a (click)="§">x</a>', ['1', '2'], ['a::attr("(click)", "{number}")']],
  [
    'a part of every item',
    '<dl><div><b>§</b></div><div><b>§</b></div></dl><b>1</b>',
    ['08:53', '08:54'],
    ['div > b::time'],
  ],
  ['whole seconds', '<p class="ok">Took § seconds</p>', ['2', '3'], ['p.ok::text("Took {number} seconds")']],
  ['a number before its unit', '<p class="ok">Built in §ms</p>', ['12', '40'], ['p.ok::text("in {number}ms")']],
  [
    'as many words as tell a number from its neighbour',
    '<p class="ok">Old: sum 5 kg. New: sum § kg.</p>',
    ['1', '2'],
    ['p.ok::text("New: sum {number} kg")'],
  ],
  [
    'a UUID',
    '<p class="ok">Request §</p>',
    ['3f2b8c1e-7a4d-4e9b-9c35-1d6e0a7b5f42', 'c91d04a7-52be-4f18-8a6c-e37b9d20f5c1'],
    ['p.ok::text("Request {uuid}")'],
  ],
  [
    'a class that sorts elsewhere each time',
    '<b class="§ m-box">x</b><i class="§">y</i>',
    ['a1x9q-css', 'z7k2w-css'],
    ['*::attr(class, "{random}-css")'],
  ],
  [
    'base64 that happens to have only letters and digits',
    '<p id="s" data-state="§">x</p>',
    ['aB3dE5fG7hI9jK1lM', 'Zx9Qw2Er4Ty6Ui8Op'],
    ['#s::attr(data-state, "{base64}")'],
  ],
  ['braces and quotes around a value', '<p id="s">{"at":§}</p>', ['1', '2'], ['#s::text("at\\":{number}")']],
  ['a time before its text', '<p class="edited">Edited § by Ada</p>', ['08:53', '08:54'], ['p.edited::time']],
  ['a text before its element', '<p class="took">§ ms <b>ok</b></p>', ['few', 'many'], ['p.took::text']],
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
    ['#took > b::text("{number}")'],
  ],
  [
    'one of two elements with the same class',
    '<b class="n">5</b><div id="stats"><b class="n">§</b></div>',
    ['1', '2'],
    ['#stats > b.n::text("{number}")'],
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
    ['div.widget::attr(id, "w-{number}")'],
  ],
  [
    'an element whose id is a random word',
    '<div class="widget" id="§">x</div>',
    ['qwxzab', 'plmokn'],
    ['div.widget::attr(id, "{random}")'],
  ],
  ['a name that needs escaping', '<span class="md:now">§</span>', ['1', '2'], ['span.md\\:now::text("{number}")']],
])('finds %s', ([, template, values, masks]) => {
  const pages = samples(template, values);
  expect(calibrate(pages)).toEqual(masks);
  for (const page of pages) expect(compare(pages[0], page, { mask: masks }).identical).toBe(true);
  expect(compare(pages[0], pages[1].replace('1295', '995'), { mask: masks }).changes).toHaveLength(1);
});

test('finds an element with no stable name by its position', () => {
  const pages = [`${STABLE}<p id="ab">At 08:53</p>`, `${STABLE}<p id="cd">At 08:54</p>`];
  expect(calibrate(pages)).toEqual(['p:nth-of-type(3)::time', 'p:nth-of-type(3)::attr(id)']);
});

test('leaves out what the given rules hide already', () => {
  const pages = samples('<p class="a">§</p><p class="b">§</p>', ['1', '2']);
  expect(calibrate(pages, { mask: ['.a'] })).toEqual(['p.b::text("{number}")']);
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

test('a kept script gets a pattern, and is never hidden whole', () => {
  const rules = { keep: ['script'] };
  expect(calibrate(samples('<script id="app">start({ seed: §, url: "/a" })</script>', ['1', '2']), rules)).toEqual([
    '#app::text("seed: {number}, url")',
  ]);
  expect(() => calibrate(samples('<script>start("§")</script>', ['red', 'green']), rules)).toThrow('would undo "keep"');
  expect(() => calibrate(samples('§', ['', '<aside><script>ad()</script></aside>']), rules)).toThrow(
    'would undo "keep"',
  );
});

describe('a time that did not tick', () => {
  const NOW = '2026-03-04T10:15:30Z';
  const masksFor = (markup, now = NOW) => calibrate(samples(markup, [1, 2]), { now });
  afterEach(() => vi.unstubAllEnvs());

  test.for([
    '2026-03-04',
    '04.03.2026',
    '3/4/26',
    'March 4, 2026',
    'Wed, 04 Mar 2026 08:00:00 +0000',
    'mercredi 4 mars 2026',
    '4. März 2026',
    '2026年3月4日',
    'miércoles, 4 de marzo de 2026',
    'Mi., 04.03.2026',
    '4 марта 2026',
    '2026년 3월 4일',
    '04/Mar/26',
    '2026-03-04_10-14-02',
    'Wed Mar 04 2026 10:14:02 GMT+0000',
    '2026-03-04T10%3A14%3A02Z',
    '10:15',
    '5 min. ago',
    '2026-03-04T10:15:00Z',
    '20260304101500',
    '10:02',
    '9:58 am',
    '10:15:29',
    '1772618700',
    '1772618700123',
    '12 minutes ago',
    'less than a minute ago',
    'about 2 hours ago',
    'vor 5 Minuten',
    'just now',
  ])('%s is a clock', (time) => {
    vi.stubEnv('TZ', 'UTC');
    const mask = masksFor(`<p class="t">Stock: ${time}.</p>`);
    const page = (text) => `${STABLE}<p class="t">Stock: ${text}.</p>`;
    expect(mask).toHaveLength(1);
    expect(normalize(page(time), { mask })).toMatch(/Stock: (vor )?\[time\]( ago)?\.?</);
    expect(compare(page(time), page('translation missing'), { mask }).identical).toBe(false);
  });

  test.for([
    '2026-03-05',
    '2026-03-03',
    '2025-03-04',
    'March 2026',
    '09:30',
    'Opens at 10:00',
    'Concert: 4 March 2026, 20:00',
    'Out by 10 am',
    '09:12, 09:52, 10:12, 10:52',
    '10:45',
    '10:00 to 17:00',
    '10:00 - 17:00',
    'Slots: 10:00, 12:00',
    '1000000123',
    '1672618700',
    'Ready in 20 minutes',
    '10 years ago',
    'version 3.4.26.1',
  ])('%s is compared', (text) => {
    vi.stubEnv('TZ', 'UTC');
    expect(masksFor(`<p class="t">${text}</p>`)).toEqual([]);
  });

  test("is judged in this machine's zone too, and in any where its date and clock time agree", () => {
    vi.stubEnv('TZ', 'Asia/Tokyo');
    expect(masksFor('<p class="t">19:10</p>')).toEqual(['p.t::time']);
    vi.stubEnv('TZ', 'UTC');
    expect(masksFor('<p class="t">19:10</p>')).toEqual([]);
    expect(masksFor('<p class="t">2026-03-03 18:07</p>', '2026-03-04T02:15:00Z')).toEqual(['p.t::time']);
  });

  test('gets one mask for all rows, unless a row holds an old date', () => {
    const table = (...dates) =>
      `<table>${dates.map((date, row) => `<tr id="r${row}"><td class="updated">${date}</td></tr>`).join('')}</table>`;
    expect(masksFor(table('2026-03-04', '2026-03-04'))).toEqual(['td.updated::time']);
    expect(masksFor(table('2026-03-04', '2024-01-02'))).toEqual(['#r0 > td.updated::time']);
  });

  test('may be spread over fields', () => {
    vi.stubEnv('TZ', 'UTC');
    const form = (month, ...numbers) =>
      `<form><select name="m">${[3, 4].map((value) => `<option value="${value}"${value === month ? ' selected' : ''}>`).join('')}</select>` +
      `${numbers.map((number, index) => `<input id="f${index}" value="${number}">`).join('')}</form>`;
    const mask = masksFor(form(3, '04', 2026, 10, '02', 99));
    const same = (page) => compare(STABLE + form(3, '04', 2026, 10, '02', 99), STABLE + page, { mask }).identical;
    expect([same(form(4, '09', 2027, 23, 41, 99)), same(form(3, '04', 2026, 10, '02', 98))]).toEqual([true, false]);
    expect(masksFor(form(3, '05', 2026, 10, '02'))).toEqual([]);
  });

  test('needs a "now" that is a time', () => {
    expect(masksFor('<p>2026-03-04</p>', null)).toEqual([]);
    expect(() => masksFor('', 'soon')).toThrow('Bad "now" for calibrate: it must be a Date');
  });
});

test('whatever varies in a sentence, new values of its kind pass, and no edit beside them does', () => {
  const drawn = (alphabet, length) =>
    fc.noBias(fc.string({ unit: fc.constantFrom(...alphabet), minLength: length, maxLength: length }));
  const kinds = [
    fc.nat(99_999).map(String),
    fc.nat(99_999).map((number) => (number / 1000).toFixed(3)),
    drawn('0123456789abcdef', 32),
    drawn('0123456789abcdefghijklmnopqrstuvwxyz', 20),
    drawn('0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_', 43),
    fc.uuid(),
    fc
      .date({ min: new Date('2020-01-01'), max: new Date('2035-01-01'), noInvalidDate: true })
      .map((date) => date.toISOString()),
  ];
  const values = fc.oneof(...kinds.map((kind) => fc.uniqueArray(fc.noBias(kind), { minLength: 4, maxLength: 4 })));
  const place = fc.constantFrom(
    '<p class="n">¤ of 7 rows (§) shown</p>',
    '<a class="n" href="/l?rows=7&at=§&sort=¤">x</a>',
    '<p>¤: §, 7</p><p>7</p>',
  );
  const property = fc.property(values, place, ([later, ...taken], template) => {
    const pages = samples(template.replace('¤', 'name'), taken);
    const mask = calibrate(pages);
    const same = (markup) => compare(pages[0], samples(markup, [later])[0], { mask }).identical;
    expect(same(template.replace('¤', 'name'))).toBe(true);
    expect(same(template.replace('¤', 'price'))).toBe(false);
    expect(same(template.replace('¤', 'name').replace('7', '8'))).toBe(false);
    expect(same(template.replace('¤', 'name').replace('§', 'undefined'))).toBe(false);
  });
  fc.assert(property, { seed: 12, numRuns: Number(process.env.PROPERTY_RUNS ?? 300) });
});
