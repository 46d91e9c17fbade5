import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { compare, normalize } from '../../src/index.ts';

const HEX = ['6749795bc0f572c8f943f60d9f74bc3e', 'd3b438a72097a0240474991377b2bf9f'];
const BASE64 = ['Zx81kQ+fJm0/aPq7Lw2RtY==', 'Lm42tTb9HcV-uEo_1sDkGa=='];
const EPOCH = ['1798188896', '1798190001'];
const hidden = (name) => `<input type="hidden" name="${name}" value="§">`;
const sheet = (url) => `<link rel="stylesheet" href="${url}">`;

/** Each row is a template, and two values for its §. */
const NOISE = [
  ...'csrfmiddlewaretoken authenticity_token _token form[_token] _csrf _csrf_token _csrf-frontend csrf_test_name _csrfToken __RequestVerificationToken __VIEWSTATE __EVENTVALIDATION javax.faces.ViewState _wpnonce woocommerce-login-nonce form_build_id form_token form_key sectok wpEditToken wpLoginToken sesskey token PHPSESSID'
    .split(' ')
    .map((name) => [hidden(name), ...BASE64]),
  [
    '<input type="hidden" name="form_build_id" §>',
    'value="form-Xk3P_L9aZ7mN2bV8" data-drupal-selector="form-xk3p-l9az7mn2bv8"',
    'value="form-Qa8ZwS2xE7dC4rF1" data-drupal-selector="form-qa8zws2xe7dc4rf1"',
  ],
  ['<a data-wp-lists="delete:list:comment-1::_ajax_nonce=§">x</a>', '1a2b3c4d5e', '9f8e7d6c5b'],
  ['<img src="/images/logo-§.png">', ...HEX],
  ['<img src="/static/products/logo.§.png">', '5af66c1b1797', '0c1d2e3f4a5b'],
  [`<div wire:snapshot='{"data":[],"checksum":"§§"}'>x</div>`, ...HEX],
  ['<div data-phx-session="SFMyNTY.§" data-phx-static="SFMyNTY.a§">x</div>', ...BASE64],
  [hidden('set_session'), ...HEX],
  [hidden('SecurityID'), ...HEX],
  ['<meta name="baggage" content="sentry-release=1,sentry-trace_id=§">', ...HEX],
  ['<p class="__className_§">x</p>', '7b9e96', '8f2cbe'],
  [hidden('_wpnonce_create-user'), '1a2b3c4d5e', '9f8e7d6c5b'],
  [hidden('closedpostboxesnonce'), '1a2b3c4d5e', '9f8e7d6c5b'],
  ['<a href="/login?next=%2Fx%3Fcsrf_token%3D§%26a%3D1">x</a>', ...HEX],
  ['<a href="/index.php?task=logout&§=1">x</a>', ...HEX],
  ['<link rel="stylesheet" href="/a.§.css" integrity="sha384-§">', ...HEX],
  [sheet('/static/§/a.css'), ...HEX],
  [sheet('/site.§.css'), 'k9v3xq71mz', 'b2n8wd04ty'],
  ['<p>Served by localhost:§</p>', '3000', '4000'],
  [hidden('token'), '52057:931790', '15024:968231'],
  [hidden('_wpnonce'), 'abcdefabcd', '1234567890'],
  [hidden('wpStarttime'), '20261225085323', '20261225085401'],
  [hidden('form_started_at'), ...EPOCH],
  [hidden('timestamp'), ...EPOCH],
  ['<input type="hidden" name="§" value="1">', ...HEX],
  ['<meta name="_csrf" content="§">', 'a4f0c1de-1b2c-4d3e-8f90-123456789abc', 'b5e1d2ef-2c3d-4e4f-9a01-23456789abcd'],
  ['<meta name="csp-nonce" content="§">', ...BASE64],
  [`<meta http-equiv="Content-Security-Policy" content="script-src 'nonce-§'">`, ...HEX],
  ['<div data-csrf="§" data-nonce="§">x</div>', ...HEX],
  [`<div hx-headers='{"X-CSRFToken": "§"}'>x</div>`, ...HEX],
  [`${hidden('_token')}<button onclick="send('§')">x</button>`, ...HEX],
  ['<a href="/out?action=logout&amp;_wpnonce=§">x</a>', '1a2b3c4d5e', '9f8e7d6c5b'],
  ['<a href="/w?action=watch&token=§%2B%5C">x</a>', ...HEX],
  ['<a href="/cart;jsessionid=§?a=1">x</a>', ...HEX],
  ['<form action="/f?sid=§"></form>', ...HEX],
  ['<a href="/(S(§))/cart.aspx">x</a>', 'lit3py55t21z5v55vlm25s55', 'abcdy55t21z5v55vlm25s551'],
  ['<img src="/styles/thumb/a.jpg?itok=§">', 'Zx81kQ-f', 'Lm42tTb9'],
  [sheet('/style.css?ver=§'), '6.4.2', '6.5'],
  [sheet('/style.css?§'), 's3k1ab', 'tqwxyz'],
  [sheet('/css.php?t=main&seed=§'), ...HEX],
  [sheet('/load.php?modules=site&version=§'), '1x2y3', '9k8j7'],
  [sheet('/app.css?id=§'), ...HEX],
  [
    sheet('/site.css?v=§'),
    'pAGv4ietcJNk_EwsQZ5BN9-K4MuNYS2a9wl4Jw-q9D0',
    'AKvNjO3dCPPS0eSU1Ez8T2wI280i08yGycV9ndytL-c',
  ],
  [sheet('/assets/application-§.css'), ...HEX],
  [sheet('/assets/index-§.css'), 'BxK3a9Zq', 'D-_wrTgd'],
  [sheet('/assets/index.§.css'), '12345678', 'abcdefab'],
  [sheet('/_next/static/css/§.css'), '1a2b3c4d5e6f7a8b', '9f8e7d6c5b4a3f2e'],
  [sheet('/static/version§/a.css'), ...EPOCH],
  ['<link rel="modulepreload" href="/_nuxt/§.js">', 'BxK3a9Zq', 'C9dfE1_x'],
  ['<img src="/static/logo.§.svg" srcset="/static/logo.§.svg 2x">', '5af66c1b1797', '0c1d2e3f4a5b'],
  ['<img src="/cron.php?id=start&§">', ...EPOCH],
  ['<div style="background: url(/bg.png?v=§)">x</div>', ...EPOCH],
  ['<p>Retrieved from http://127.0.0.1:§/wiki</p>', '8101', '43117'],
  ['<a href="/login?next=http%3A%2F%2Flocalhost%3A§%2F">x</a>', '8101', '43117'],
  ...[
    '<div id="djDebug">§</div>',
    '<div id="sfwdt§" class="sf-toolbar"></div>',
    '<div id="yii-debug-toolbar">§</div>',
  ].map((bar) => [`<p>a</p>${bar}`, '12', '40']),
  ...[
    ['«r1»', '«r9»'],
    [':R2kq:', ':r0:'],
    ['mat-input-0', 'mat-input-14'],
    ['mat-mdc-form-field-label-a10', 'mat-mdc-form-field-label-a27'],
    ['headlessui-menu-button-3', 'headlessui-menu-button-12'],
    ['headlessui-menu-button-:r3:', 'headlessui-menu-button-:r12:'],
    ['react-select-2-input', 'react-select-7-input'],
    ['react-aria4821-:r1:', 'react-aria977-:r5:'],
    ['reka-tabs-v-0-trigger', 'reka-tabs-v-3-trigger'],
    ['ember312', 'ember9'],
  ].map((ids) => ['<label for="§">A</label><input id="§"><a href="#§" data-target="#§">x</a>', ...ids]),
  ['<a class="§">x</a>', 'Button_primary__a1B2c', 'Button_primary__Zq_9x'],
  ['<a class="§">x</a>', 'page-module__E0kJGG__main', 'page-module__x1Y2z3__main'],
  ['<a class="§">x</a>', 'styles__title___2x9Kd', 'styles__title___1aB3c'],
  ['<a class="btn §">x</a>', 'svelte-1abc23', 'svelte-9xyz87'],
];

const REAL = [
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
  [hidden('_token'), HEX[0], 'undefined'],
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

test.for([
  ['<a class="Home_main__§">x</a>', 'base64url', 5],
  ['<a class="Button__root___§">x</a>', 'base64url', 5],
  [sheet('/assets/index-§.css'), 'base64url', 8],
  ['<img src="/assets/logo-§.svg">', 'base64url', 8],
  ['<img src="/img/logo.§.png">', 'hex', 8],
])('few random hashes in %s pass for a name', ([template, encoding, length]) => {
  const hashes = Array.from({ length: 300 }, (_, index) =>
    createHash('sha256').update(String(index)).digest(encoding).slice(0, length),
  );
  expect(hashes.filter((hash) => !normalize(template.replace('§', hash)).includes('[hash]')).length).toBeLessThan(
    hashes.length / 20,
  );
});

test('a golden shows what kind of value was hidden, and no secret', () => {
  const page = `<a href="/out?id=7&token=${HEX[0]}">x</a><input type="password" value="hunter2"><img src="/a.png?v=${EPOCH[0]}">`;
  expect(normalize(page)).toBe(
    '<a href="/out?id=7&amp;token=[token]">x</a><input type="password" value="[password]"><img\n  src="/a.png?v=[hash]">\n',
  );
});
