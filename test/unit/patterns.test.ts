import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compare, normalize } from '../../src/index.ts';
import { goldenOf } from '../support/prepared.ts';

const hidden = (text, ...patterns) =>
  normalize(`<pre>${text}</pre>`, { mask: patterns.map((pattern) => `pre::text("${pattern}")`) }).replace(
    /<\/?pre>|\n/g,
    '',
  );

test.for([
  ['took {number} s', 'took 0.5 s, took 1,200 s, 7 s', 'took [masked] s, took [masked] s, 7 s'],
  ['{number} °C', 'from -3 °C to 5-7 °C', 'from [masked] °C to 5-[masked] °C'],
  ['at {time}', 'at 1970-01-01 00:00', 'at 1970-01-01 00:00'],
  ['#{random}', '#Error500 #Unbekannt', '#Error500 #Unbekannt'],
  [',{number},', 'a,1,b,2,', 'a,[masked],b,[masked],'],
  ['id={number}', 'uid=5 id=6 ID=7 id=8b', 'uid=5 id=[masked] ID=7 id=8b'],
  [
    'at {time}',
    'at 9:05 pm; at Dec. 25, 2026, noon; at 1772618700; at Invalid Date',
    'at [time]; at [time]; at [time]; at Invalid Date',
  ],
  ['{time} ago', 'about 1 hour ago, 2 days ago, never ago', '[time] ago, [time] ago, never ago'],
  ['#{hex}', '#9F3AC41E #12345678 #abc #9f3ac41g', '#[masked] #[masked] #abc #9f3ac41g'],
  ['/{uuid}/', '/3f2b8c1e-7a4d-4e9b-9c35-1d6e0a7b5f42/ /3f2b8c1e/', '/[masked]/ /3f2b8c1e/'],
  [
    'css-{random}',
    'css-1xq21a5 css-qzxkvb css-undefined css-primary css-NaN css-',
    'css-[masked] css-[masked] css-undefined css-primary css-NaN css-',
  ],
  ['k={base64}', 'k=aB3+dE/5fG_7-h== k=/about/our-story k=undefined', 'k=[masked] k=/about/our-story k=undefined'],
  ['{{a}}: {number}.*', '{a}: 1.* {a}: 2xy', '{a}: [masked].* {a}: 2xy'],
  [String.raw`\"{number}\" (a, b)`, '"1" (a, b)', '"[masked]" (a, b)'],
  ['a {number}', 'a   1', 'a   [masked]'],
])('%s hides only its holes', ([pattern, text, expected]) => expect(hidden(text, pattern)).toBe(expected));

test('a pattern reads own text and one attribute, and may stand in a list', () => {
  const mask = [`p::text('n {number}'), a[title=","]::attr(href, "p={number}"), .ad`];
  expect(
    normalize('<p>n 1 <b>n 2</b></p><a title="," href="?p=1&q=2" name="p=3">x</a><i class="ad">y</i>', { mask }),
  ).toBe('<p>n [masked] <b>n 2</b></p>\n<a href="?p=[masked]&amp;q=2" name="p=3" title=",">x</a>\n');
});

test.for([
  ['p::text("took long")', 'its pattern has no hole'],
  ['p::text("{int} rows")', '{int} is no hole. Use {time}, {uuid}, {number}, {hex}, {random}, {base64}'],
  ['p::text("{hex}{number}")', 'two holes touch'],
  ['p::text(took {number})', 'it may end only in'],
  ['p::attr(class, css-{random})', 'it may end only in'],
  ['::text("{number}")', 'a selector must come before ::text'],
])('%s is refused', ([mask, cause]) => {
  expect(() => normalize('<p>a', { mask: [mask] })).toThrow(`Invalid CSS selector ${JSON.stringify(mask)}: ${cause}`);
});

test('patterns give one result in any order, and a golden that had only some of them still matches', () => {
  const pieces = fc.constantFrom('12', '1234', '3.5', 'ab12cd', '10:15', '2026-03-04', '1772618700', 'at', 'ms');
  const text = fc.array(pieces, { minLength: 1, maxLength: 6 }).map((words) => words.join(' '));
  const patterns = fc.shuffledSubarray([
    '{time}',
    'at {time}',
    '{hex}',
    '{random} ms',
    'at {hex}',
    '{uuid}',
    '{random}',
  ]);
  const property = fc.property(text, patterns, fc.nat(7), (words, chosen, had) => {
    expect(hidden(words, ...chosen.toReversed())).toBe(hidden(words, ...chosen));
    const mask = chosen.filter((pattern) => !pattern.includes('time')).map((pattern) => `p::text("${pattern}")`);
    const page = `<p>${words}</p>`;
    expect(compare(goldenOf(page, { mask: mask.slice(0, had) }), page, { mask }).changes).toEqual([]);
  });
  fc.assert(property, { seed: 12, numRuns: 400 });
});

test('any pattern is refused with an error of our own, or gives a golden that its page matches', () => {
  const pieces = [
    '{number}',
    '{time}',
    '{hex}',
    '{uuid}',
    '{random}',
    '{word}',
    ...'{}"\\()[]*.,$^|-a1 \n'.split(''),
    '😀',
  ];
  const soup = (more) => fc.array(fc.constantFrom(...pieces, ...more), { maxLength: 8 }).map((all) => all.join(''));
  let taken = 0;
  const property = fc.property(soup([]), soup(['12', '9:05 pm', '9f3ac41e']), (pattern, text) => {
    const rules = { mask: [`p::text("${pattern}")`, `p::attr(title, "${pattern}")`] };
    const page = `<h1>Shop</h1><p title='${text}'>${text}</p>`;
    let golden;
    try {
      golden = goldenOf(page, rules);
    } catch (error) {
      expect(error).toMatchObject({ name: 'RenderLoopError' });
      return;
    }
    taken++;
    expect(compare(golden, page, rules).changes).toEqual([]);
  });
  fc.assert(property, { seed: 18, numRuns: 1000 });
  expect(taken).toBeGreaterThan(50);
});
