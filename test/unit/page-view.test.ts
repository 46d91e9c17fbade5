import { readFileSync } from 'node:fs';
import { parseFragment } from 'parse5';
import { expect, test } from 'vitest';
import { HTML } from '../../src/check/kinds/html.ts';
import { goldenOf } from '../support/prepared.ts';
import { HOSTILE } from '../support/review-project.ts';

const pairs = JSON.parse(readFileSync(new URL('../../fixtures/cases/pairs.json', import.meta.url), 'utf8'));
const ACTIVE_TAG =
  /^(script|style|link|meta|base|img|iframe|object|embed|svg|math|form|video|audio|template|noscript)$/;
const ACTIVE_ATTRIBUTE = /^(on|src|href|style|action|form|background|autofocus|ping|poster|data$)/;

function viewOf(before, after, rules) {
  const [old, now] = [before, after].map((side) => Buffer.from(goldenOf(side, rules)));
  return HTML.pageView({ before: old, after: now }, { asStored: false });
}

const elementsIn = ({ childNodes = [] }) =>
  childNodes.flatMap((node) => (node.tagName ? [node, ...elementsIn(node)] : []));

/** Nothing in it can run or load, and every change leads to an element. */
function expectSound(view) {
  for (const side of ['before', 'after']) {
    const elements = elementsIn(parseFragment(view[side]));
    const attributes = elements.flatMap(({ attrs }) => attrs);
    expect(elements.map(({ tagName }) => tagName).filter((name) => ACTIVE_TAG.test(name))).toEqual([]);
    expect(attributes.filter(({ name }) => ACTIVE_ATTRIBUTE.test(name))).toEqual([]);
    const ids = attributes.flatMap(({ name, value }) => (name === 'id' ? value : []));
    expect(ids).toEqual(expect.arrayContaining(view.changes.flatMap((change) => change[side] ?? [])));
  }
}

test.for(
  pairs.filter(
    ({ same, before, after }) => same === false && [before, after].every((side) => typeof side === 'string'),
  ),
)('draws $name', ({ before, after, rules }) => {
  const view = viewOf(before, after, rules);
  expectSound(view);
  expect(view.changes.length).toBeGreaterThan(0);
});

test('markup of any kind becomes inert', () => {
  const page = (text) =>
    `<p title='${text.replaceAll("'", '')}'>${text}</p><input value='"><script>'><svg><a href=/x><text>${text}</text></a></svg>` +
    `<math><mtext><table><mglyph><style><img src=x></style></mglyph></table></mtext></math><noscript><p>${text}</p></noscript>` +
    `<textarea>${text}</textarea><template><b>${text}</b></template><td background=/y>`;
  expectSound(viewOf(page('Hi'), page(HOSTILE)));
});

test('XML is drawn with the names of its elements', () => {
  const feed = (price) => ({
    body: `<feed><item id="7"><price>${price}</price></item></feed>`,
    contentType: 'application/xml',
  });
  expect(viewOf(feed(1), feed(2)).after).toContain('data-change="text"><small>&#60;price&#62;</small><mark>2</mark>');
});
