import { describe, expect, test } from 'vitest';
import { compare } from '../../src/index.ts';
import { readGolden } from '../../src/page/read-golden.ts';
import { goldenOf, prepared } from '../support/prepared.ts';

/** Each page, its content type, and the text that release 0.1.0 recorded for it. */
const RECORDED = [
  [
    'a feed',
    '<rss><link>/tea</link><title>Tea</title><price><![CDATA[40]]></price></rss>',
    'application/rss+xml',
    '<rss><link>/tea<title>Tea</title><price></price></rss>\n',
  ],
  [
    'XHTML',
    '<html><body><h1>Tea</h1><script src="a.js"/><p>40</p></body></html>',
    'application/xhtml+xml',
    '<h1>Tea</h1>\n',
  ],
  ['XML with an encoding', '<?xml version="1.0" encoding="ISO-8859-15"?><a>Tea \xa4</a>', 'text/xml', '<a>Tea ¤</a>\n'],
  ['EUC-KR', '<p>Tea \x8c\x63</p>', 'text/html; charset=euc-kr', '<p>Tea \x8cc</p>\n'],
  ['Big5', '<p>Tea \x9d\xef</p>', 'text/html; charset=big5', '<p>Tea \uecd1</p>\n'],
  ['a meta tag in a script', '<p>Tea \xc3\xa9</p><script>"<meta charset=koi8-r>"</script>', null, '<p>Tea ц╘</p>\n'],
];

function verdict(golden, page) {
  const { views, outdated } = readGolden(Buffer.from(golden), prepared(page), 'shop.html');
  return { passes: views[0].text === views[1].text, outdated };
}

describe.for(RECORDED)('a released golden of %s', ([, markup, contentType, text]) => {
  const golden = `<!-- render-loop golden v1 -->\n${text}`;
  const page = (body) => ({ body: Buffer.from(body, 'latin1'), contentType });

  test('passes the unchanged page, as outdated', () => {
    expect(verdict(golden, page(markup))).toEqual({ passes: true, outdated: true });
    expect(compare(golden, page(markup)).identical).toBe(true);
  });

  test('fails a changed page', () => {
    expect(verdict(golden, page(markup.replace('Tea', 'Ale'))).passes).toBe(false);
  });

  test('is no longer outdated once it is recorded again', () => {
    expect(verdict(goldenOf(page(markup)), page(markup))).toEqual({ passes: true, outdated: false });
  });
});

test.for(RECORDED.slice(0, 2))('a new golden of %s gets no second reading', ([, body, contentType]) => {
  const golden = goldenOf({ body, contentType });
  expect(verdict(golden, { body: body.replace('40', '35'), contentType }).passes).toBe(false);
});
