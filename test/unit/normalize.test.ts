import { Window } from 'happy-dom';
import { JSDOM } from 'jsdom';
import { describe, expect, test } from 'vitest';
import { compare, normalize } from '../../src/index.ts';
import { hideTimes } from '../../src/page/masks/times.ts';
import { goldenOf, prepared } from '../support/prepared.ts';

const latin1 = (text) => Buffer.from(text, 'latin1');

test('the golden format is stable', () => {
  const page = `<!DOCTYPE html><html lang=en><meta charset=utf-8><title> Shop </title><body class="b a">
    <nav><a href="/">Home</a> | <a href="/cart" aria-current=page>Cart</a></nav>
    <p>${'The quick brown fox jumps over the lazy dog. '.repeat(3)}<br>5&nbsp;kg</p><p class="clock">At 08:53</p>
    <pre>a \n  b</pre><form><input type=hidden name=_token value=abc><select name=s><option selected>1<option>2</select></form>`;
  expect(goldenOf(page, { mask: ['.clock::time'] })).toBe(`<!-- render-loop golden v2 {"mask":[".clock::time"]} -->
<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <title>Shop</title>
  </head>
  <body class="a b">
    <nav><a href="/">Home</a> | <a aria-current="page" href="/cart">Cart</a></nav>
    <p>
      The quick brown fox jumps over the lazy dog.
      The quick brown fox jumps over the lazy dog.
      The quick brown fox jumps over the lazy dog.<br>
      5&nbsp;kg
    </p>
    <p class="clock">At [time]</p>
    <pre>
a&#32;
  b</pre>
    <form>
      <input name="_token" type="hidden" value="[token]">
      <select name="s">
        <option selected>1</option>
        <option>2</option>
      </select>
    </form>
  </body>
</html>
`);
});

test('minified inline markup still gets short lines', () => {
  const lines = normalize(`<p>${'<span class="k">word</span><b>x</b>'.repeat(200)}</p>`).split('\n');
  expect(Math.max(...lines.map((line) => line.length))).toBeLessThan(125);
});

test.for([
  [
    'inline white-space',
    '<div style="white-space: pre-wrap">a  b</div>',
    '<div style="white-space: pre-wrap">a b</div>',
    false,
  ],
  [
    'a line break under pre-line',
    '<p style="white-space:pre-line">a\nb</p>',
    '<p style="white-space:pre-line">a b</p>',
    false,
  ],
  [
    'spaces under pre-line',
    '<p style="white-space:pre-line">a  \n  b</p>',
    '<p style="white-space:pre-line">a\nb</p>',
    true,
  ],
  [
    'a space between blocks styled inline',
    '<li style="display:inline">a</li> <li style="display:inline">b</li>',
    '<li style="display:inline">a</li><li style="display:inline">b</li>',
    false,
  ],
  ['a space after a hidden element', '<p>a<span hidden>x </span> b</p>', '<p>a<span hidden>x </span>b</p>', false],
  ['a space before a closed dialog', 'a <dialog>x</dialog>b', 'a<dialog>x</dialog>b', false],
  ['a space between buttons', '<button>a</button> <button>b</button>', '<button>a</button><button>b</button>', false],
  ['spaces inside a button', 'x<button> a </button>y', 'x<button>a</button>y', true],
  [
    'indentation in noscript',
    '<p>a</p><noscript>\n <p>b</p>\n</noscript>',
    '<p>a</p><noscript><p>b</p></noscript>',
    true,
  ],
  ['text in noscript', '<p>a</p><noscript><p>b</p></noscript>', '<p>a</p><noscript><p>c</p></noscript>', false],
  ['a row after a paragraph', '<p>x</p><tr><td>1</td></tr>', '<p>x</p>1', false],
  [
    'optional end tags in bare rows',
    '<tr><td>1<td>2<tr><td>3',
    '<tr><td>1</td><td>2</td></tr><tr><td>3</td></tr>',
    true,
  ],
  ['a fragment and its document', '<p>a</p>', '<html><head></head><body><p>a</p></body></html>', true],
  [
    'a style that spans lines',
    '<p style="\n  color: red;\n  top: 0\n">a</p>',
    '<p style="color: red; top: 0">a</p>',
    true,
  ],
])('%s', ([, before, after, same]) => {
  expect(compare(before, after).identical).toBe(same);
});

describe('rules', () => {
  test('a root inside pre keeps its spaces, also in a golden', () => {
    const golden = goldenOf('<pre><code>a  b</code></pre>', { root: 'code' });
    expect(compare(golden, '<pre><code>a b</code></pre>', { root: 'code' }).identical).toBe(false);
  });

  test('a positional mask is not applied to a golden again', () => {
    const rules = { mask: ['li:first-child'] };
    const golden = goldenOf('<ul><li>a</li><li>b</li></ul>', rules);
    expect(compare(golden, '<ul><li>x</li><li>y</li></ul>', rules).changes).toMatchObject([
      { before: 'b', after: 'y' },
    ]);
  });

  test('each part of a list has its own ending, and camel-case SVG names match', () => {
    const page = '<p>a</p><b>b</b><svg viewBox="0 0 1 1"><linearGradient id="g"/></svg>';
    expect(normalize(page, { mask: ['p::text, b', 'svg::attr(viewBox)', 'linearGradient'] })).toBe(
      '<p>[masked]</p>\n<svg viewBox="[masked]"></svg>\n',
    );
  });

  test('keep takes comments, and code whatever its indentation', () => {
    expect(
      normalize('<p>a<!--  b --></p><script>\n    if (a < b)\n\n      c()\n</script>', {
        keep: ['p::comment', 'script'],
      }),
    ).toBe('<p>a<!-- b --></p>\n<script>\n  if (a < b)\n  c()\n</script>\n');
  });

  test.for(['div >', '> p', '', 'p::before', '::text', 'p::attr()', 'p:nope', 'p[', 'p,'])(
    'the mask %j is refused',
    (mask) => {
      expect(() => normalize('<p>a</p>', { mask: [mask] })).toThrow(`Invalid CSS selector ${JSON.stringify(mask)}`);
    },
  );

  test.for([
    ['2026-03-04T08:53:21.123+01:00', '[time]'],
    ['Dec. 25, 2026, 8:51 a.m. by Ada', '[time] by Ada'],
    ['on 25 December 2026, at 08:53.', 'on [time].'],
    ['Fri, 25 Dec 2026 08:53:21 GMT', '[time]'],
    ['25.12.2026 or 12/25/26', '[time] or [time]'],
    ['08:53 +1200 bytes, 5 may fail', '[time] +1200 bytes, 5 may fail'],
    ['Yesterday at 08:53', '[time]'],
    ['5 minutes ago', '[time]'],
    ['v1.2.3 costs 12.50, ratio 16:9', null],
    ['10.0.0.1 may have 1,295.00 in 2026', null],
  ])('::time on %s', ([text, hidden]) => {
    expect(hideTimes(text)).toBe(hidden ?? text);
  });
});

describe('bytes', () => {
  test.for([
    [
      'a byte order mark over the header',
      { body: Buffer.from('\ufeff<p>é €</p>', 'utf16le'), contentType: 'text/html; charset=utf-8' },
    ],
    [
      'the header over the meta tag',
      { body: Buffer.from('<meta charset="latin1"><p>é €</p>'), contentType: 'text/html;charset="UTF-8"' },
    ],
    ['a meta tag', latin1('<meta charset="iso-8859-15"><p>\xe9 \xa4</p>')],
    ['a late meta tag', latin1(`<!--${'x'.repeat(2000)}--><meta charset="iso-8859-15"><p>\xe9 \xa4</p>`)],
    ['undeclared windows-1252', latin1('<p>\xe9 \x80</p>')],
    ['undeclared UTF-8', new TextEncoder().encode('<p>é €</p>').buffer],
  ])('reads %s', ([, page]) => {
    expect(normalize(page, { root: 'p' })).toBe('<p>é €</p>\n');
  });

  test('reads Shift_JIS', () => {
    expect(normalize({ body: latin1('<p>\x93\xfa\x96\x7b</p>'), contentType: 'text/html; charset=Shift_JIS' })).toBe(
      '<p>日本</p>\n',
    );
  });

  test.for([
    [latin1('\x89PNG\r\n\x1a\n'), 'The body is a PNG image, not HTML.'],
    [latin1('%PDF-1.7'), 'The body is a PDF document'],
    [latin1('\x00\x01\x02abc'), 'The body is binary data'],
    [{ body: '{"error":"<b>no</b>"}', contentType: 'text/html' }, 'The body is JSON'],
    [{ body: '"ok"', contentType: 'application/problem+json' }, 'The body is JSON'],
    [undefined, 'Expected a page and got undefined.'],
    [Promise.resolve(''), 'a promise (await it first)'],
    [{ html: '<p>a</p>' }, 'an object with keys [html]'],
    [' <!-- a --><script>1</script>', 'The page is empty'],
  ])('names what is no page: %#', ([page, message]) => {
    expect(() => normalize(page)).toThrow(message);
  });

  test('two empty pages, a masked body and a root that matches nothing are errors', () => {
    expect(() => compare('', '')).toThrow('The page is empty');
    expect(() => normalize('<title>a</title><p>b</p>', { mask: ['body'] })).toThrow('The page is empty');
    expect(() => prepared('<!doctype html><title>a</title><p>b</p>', { mask: ['p'] })).toThrow(
      'its body holds nothing',
    );
    expect(() => compare('<p>a</p>', '<p>a</p>', { root: 'main' })).toThrow('The root "main" matched no element');
  });
});

describe.for([
  ['jsdom', () => new JSDOM().window.document],
  ['happy-dom', () => new Window().document],
])('%s nodes', ([, create]) => {
  test('show live form state and open shadow roots, but no password', () => {
    const document = create();
    document.body.innerHTML =
      '<form><input name="childNodes" value="old"><input type="password"><input type="checkbox" checked><select><option>a</option><option>b</option></select><textarea>old</textarea></form><x-card></x-card>';
    const [text, password, box] = document.querySelectorAll('input');
    [text.value, password.value, box.checked] = ['new', 'hunter2', false];
    document.querySelector('select').value = 'b';
    document.querySelector('textarea').value = '\ntyped';
    document.querySelector('x-card').attachShadow({ mode: 'open' }).innerHTML = '<p>inside</p>';
    const expected =
      '<form><input name="childNodes" value="new"><input type="password" value="[password]"><input type="checkbox"><select><option>a<option selected>b</select><textarea>\n\ntyped</textarea></form><x-card><template shadowrootmode="open"><p>inside</p></template></x-card>';
    expect(normalize(document.body, { builtInMasks: false })).toBe(normalize(expected));
  });

  test('keep a tree that only a script can build', () => {
    const document = create();
    const paragraph = document.createElement('p');
    paragraph.appendChild(document.createElement('div')).append('a');
    expect(normalize(paragraph)).toBe('<p>\n  <div>a</div>\n</p>\n');
    expect(compare(goldenOf(paragraph, {}), paragraph).identical).toBe(true);
  });
});

test('plain text is compared as it stands, unless it is markup under the wrong type', () => {
  const plain = (body) => normalize({ body, contentType: 'text/plain;charset=UTF-8' });
  expect(plain('Name  Qty\nok <!-- 1 --> <none>')).toBe('<pre>\nName  Qty\nok &lt;!-- 1 --&gt; &lt;none&gt;</pre>\n');
  expect([plain(' <p>Tea'), plain('Green <b>tea</b>')]).toEqual(['<p>Tea</p>\n', 'Green <b>tea</b>\n']);
  expect(() => plain(' \n')).toThrow('The page is empty');
});
