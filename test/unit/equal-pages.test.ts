import { expect, test } from 'vitest';
import { compare, normalize } from '../../src/index.ts';
import { DOM_MARK } from '../../src/page/parse/dom-mark.ts';

const styled = (style) => `<p style="${style}">a</p>`;
const image = (srcset) => `<img srcset="${srcset}">`;
const head = (...tags) => `<head>${tags.join('')}</head><p>a</p>`;
const meta = (name, content) => `<meta property="${name}" content="${content}">`;
const preload = (href) => `<link rel="modulepreload" href="${href}">`;
const around = (block) => [`<div>a${block}b</div>`, `<div>a ${block} b</div>`];

test.for([
  ['<p class=" " style=" ; ">a</p>', '<p>a</p>'],
  [
    styled('color:rgb( 1,2 , 3 )!important;;grid-area:1/2;'),
    styled('color : rgb(1, 2, 3) ! important;\n grid-area: 1 / 2'),
  ],
  [image('a.png 1x,b.png  2x'), image(' a.png 1x ,\n b.png 2x, ')],
  [
    head(meta('a', 1), preload('/b'), '<title>t</title>', meta('c', 2), preload('/d')),
    head(preload('/d'), meta('c', 2), meta('a', 1), preload('/b'), preload('/d'), '<title>t</title>'),
  ],
  [`${DOM_MARK}<table><col><tr><td>a</td></tr><tr></tr></table>`, '<table><col><tr><td>a<tr></table>'],
  ['<input disabled="false"><video loop="1"></video>', '<input disabled><video loop></video>'],
  ['<p>a</p> <div style="float:left">b</div> <p>c</p>', '<p>a</p><div style="float:left">b</div><p>c</p>'],
  ['<svg xml:space="preserve">\n<g></g>\n</svg>', '<svg xml:space="preserve"><g></g></svg>'],
])('%s equals %s', ([before, after]) => expect(compare(before, after).changes).toEqual([]));

test.for([
  [styled('margin:1px 2px'), styled('margin:1px2px')],
  [styled("content:'a;b'"), styled("content:'a; b'")],
  [styled('background:url(a,b/c.png)'), styled('background:url(a, b / c.png)')],
  [styled('top:0;left:1px'), styled('left:1px;top:0')],
  [image('a,b.png 1x'), image('a, b.png 1x')],
  [head(meta('og:image', 1), meta('og:image', 2)), head(meta('og:image', 2), meta('og:image', 1))],
  [
    head(meta('og:image', 1), meta('og:image:width', 9), meta('og:image', 2)),
    head(meta('og:image', 1), meta('og:image', 2), meta('og:image:width', 9)),
  ],
  ['<div open="a">x</div>', '<div open="b">x</div>'],
  around('<div style="display: none">x</div>'),
  around('<div style="position:absolute">x</div>'),
  around('<div style="float: right">x</div>'),
  around('<dialog open>x</dialog>'),
])('%s differs from %s', ([before, after]) => expect(compare(before, after).identical).toBe(false));

const boundary = (id, fallback) => `<!--$?--><template id="B:${id}"></template>${fallback}<!--/$-->`;

test.for([
  [
    'a boundary inside a fallback, and one inside a segment',
    `<main>${boundary(0, `<p>Wait</p>${boundary(9, 'x')}`)}<hr></main><div hidden id="S:0"><p>A</p>${boundary(1, 'Wait')}</div>` +
      '<script>function $RC(a,b){};$RC("B:0","S:0")</script><div hidden id="S:1"><p>B</p></div><script>$RR("B:1","S:1",[["a.css"]])</script>',
    '<main><p>A</p><p>B</p><hr></main>',
  ],
  [
    'a placeholder in a segment',
    `<main>${boundary(0, 'Wait')}</main><div hidden id="S:0"><template id="P:1"></template><p>B</p></div>` +
      '<div hidden id="S:1"><p>A</p></div><script>$RS("S:1","P:1")</script><script>$RC("B:0","S:0")</script>',
    '<main><p>A</p><p>B</p></main>',
  ],
  [
    'rows',
    `<table><tbody>${boundary(0, '<tr><td>Wait</td></tr>')}</tbody></table><table hidden><tbody id="S:0"><tr><td>A</td></tr></tbody></table><script>$RC("B:0","S:0")</script>`,
    '<table><tr><td>A</td></tr></table>',
  ],
  [
    'calls that come as templates',
    `<main>${boundary(0, 'Wait')}</main><div hidden id="S:0">A</div><template data-rci="" data-bid="B:0" data-sid="S:0"></template>`,
    '<main>A</main>',
  ],
  [
    'a boundary that never got its content',
    `<main>${boundary(0, 'Wait')}</main><script>$RX("B:0","1")</script>`,
    '<main><template id="B:0"></template>Wait</main>',
  ],
])('a streamed page is what a browser ends with: %s', ([, streamed, whole]) =>
  expect(normalize(streamed)).toBe(normalize(whole)),
);

test('an id that happens to be all digits is random when another of its shape is', () => {
  const fields = (...ids) => ids.map((id) => `<label for="input-${id}">a</label><input id="input-${id}">`).join('');
  expect(compare(fields('9f3ac41e', '07be52d8'), fields('12345678', 'c91d04a7')).changes).toEqual([]);
  expect(compare(fields('12345678', '20240101'), fields('12345679', '20240101')).identical).toBe(false);
});

test('a style may hold a picture of some megabytes', () => {
  const url = `url('data:image/png;base64,${'AAAA'.repeat(2e6)}')`;
  expect(compare(styled(`background:${url}`), styled(`background: ${url};`)).identical).toBe(true);
});
