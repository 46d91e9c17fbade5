import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { effectText } from '../../src/diff/describe/change-text.ts';
import { changedSpans } from '../../src/diff/describe/words.ts';
import { calibrate, checkScope, compare, normalize } from '../../src/index.ts';
import { goldenOf } from '../support/prepared.ts';

const nested = (levels, text, tag = 'div') => `${`<${tag}>`.repeat(levels)}${text}`;

test.for(['div', 'span'])('5,000 levels of %s work everywhere, and the golden stays linear', (tag) => {
  const [before, after] = [nested(5000, 'At 08:53', tag), nested(5000, 'At 08:54', tag)];
  const content = goldenOf(before, {});
  expect(content.length).toBeLessThan(5000 * 120);
  expect(compare(content, after).changes).toMatchObject([{ kind: 'text', before: 'At 08:53', after: 'At 08:54' }]);
  expect(checkScope(content, after, [`${tag} > ${tag}`]).satisfied).toBe(true);
  expect(calibrate([before, after])).toHaveLength(1);
});

test('one level more is refused, unless the limit is raised', () => {
  expect(() => normalize(nested(5001, 'a'))).toThrow('nests deeper than the limit of 5000 levels');
  expect(normalize(nested(5001, 'a'), { limits: { maxDepth: 6000 } })).toContain('<div>a</div>');
});

test('a page is measured in bytes', () => {
  expect(() => normalize(Buffer.alloc(32 * 1024 * 1024 + 1, 'a'))).toThrow('larger than the limit of 32 MiB');
  expect(() => normalize('é'.repeat(6), { limits: { maxBytes: 11 } })).toThrow('larger than the limit of 11 bytes');
  expect(normalize('é'.repeat(6), { limits: { maxBytes: 12 } })).toBe('éééééé\n');
});

test('formatting tags that multiply are refused', () => {
  const page = `<p>${Array.from({ length: 2000 }, (_, index) => `<b id=${index}>`).join('')}${'<p>x'.repeat(2000)}`;
  expect(() => normalize(page)).toThrow('reopens unclosed formatting tags');
});

test('in a long table, an inserted row and an edit in every other row are told apart', () => {
  const row = (index, price) => `<tr><td>Item ${index}</td><td>Shelf ${index % 7}</td><td>${price}</td></tr>`;
  const rows = (price) => Array.from({ length: 2000 }, (_, index) => row(index, price));
  const { changes } = compare(
    `<table>${rows(5).join('')}`,
    `<table>${rows(6).toSpliced(900, 0, row('new', 0)).join('')}`,
  );
  expect(changes.filter(({ kind }) => kind === 'added')).toMatchObject([{ after: 'Item new Shelf NaN 0' }]);
  expect(changes.filter(({ before, after }) => before === '5' && after === '6')).toHaveLength(2000);
  expect(changes).toHaveLength(2001);
});

test('the change in a very long value is told as in a short one', () => {
  const page = (filler, price) => `<p title="${filler} costs ${price} now ${filler}">Chair</p>`;
  const effects = [10, 50_000].map((times) => {
    const filler = 'solid oak, '.repeat(times);
    return effectText(compare(page(filler, '1,295'), page(filler, '1,995')).changes[0]);
  });
  expect(effects[0]).toContain('costs 1,995 now');
  expect(effects[1]).toBe(effects[0]);
});

test('the spans of long texts join to those texts, and are equal where they say so', () => {
  const block = fc.tuple(fc.string({ maxLength: 4 }), fc.constantFrom(0, 1, 40_000)).map(([text, n]) => text.repeat(n));
  const property = fc.property(block, block, block, block, (start, old, now, end) => {
    const texts = [old, now].map((middle) => start + middle + end);
    const spans = changedSpans(...texts);
    const joined = (list) => list.map(({ text }) => text).join('');
    const [kept, keptToo] = spans.map((list) => list.map(({ text, changed }) => (changed ? null : text)));
    return spans.every((list, side) => joined(list) === texts[side]) && isDeepStrictEqual(kept, keptToo);
  });
  fc.assert(property, { seed: 18, numRuns: 60 });
});
