import { expect, test } from 'vitest';
import { compare, normalize } from '../../src/index.ts';
import { decodeBytes } from '../../src/page/parse/decode.ts';

const latin1 = (text) => Buffer.from(text, 'latin1');
const PADDING = `<link href="/${'x'.repeat(2000)}">`;

test.for([
  ['euc-kr', '\x8c\x63', '똠', '\xc1\x64', '햏'],
  ['big5', '\x9d\xef', '嘅', '\x88\x62', 'Ê̄'],
  ['gb18030', '\x95\x32\x82\x36', '𠀀', '\xd6\xd0', '中'],
])('%s is read as a browser reads it', ([charset, first, firstText, second, secondText]) => {
  const page = (bytes) => ({ body: latin1(`<p>${bytes}</p>`), contentType: `text/html; charset=${charset}` });
  expect(compare(page(first), page(second)).changes).toMatchObject([{ before: firstText, after: secondText }]);
});

test('each of the 11,172 Hangul syllables has one EUC-KR code', () => {
  const codes = [];
  for (let lead = 0x81; lead <= 0xfe; lead++)
    for (let trail = 0x41; trail <= 0xfe; trail++) codes.push(lead, trail, 10);
  const syllables = decodeBytes(Buffer.from(codes), 'text/html; charset=euc-kr').match(/[가-힣]/g);
  expect([syllables.length, new Set(syllables).size]).toEqual([11_172, 11_172]);
});

test.for([
  ['an attribute', '<a title="<meta charset=koi8-r>"></a>'],
  ['a comment', '<!-- <meta charset=koi8-r> -->'],
  ['a script', '<script>write("<meta charset=koi8-r>")</script>'],
  ['a textarea', '<textarea><meta charset=koi8-r></textarea>'],
  ['a description', '<meta name="description" content="Use charset=koi8-r">'],
  ['a content type that is cut short', '<meta http-equiv="content-type" content="text/html; charset">'],
])('a charset in %s sets nothing, and hides no real one', ([, decoy]) => {
  for (const start of [decoy, PADDING + decoy]) {
    expect(normalize(Buffer.from(`${start}<p>é €</p>`), { root: 'p' })).toBe('<p>é €</p>\n');
    const declared = latin1(`${start}<meta charset="iso-8859-15"><p>\xe9 \xa4</p>`);
    expect(normalize(declared, { root: 'p' })).toBe('<p>é €</p>\n');
  }
});

test.for([
  ['http-equiv', '<META CONTENT="text/html; CHARSET=iso-8859-15" HTTP-EQUIV=Content-Type>', '\xa4'],
  ['the first of two', '<meta charset=iso-8859-15><meta charset=koi8-r>', '\xa4'],
  ['the first that is known', '<meta charset=nonsense><meta charset=iso-8859-15>', '\xa4'],
  ['a comment opener in a script', '<script>"<!--"</script><meta charset=iso-8859-15>', '\xa4'],
  ['UTF-16, which means UTF-8', '<meta charset=utf-16>', '\xe2\x82\xac'],
])('a late meta tag counts: %s', ([, meta, euro]) => {
  expect(normalize(latin1(`${PADDING}${meta}<p>${euro}</p>`), { root: 'p' })).toBe('<p>€</p>\n');
});
