import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compare, normalize } from '../../src/index.ts';
import { DOM_MARK } from '../../src/page/parse/dom-mark.ts';
import { readGolden } from '../../src/page/read-golden.ts';
import { SEEDED } from '../support/pages.ts';
import { goldenOf, prepared } from '../support/prepared.ts';

const tags = (names) => names.split(' ').flatMap((name) => [`<${name}>`, `<${name}>`, `</${name}>`]);
const TEXT = ['tea', ' ', '\n', '\n  ', '\t', '&amp;', '&#10;', '&#13;', '&#x85;', '\u00a0', 'word. '.repeat(20), '😀'];
const MARKS = ['<', '>', '/', '"', "'", '=', '--', '<!--', '-->', '--!>', '<![CDATA[', ']]>', '<?a', '?>', '\0', '\f'];

/** Each list is a corner of the syntax, small enough for its pieces to meet in a short page. */
const HTML_CORNERS = [
  [...tags('script SCRIPT style xmp'), '</script', '</scripts>', '</style', '</xmp', '<script ', '<!--', '-->'],
  [...tags('math mi mglyph malignmark annotation-xml svg title link style'), '<annotation-xml encoding="text/html">'],
  tags('svg foreignObject desc title math mi a q text script textarea input table'),
  [...tags('noscript iframe noembed noframes textarea title template script plaintext p'), '<!--', '-->'],
  tags('pre listing textarea xmp b q br script dialog button'),
  tags('html head body frameset frame title meta table tr td col select option'),
  [...MARKS, '<a', '<a b', ' checked', ' class=', '<!doctype', ' public ', ' system '],
];
const XML_CORNERS = [
  [...tags('item link script br q body _id 価格 dialog svg'), '<link/>', '<a xml:space="preserve">', '<!-- c -->'],
  [
    ...tags('script style pre br b'),
    '<script/>',
    '<![CDATA[',
    ']]>',
    '<![CDATA[</script>]]>',
    '<!--',
    '-->',
    '<?a b?>',
  ],
  [...MARKS, '<a', '<a b', '</a>', '</', ' checked', '<!DOCTYPE a', '[', ']>', '&'],
];

const markupFrom = (corners) =>
  fc
    .constantFrom(...corners)
    .chain((pieces) => {
      const piece = fc.oneof({ weight: 3, arbitrary: fc.constantFrom(...pieces) }, fc.constantFrom(...TEXT));
      return fc.array(piece, { maxLength: 14, size: 'max' });
    })
    .map((parts) => parts.join(''));
const joined = (starts, markup) => fc.tuple(fc.constantFrom(...starts), markup).map((parts) => parts.join(''));

const pages = {
  HTML: joined(['', '<h1>Shop</h1>', '<!doctype html><h1>Shop</h1>'], markupFrom(HTML_CORNERS)),
  'a DOM': markupFrom(HTML_CORNERS).map((markup) => DOM_MARK + markup),
  XML: joined(['', '<rss>', '<html><body>', '<svg>'], markupFrom(XML_CORNERS)).map((body) => ({
    body,
    contentType: 'application/xml',
  })),
};
const rules = fc.constantFrom(
  {},
  { keep: ['script', 'style', '::comment'] },
  { keep: ['script'], mask: ['b', 'link', 'mi::text', 'item::text', 'script::text'] },
  { keep: ['script'], root: 'b, mglyph, link, title, script, a' },
);

test.for(Object.keys(pages))('every golden of %s reads back as itself', (syntax) => {
  let refused = 0;
  const numRuns = SEEDED.numRuns * 15;
  const property = fc.property(pages[syntax], rules, (page, given) => {
    let text;
    try {
      text = prepared(page, given).view.text;
    } catch (error) {
      if (!/^(EMPTY_PAGE|NO_MATCH|NOT_A_PAGE)$/.test(error.code)) throw error;
      refused++;
      return;
    }
    expect(normalize(goldenOf(page, given), given)).toBe(text);
  });
  fc.assert(property, { ...SEEDED, numRuns });
  expect(refused).toBeLessThan(numRuns / 2);
});

const stored = (golden, page, given) => readGolden(Buffer.from(golden), prepared(page, given), 'shop.html');

test('a kept script keeps text that looks like its end tag', () => {
  const keep = { keep: ['script'] };
  const golden = goldenOf('<p>Tea</p><script>write("</script" + ">")</script>', keep);
  expect(normalize(golden, keep)).toContain('<script>write("</script" + ">")</script>');
  expect(compare(golden, '<p>Tea</p><script>write("</script>', keep).changes).toMatchObject([
    { selector: 'script', before: 'write("</script" + ">")', after: 'write("' },
  ]);
});

test.for([
  ['mglyph', '<math><mi><mglyph><link>x</link></mglyph></mi></math>'],
  ['annotation-xml', '<math><annotation-xml><input>x</input></annotation-xml></math>'],
  ['a script that writes a script', '<p>Tea</p><script><!--\nwrite("<script>a</script>")\n--></script>'],
  ['a script that is cut short', '<p>Tea</p><script><!--<script>'],
  ['a q in SVG', '<svg><q></q><svg></svg></svg>'],
  ['a no-break space in the doctype', '<!doctype html\u00a0x><p>Tea</p>'],
])('a golden with %s reads back as itself', ([, markup]) => {
  const keep = { keep: ['script'] };
  expect(normalize(goldenOf(markup, keep), keep)).toBe(normalize(markup, keep));
});

// The reading for goldens of the PHP tool cannot tell these two links apart.
const LINK = '<a href="/a b">Tea</a>';
const ENCODED_LINK = '<a href="/a%20b">Tea</a>';

test.for([
  ['a byte order mark', '\ufeff'],
  ['a comment', '<!-- prettier-ignore -->\n'],
  ['a byte order mark and a long licence', `\ufeff\r\n<!--\r\n${'Copyright © Shop\r\n'.repeat(50)}-->\r\n<!-- b -->`],
])('with %s above its format line, a golden is read as strictly as before', ([, above]) => {
  const golden = above + goldenOf(LINK);
  const texts = (page) => stored(golden, page).views.map(({ text }) => text);
  expect(texts(LINK)).toEqual([`${LINK}\n`, `${LINK}\n`]);
  expect(texts(ENCODED_LINK)).toEqual([`${LINK}\n`, `${ENCODED_LINK}\n`]);
});

test.for(['# licence\n', '<!-- never closed\n'])('a golden with %j above its format line is damaged', (above) => {
  expect(stored(above + goldenOf(LINK), ENCODED_LINK)).toEqual({
    state: 'damaged',
    reason: 'Its format line is damaged, or more than comments stand above it. Restore the file, or record it again.',
  });
});

test.for(['{"mask":"a"}', '{"keep":[1]}', '{"builtInMasks":"no"}', '{"syntax":"yaml"}', '[]', '{'])(
  'a format line with %s is damaged',
  (json) => {
    expect(stored(`<!-- render-loop golden v2 ${json} -->\n${LINK}\n`, LINK)).toEqual({
      state: 'damaged',
      reason: 'Its first line is damaged. Restore the file, or record it again.',
    });
  },
);
