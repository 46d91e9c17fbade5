import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchOptions } from '../../.tools/chromium.mjs';
import { compareHtml } from '../../src/check/kinds/html.ts';
import { normalize } from '../../src/index.ts';
import { parsePage } from '../../src/page/parse/parse.ts';
import { matcherFor } from '../../src/page/tree/select.ts';
import { findAll } from '../../src/page/tree/tree.ts';
import { startTag } from '../../src/page/print/tags.ts';
import { goldenOf, prepared } from '../support/prepared.ts';

const TYPES = `text search url tel email password date month week time datetime-local number range color checkbox radio
  file hidden submit image reset button TEXT odd`.split(/\s+/);
const inputs = (attributes) => TYPES.map((type) => `<input type="${type}" ${attributes}>`).join('');
const CONTROLS =
  '<input><button>b</button><select><optgroup><option>a</optgroup></select><textarea></textarea><output></output>';

const PAGE = `<!doctype html><html lang="en-GB"><link href="data:,"><body>
  <p></p><p> </p><p>\n</p><p><!-- c --></p><p>&nbsp;</p><p><b></b></p><p><script></script></p><br><textarea>\n</textarea>
  ${['', 'required', 'readonly', 'disabled', 'checked'].map(inputs).join('')}
  <textarea readonly></textarea><textarea disabled required></textarea><select required></select><button required></button>
  <fieldset>${CONTROLS}</fieldset>
  <fieldset disabled><div><legend><input></legend></div><legend>${CONTROLS}<fieldset disabled><input></fieldset></legend>
    <legend><input></legend>${CONTROLS}<fieldset><legend><input></legend></fieldset><a href="#">a</a></fieldset>
  <select disabled><option>a<optgroup><option>b</select><select><optgroup disabled><option>a</optgroup><option>b</select>
  <select><option disabled>a<option>b<option>c</select><select><option selected>a<option selected>b</select>
  <select><option>a<optgroup><option selected>b</select><select size="3"><option>a</select>
  <select multiple><option>a<option selected>b<option selected>c</select><datalist><option>a<option selected>b</datalist>
  <form id="f"><input type="radio" name="r" checked><input type="radio" name="r" checked><input type="radio" name="s" checked></form>
  <input type="radio" name="r" checked><input type="radio" name="s" form="f" checked><input type="radio" checked>
  <div disabled required checked readonly>a</div><x-tag disabled>a</x-tag>
  <div contenteditable><p>a<b contenteditable="false"><i>b</i></b><input readonly><button>c</button></p></div>
  <div contenteditable="plaintext-only">a</div><div contenteditable="odd">a</div>
  <a>a</a><a href="">a</a><map><area href="#"></map><p lang="de"><b>a</b></p>
  <svg><a href="#"><g></g></a><a xlink:href="#"></a><g disabled> </g></svg>`;

let browser, tab;
beforeAll(async () => {
  browser = await chromium.launch(launchOptions());
  tab = await browser.newPage();
  await tab.setContent(PAGE);
});
afterAll(() => browser.close());

test.for(
  `:empty :disabled :enabled :checked :required :optional :read-only :read-write :any-link :link :root :lang(en) :lang(de)
  :first-child :last-child :only-child :first-of-type :last-of-type :only-of-type :nth-last-child(2) p:not(:empty)
  :has(>:disabled) :disabled~:enabled`
    .split(/\s+/)
    .concat(':nth-child(2 of :empty)', ':disabled :enabled'),
)('%s matches what it does in Chromium', async (selector) => {
  const inChromium = await tab.evaluate(
    (given) => Array.from(document.querySelectorAll('*'), (element) => element.matches(given)),
    selector,
  );
  const elements = findAll(parsePage(PAGE).document);
  const matches = matcherFor(selector);
  const wrong = elements.filter((element, index) => matches(element) !== inChromium[index]);
  expect(wrong.map((element) => `${startTag(element.parent)} ${startTag(element)} ${matches(element)}`)).toEqual([]);
  expect([elements.length, inChromium.includes(true)]).toEqual([inChromium.length, true]);
});

const FORM = '<h1>Order</h1><p> </p><p></p><fieldset disabled><input name="a"></fieldset><input name="b" disabled>';
const matchesGolden = (golden, page, rules) =>
  compareHtml(prepared(page, rules), { path: 'a.html', bytes: Buffer.from(golden) }).matches;

test('masks read them so, and a golden of format 1 as they were read then', () => {
  const rules = { mask: ['p:empty', 'input:disabled'] };
  expect(normalize(FORM, rules)).toBe('<h1>Order</h1>\n<p></p>\n<fieldset disabled></fieldset>\n');
  const released = `<!-- render-loop golden v1 ${JSON.stringify(rules)} -->
<h1>Order</h1>\n<fieldset disabled>\n  <input name="a">\n</fieldset>\n`;
  expect(matchesGolden(released, FORM, rules)).toBe(true);
  expect(matchesGolden(released, FORM.replace('Order', 'Cart'), rules)).toBe(false);
});

test('a new :empty mask passes an unchanged page, though its golden has lost the space', () => {
  const rules = { mask: ['p:empty'] };
  expect(matchesGolden(goldenOf(FORM), FORM, rules)).toBe(true);
  expect(matchesGolden(goldenOf(FORM), FORM.replace('Order', 'Cart'), rules)).toBe(false);
});
