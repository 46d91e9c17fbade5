import { expect, test } from 'vitest';
import { checkGolden } from '../../src/check/check-golden.ts';
import { HTML } from '../../src/check/kinds/html.ts';
import { compare } from '../../src/index.ts';
import { goldenStore } from '../../src/store/goldens/golden-store.ts';
import { Files } from '../../src/system/files.ts';
import { Folder } from '../support/folder.ts';
import { prepared } from '../support/prepared.ts';

function projectWith(golden) {
  const folder = new Folder({ 'golden/page.html': golden });
  const store = goldenStore(new Files(folder.path), { root: folder.path, goldenDir: `${folder.path}/golden` });
  const warnings = [];
  const check = (page, update, rules) =>
    checkGolden(HTML, prepared(page, rules), { store, name: 'page', update, warn: (message) => warnings.push(message) })
      .status;
  return { check, warnings, golden: () => folder.read('golden/page.html') };
}

const v1 = (text, rules = '') => `<!-- render-loop golden v1${rules} -->\n${text}\n`;

test.for([
  ['a listing id', '<a href="/a?idannonce=[token]">x</a>', (id) => `<a href="/a?idannonce=${id}">x</a>`],
  ['a version', '<img src="/badge.svg?version=[hash]">', (id) => `<img src="/badge.svg?version=1.${id}">`],
  ['a section', '<p>a</p>', (id) => `<p>a</p><section id="query-monitor">${id}</section>`],
  ['a value', '<tabs default>a</tabs>', (id) => `<tabs default="${id}">a</tabs>`],
])('a golden that hid %s passes, until an update makes it compare that', ([, text, page]) => {
  const { check, golden } = projectWith(v1(text));
  expect([check(page(1042), 'none'), check(`${page(1042)}<hr>`, 'none')]).toEqual(['passed', 'failed']);
  expect([compare(v1(text), page(1042)).identical, compare(page(1042), v1(text)).identical]).toEqual([true, true]);
  expect([check(page(1042), 'all'), check(page(1042), 'none'), check(page(2077), 'none')]).toEqual([
    'updated',
    'passed',
    'failed',
  ]);
  expect(golden()).toContain('golden v2');
});

test('an update leaves a golden that compares as much as a new one would', () => {
  const text = v1('<p class="" style="color:red;">At [time]</p>', ' {"mask":["p::time"]}');
  const { check, golden } = projectWith(text);
  expect([check('<p style="color: red">At 10:15</p>', 'all', { mask: ['p::time'] }), golden()]).toEqual([
    'passed',
    text,
  ]);
});

test('a new mask with a pattern applies to an old golden', () => {
  const { check } = projectWith(v1('<p>5 rows in 12 ms</p>'));
  const rules = { mask: ['p::text("in {number} ms")'] };
  expect([check('<p>5 rows in 40 ms</p>', 'none', rules), check('<p>6 rows in 40 ms</p>', 'none', rules)]).toEqual([
    'passed',
    'failed',
  ]);
});

test('a golden that holds only the fallback of a streamed page passes with a warning', () => {
  const page = (sales) =>
    `<main><!--$?--><template id="B:0"></template>Wait<!--/$--></main><div hidden id="S:0">${sales}</div><script>$RC("B:0","S:0")</script>`;
  const { check, warnings } = projectWith(v1('<main><template id="B:0"></template>Wait</main>', ' {"root":"main"}'));
  const rules = { root: 'main' };
  expect([check(page(1), 'none', rules), check(page(1), 'all', rules), check(page(2), 'none', rules)]).toEqual([
    'passed',
    'updated',
    'failed',
  ]);
  expect(warnings).toEqual([expect.stringContaining('holds the fallbacks of a streamed page')]);
});

test('a golden of today gets no leniency: a page that turns into broken XML fails', () => {
  const { check } = projectWith('');
  const body = '<!doctype html><title>t</title><p>Tea<br>5 & up';
  check({ body, contentType: 'text/html' }, 'all');
  expect(check({ body, contentType: 'application/xhtml+xml' }, 'none')).toBe('failed');
});
