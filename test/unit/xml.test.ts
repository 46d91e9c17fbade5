import { expect, test } from 'vitest';
import { checkScope, compare, normalize } from '../../src/index.ts';
import { decodePage } from '../../src/page/view/captured-page.ts';
import { readGolden } from '../../src/page/read-golden.ts';
import { goldenOf, prepared } from '../support/prepared.ts';

const xml = (body, contentType = 'application/xml') => ({ body, contentType });
const feed = (price) => `<?xml version="1.0"?>
<rss version="2.0"><channel>
  <link>https://shop.test/</link><image><url>/logo.png</url></image>
  <item><title>Oak &amp; ash</title><pubDate>Mon, 05 Oct 2026</pubDate><description><![CDATA[<b>$${price}</b>]]></description></item>
</channel></rss>`;
const xhtml = (price) =>
  `<html xmlns="http://www.w3.org/1999/xhtml"><head><script src="a.js"/></head><body><h1>Shop</h1><p>$${price}</p></body></html>`;
const PRICE_CHANGE = { kind: 'text', selector: 'description', before: '<b>$40</b>', after: '<b>$35</b>' };

test.for(['application/xml', 'text/xml; charset=utf-8', 'application/rss+xml', 'APPLICATION/ATOM+XML'])(
  'a price that changes inside CDATA is a difference in %s',
  (type) => {
    expect(compare(xml(feed(40), type), xml(feed(35), type)).changes).toMatchObject([PRICE_CHANGE]);
  },
);

test('a price that changes after a self-closed script is a difference in XHTML', () => {
  const page = (price) => xml(xhtml(price), 'application/xhtml+xml');
  expect(compare(page(40), page(35)).changes).toMatchObject([{ selector: 'p', before: '$40', after: '$35' }]);
});

test('the golden of a feed names its syntax, and no name in it means what it means in HTML', () => {
  expect(goldenOf(xml(feed(40)))).toBe(`<!-- render-loop golden v2 {"syntax":"xml"} -->
<rss version="2.0">
  <channel>
    <link>https://shop.test/</link>
    <image>
      <url>/logo.png</url>
    </image>
    <item>
      <title>Oak &amp; ash</title>
      <pubDate>Mon, 05 Oct 2026</pubDate>
      <description>&lt;b&gt;$40&lt;/b&gt;</description>
    </item>
  </channel>
</rss>
`);
});

test.for([
  ['indentation', '<a><b/><c/></a>', '<a>\n\t<b/>\n\t<c/>\n</a>\n'],
  ['CDATA against references', '<a><![CDATA[1 < 2]]></a>', '<a>1 &lt; &#x32;</a>'],
  ['attribute order and quotes', '<a b="1" c="2"/>', "<a c='2' b='1'></a>"],
  ['the XML declaration, and a comment', '<a/>', '<?xml version="1.0"?><!-- built in 3 ms --><a/>'],
  ['a script in SVG', '<svg><script>1</script><g/></svg>', '<svg><script>2</script><g/></svg>'],
])('%s is no difference', ([, before, after]) => {
  expect(compare(xml(before), xml(after))).toEqual({ identical: true, changes: [], diff: '' });
});

test.for([
  ['the case of a name', '<a><pubDate/></a>', '<a><pubdate/></a>', '+  <pubdate></pubdate>'],
  ['a space in text', '<a>1 2</a>', '<a>1  2</a>', '+<a>1  2</a>'],
  ['a script in plain XML', '<a><script>1</script></a>', '<a><script>2</script></a>', '+  <script>2</script>'],
  ['a value that HTML would drop', '<a checked="yes"/>', '<a checked="no"/>', '+<a checked="no"></a>'],
  ['a processing instruction', '<?style a?><a/>', '<?style b?><a/>', '+<?style b?>'],
  ['an entity', '<!DOCTYPE a [<!ENTITY p "4">]><a>&p;</a>', '<!DOCTYPE a [<!ENTITY p "5">]><a>&p;</a>', '"5"'],
  ['a bare ampersand', '<a>&amp;</a>', '<a>&</a>', '+<?render-loop not-well-formed?>'],
  ['a lost end tag', '<a><b/></a>', '<a><b/>', '+<?render-loop not-well-formed?>'],
])('%s is a difference', ([, before, after, line]) => {
  expect(compare(xml(before), xml(after)).diff).toContain(line);
});

test('masks, roots and scopes find the elements of a feed', () => {
  const rules = { root: 'item', mask: ['pubDate::text', 'description'] };
  expect(normalize(xml(feed(40)), rules)).toBe(
    '<item>\n  <title>Oak &amp; ash</title>\n  <pubDate>[masked]</pubDate>\n</item>\n',
  );
  const reason = (selector) => checkScope(xml(feed(40)), xml(feed(35)), selector).reason;
  expect(reason('item > description')).toBe('all changes confined to the expected scope');
  expect(reason('title')).toBe('1 change(s) outside the expected scope');
});

test('a root of body takes all of a feed, and another that matches nothing is refused', () => {
  expect(normalize(xml('<a>1</a>'), { root: 'body' })).toBe('<a>1</a>\n');
  expect(() => normalize(xml('<a>1</a>'), { root: 'main' })).toThrow('The root "main" matched no element');
});

test.for(['', '<?xml version="1.0"?>\n', '<html><head/><body/></html>'])('%j is an empty page', (body) => {
  expect(() => normalize(xml(body))).toThrow('The page is empty');
});

test('the encoding in the XML declaration counts, unless the content type names one', () => {
  const bytes = Buffer.from('<?xml version="1.0" encoding="ISO-8859-15"?><a>\xa4</a>', 'latin1');
  expect(normalize(xml(bytes))).toBe('<a>€</a>\n');
  expect(normalize(xml(bytes, 'text/xml; charset=iso-8859-1'))).toBe('<a>¤</a>\n');
  expect(normalize(xml(Buffer.from('<?xml version="1.0"?><a>€</a>', 'utf16le')))).toBe('<a>€</a>\n');
});

test('a decoded page keeps how it is to be read', () => {
  const decoded = (contentType) => decodePage({ source: 'http', body: '<a/>', contentType });
  expect(decoded('image/svg+xml')).toEqual({ body: '<a/>', contentType: 'image/svg+xml' });
  expect([decoded('text/html; charset=koi8-r'), decoded()]).toEqual([
    { body: '<a/>', contentType: 'text/html' },
    { body: '<a/>' },
  ]);
});

test('a side with no type follows the other, be that a page or a golden', () => {
  for (const typed of [(price) => xml(feed(price)), (price) => goldenOf(xml(feed(price)))]) {
    expect(compare(feed(40), typed(40)).identical).toBe(true);
    expect(compare(feed(40), typed(35)).changes).toMatchObject([PRICE_CHANGE]);
    expect(compare(typed(40), feed(35)).changes).toMatchObject([PRICE_CHANGE]);
  }
});

test('a golden of XML never passes a page that was read as HTML', () => {
  const golden = Buffer.from(goldenOf(xml('<price/>')));
  expect(readGolden(golden, prepared('<price><![CDATA[40]]></price>'), 'feed.html')).toEqual({
    state: 'damaged',
    reason: 'It was recorded from XML, and this page was read as HTML. Check its content type.',
  });
});
