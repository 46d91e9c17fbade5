import { describe, expect, test } from 'vitest';
import { compare, normalize } from '../../src/index.ts';

const HEX = ['6749795bc0f572c8f943f60d9f74bc3e', 'd3b438a72097a0240474991377b2bf9f'];
const BASE64 = ['Zx81kQ+fJm0/aPq7Lw2RtY==', 'Lm42tTb9HcV-uEo_1sDkGa=='];
const EPOCH = ['1798188896', '1798190001'];
const hidden = (name) => `<input type="hidden" name="${name}" value="§">`;
const sheet = (url) => `<link rel="stylesheet" href="${url}">`;

/** Each row is a template, and two values for its §. */
const NOISE = [
  ...'_token form[_token] _csrf_token _csrfToken __EVENTVALIDATION javax.faces.ViewState token PHPSESSID'
    .split(' ')
    .map((name) => [hidden(name), ...BASE64]),
  ...'_wpnonce_create-user woocommerce-login-nonce meta-box-order-nonce nonce'
    .split(' ')
    .map((name) => [hidden(name), 'abcdefabcd', '1234567890']),
  ['<a data-wp-lists="delete:list:comment-1::_ajax_nonce=§">x</a>', '1a2b3c4d5e', '9f8e7d6c5b'],
  ['<a href="/login?next=%2Fx%3Fcsrf_token%3D§%26a%3D1">x</a>', ...HEX],
  ['<a href="/index.php?task=logout&§=1">x</a>', ...HEX],
  [`<a href="/verify?expires=§&signature=${HEX[0]}">x</a>`, ...EPOCH],
  ['<a href="/(S(§))/cart.aspx">x</a>', 'lit3py55t21z5v55vlm25s55', 'abcdy55t21z5v55vlm25s551'],
  ['<form action="/f?sid=§"></form>', ...HEX],
  ['<div data-csrf="§" data-nonce="§">x</div>', ...HEX],
  [`<div hx-headers='{"X-CSRFToken": "§"}'>x</div>`, ...HEX],
  [`${hidden('_token')}<button onclick="send('§')">x</button>`, ...BASE64],
  ['<link rel="stylesheet" href="/a.§.css" integrity="sha384-§">', ...HEX],
  [sheet('/a.css?v=§&t=§'), ...EPOCH],
  [sheet('/assets/application-§.css'), ...HEX],
  [sheet('/assets/index-§.css'), 'BxK3a9Zq', 'D-_wrTgd'],
  [sheet('/assets/index.§.css'), '12345678', 'abcdefab'],
  [sheet('/_app/immutable/assets/§.css'), '5.34NClj2P', 'Field.BpfxLGwl'],
  ['<link rel="modulepreload" href="/_nuxt/§.js">', 'BxK3a9Zq', 'mqvmefhh'],
  ['<p>Served by localhost:§</p>', '3000', '4000'],
  ['<a href="/login?next=http%3A%2F%2Flocalhost%3A§%2F">x</a>', '8101', '43117'],
  ...[
    [':R2kq:', ':r0:'],
    ['headlessui-menu-button-:r3:', 'headlessui-menu-button-:r12:'],
    ['react-aria4821-:r1:', 'react-aria977-:r5:'],
    ['reka-tabs-v-0-trigger', 'reka-tabs-v-3-trigger'],
    ['field-k3x9q2m', 'field-p07zt4w'],
    ['tab65a1f3c29b7e4', 'tab65a1f3c2a01d9'],
  ].map((ids) => ['<label for="§">A</label><input id="§"><a href="#§" data-target="#§">x</a>', ...ids]),
  ['<svg><clipPath id="c-§"/><g style="clip-path: url(#c-§)" id="g-§"/></svg>', '9f3ac41e', '07be52d8'],
  ['<button data-target="#m-§">Open</button><div id="m-§">Menu</div>', '9f3ac41e', '07be52d8'],
  ['<svg><clipPath id="c-§"/><use xlink:href="#c-§"/></svg>', '9f3ac41e', '07be52d8'],
  ['<i id="§"></i><i id=":r5:" aria-owns="§"></i>', ...HEX],
  ['<a class="§">x</a>', 'Button_primary__a1B2c', 'Button_primary__Zq_9x'],
];

const NOISE_IN_CODE = [
  ['var compressionNonce = "§";', '1a2b3c4d5e', '9f8e7d6c5b'],
  ['start({"nonces":{"save":"§"}}); createNonceMiddleware( "§" );', '1a2b3c4d5e', '9f8e7d6c5b'],
  [String.raw`push("{\"csrfToken\":\"§\"}")`, ...BASE64],
  ["window.app.csrf_token = '§'", ...BASE64],
  [String.raw`{"url":"\/a?b=1\u0026_wpnonce=§"}`, '1a2b3c4d5e', '9f8e7d6c5b'],
  ['import("./_app/immutable/entry/start.§.js")', 'BxK3a9Zq', 'C9dfE1_x'],
  [`send('§')</script>${hidden('_token')}<script>`, ...BASE64],
];

const REAL = [
  ['<img src="/static/logo.§.svg">', '5af66c1b1797', '0c1d2e3f4a5b'],
  ['<img src="/product.jpg?v=§">', ...EPOCH],
  [sheet('/style.css?ver=§'), '6.4.2', '6.5'],
  ['<link rel="preload" as="font" crossorigin href="/assets/Inter-§.woff2">', 'SemiBold', 'BoldItal'],
  [hidden('timestamp'), ...EPOCH],
  [hidden('idannonce'), '1042000001', '1042000002'],
  [hidden('key'), `uploads/${HEX[0]}.jpg`, `uploads/${HEX[1]}.jpg`],
  [hidden('api_key'), `pk_live_${HEX[0]}`, `sk_live_${HEX[0]}`],
  [`${hidden('key')}<a href="/items/§">x</a>`, ...HEX],
  ['<p data-key="§">x</p>', ...HEX],
  ['<form name="form-§"></form>', '9f3ac41e', '07be52d8'],
  ['<p id="note-§">x</p><a href="#note-§">Link</a>', ...HEX],
  ['<label for="row-§">A</label><input id="row-§" value="§">', ...HEX],
  ...[
    ['item-10000123', 'item-10000124'],
    ['address1', 'address2'],
    ['row1col2', 'row1col3'],
    ['color-ff0000', 'color-00ff00'],
  ].map((ids) => ['<label for="§">A</label><input id="§">', ...ids]),
  ['<a class="§">x</a>', 'camera_icon', 'agenda_icon'],
  ['<img alt="§">', ':rose:', ':red:'],
  ...['dec§', 'xmas§', '§2026'].map((name) => [sheet(`/css/theme-${name}.css`), '2024', '2025']),
  ...['Xmas§', 'FY§Q1', '§GT3R'].map((name) => [`<img src="/assets/banner-${name}.jpg">`, '2024', '2025']),
  ['<img src="/assets/phone-§.png">', 'iPhone15', 'iPhone16'],
  ['<img src="/img/item.§.jpg">', '10000123', '10000124'],
  ['<img src="/qr.png?§">', '12345', '12346'],
  ['<a href="/quote?securityId=§">x</a>', 'US0378331005', 'US5949181045'],
  [hidden('baggage'), '2x23kg', '1x23kg'],
  ['<a class="§">x</a>', 'grid_row__col-6', 'grid_row__col-4'],
  ['<a class="§">x</a>', 'text--h1Bold', 'text--h2Bold'],
  ['<a class="§">x</a>', 'btn--size2XL', 'btn--size3XL'],
  ['<p>127.0.0.1:§</p>', '5432', '3306'],
  ['<input name="q" data-drupal-selector="§">', 'edit-name', 'edit-mail'],
  [`<div wire:snapshot='{"data":{"count":§},"checksum":"${HEX.join('')}"}'>x</div>`, '1', '2'],
  ...['Warning: Undefined variable', 'csrf_token()', 'NaN', '$token', '<function csrf>', '[object Object]'].map(
    (fault) => [hidden('_token'), HEX[0], fault],
  ),
  ['<h2 id="§">x</h2>', 'Help:Rules:Index', 'Help:Roles:Index'],
  ['<input name="§">', 'mat-size-2', 'mat-size-3'],
  ['<img src="/thumb.jpg?v=§">', 'dQw4w9WgXcQ', '9bZkp7q19f0'],
  ['<img src="/qr.png?order=§">', 'a1b2c3d4', '9f8e7d6c'],
  ['<img src="/avatar?hash=§">', ...HEX],
  ['<img src="/images/item-§.jpg">', 'a1b2c3d4', '9f8e7d6c'],
  ['<img src="/static/img/flag-§.png">', 'en-GB-v2', 'de-DE-v2'],
  [sheet('/theme-§.css'), '20240101', '20250101'],
  [sheet('/print-§.css'), 'A4-large', 'A5-large'],
  [hidden('form_key'), 'contact', 'newsletter'],
  [hidden('use_csrf'), '1', '0'],
  [hidden('booking[timestamp]'), ...EPOCH],
  [hidden('wpEditToken'), HEX[0], '+\\'],
  ['<a href="/talks?session=§">x</a>', 'intro-to-react-19-hooks', 'advanced-css-3-layouts'],
  ['<a class="§">x</a>', 'card__ratio--16by9', 'card__ratio--21by9'],
  ['<p>mysql://localhost:§</p>', '3306', '5432'],
  [hidden('product_id'), ...HEX],
  [hidden('id_annonce'), '123456', '123457'],
  [hidden('token'), 'ETH', 'BTC'],
  [hidden('design_token'), 'blue-500', 'red-500'],
  [hidden('start_time'), ...EPOCH],
  [hidden('wpEdittime'), '20261225085323', '20261225085401'],
  ...['undefined', 'not_set', 'ERR_NO_SESSION'].map((fault) => [hidden('_token'), HEX[0], fault]),
  [hidden('_token'), HEX[0], '{{ csrf_token }}'],
  ['<meta name="csrf-param" content="§">', 'authenticity_token', 'other_token'],
  ['<meta name="csrf-token" content="§">', HEX[0], ''],
  ['<link rel="stylesheet" href="/a.css" nonce="§">', HEX[0], ''],
  ['<a href="/out?csrf_token=§">x</a>', HEX[0], ''],
  ['<a href="/talk?session_id=§">x</a>', '123456', '123457'],
  ['<a href="/orders/§">x</a>', ...HEX],
  ['<a href="/log?since=§">x</a>', ...EPOCH],
  ['<a href="/terms.pdf?v=§">x</a>', '2', '3'],
  ['<iframe src="https://video.example/embed?v=§"></iframe>', 'dQw4w9WgXcQ', '9bZkp7q19f0'],
  ['<img src="/thumb.php?v=§">', 'dQw4w9WgXcQ', '9bZkp7q19f0'],
  ['<img src="/photo?id=§">', ...EPOCH],
  ['<img src="/a.jpg?h=§">', '200', '300'],
  ['<img src="/uploads/avatar-§.jpg">', ...HEX],
  ['<img src="/img/§.jpg">', ...HEX],
  ['<img src="/img/product-§.jpg">', '10203040', '10203041'],
  ['<img src="/static/banner-§.jpg">', '20240101', '20250101'],
  ['<img src="/assets/icon-§.svg">', 'Settings', 'DarkMode'],
  [sheet('/theme-§.css'), 'standard', 'contrast'],
  [sheet('/report-§.css'), '2024', '2025'],
  [sheet('/css.php?t=§'), 'light', 'dark'],
  [sheet('https://cdn.example/bootstrap@§/b.css'), '5.3.0', '4.6.2'],
  ['<a href="http://shop.example:§/">x</a>', '8101', '8102'],
  ['<p>§</p>', ...HEX],
  ['<p>§</p>', ':r1:', ':r2:'],
  ['<a href="/docs/§" title="§">x</a>', 'mui-4', 'mui-5'],
  ['<h2 id="§">x</h2>', 'v-1-2', 'v-1-3'],
  ['<input name="item[§]">', 'id1', 'id2'],
  ['<a class="§">x</a>', 'card__title', 'card__label'],
  ['<a class="§">x</a>', 'main_nav__item1', 'main_nav__item2'],
  ['<a class="§">x</a>', 'mat-headline-1', 'mat-headline-2'],
  ['<a class="§">x</a>', 'Button_primary__a1B2c', 'Button_danger__a1B2c'],
];

const pages = ([template, ...values]) => values.map((value) => template.replaceAll('§', value));

describe('noise', () => {
  test.for(NOISE)('%s with %s', (row) => {
    const [first, second] = pages(row);
    expect(normalize(first)).toBe(normalize(second));
    expect(normalize(normalize(first))).toBe(normalize(first));
    expect(compare(first, second, { builtInMasks: false }).identical).toBe(false);
  });
});

describe('no noise', () => {
  test.for(REAL)('%s with %s and %s', (row) => {
    expect(compare(...pages(row)).identical).toBe(false);
  });
});

test.for(NOISE_IN_CODE)('a kept script loses the noise in %s', ([code, ...values]) => {
  const rules = { keep: ['script'] };
  const [first, second] = pages([`<p>x</p><script>${code}</script>`, ...values]);
  expect(normalize(first, rules)).toContain('<script>');
  expect(normalize(first, rules)).toBe(normalize(second, rules));
  expect(normalize(normalize(first, rules), rules)).toBe(normalize(first, rules));
});

test('the copies of any number of tokens are hidden', () => {
  const ids = Array.from({ length: 20_000 }, (_, index) => `same${String(index).padStart(16, '0')}`);
  expect(normalize(ids.map((id) => `<p wire:id="${id}" data-of="${id}">x</p>`).join(''))).not.toContain('same');
});

test('a golden shows what kind of value was hidden, and no secret', () => {
  const page = `<a href="/out?id=7&token=${HEX[0]}">x</a><input type="password" value="hunter2"><img src="/a.png?${EPOCH[0]}">`;
  expect(normalize(page)).toBe(
    '<a href="/out?id=7&amp;token=[token]">x</a><input type="password" value="[password]"><img\n  src="/a.png?[hash]">\n',
  );
});
