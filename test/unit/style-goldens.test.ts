import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isRenderLoopError } from '../../src/base/errors.ts';
import { causesBetween, hasSameStyles } from '../../src/style/compare.ts';
import { applyEdits } from '../../src/style/edits.ts';
import { parseStyles } from '../../src/style/parse-golden.ts';
import { printStyles } from '../../src/style/print-golden.ts';
import { appendNode, canonicalText, createTop } from '../../src/style/tree.ts';

const RUNS = { seed: 15, numRuns: Number(process.env.PROPERTY_RUNS ?? 300) };
const SETTINGS = { viewport: [500, 400], colorScheme: 'light', media: 'screen', states: ['hover'] };
const parse = (text) => parseStyles(Buffer.from(text));

const length = fc.constantFrom('0px', '8px', 'calc(50% - 4px)');
const style = fc.record(
  {
    color: fc.constantFrom('#ff0000', '#0000ff'),
    'font-size': fc.constantFrom('12px', '24px'),
    content: fc.constantFrom('"a; } b"', '" > ×2"'),
    ...Object.fromEntries(['top', 'right', 'bottom', 'left'].map((side) => [`margin-${side}`, length])),
  },
  { requiredKeys: [], noNullPrototype: true },
);
const node = fc.record({
  kind: fc.constantFrom('div', 'p', 'a[href]'),
  label: fc.constantFrom('.a', '.b', 'p'),
  styles: fc.oneof(fc.constant([{}, {}]), fc.tuple(style, style)),
  above: fc.nat(),
});
const nodes = fc.array(node, { minLength: 1, maxLength: 12 });

function treeOf(list) {
  const made = [createTop()];
  for (const { above, ...own } of list) made.push(appendNode(made[above % made.length], own));
  return { settings: SETTINGS, top: made[0] };
}

/** A tree, and the same with some nodes replaced and some added. */
const pair = fc
  .tuple(nodes, fc.array(fc.tuple(fc.nat(14), node), { maxLength: 3 }))
  .map(([list, edits]) => [list, edits.reduce((now, [at, other]) => now.toSpliced(at, 1, other), list)].map(treeOf));

test('a golden reads back as the tree that was printed', () => {
  const property = fc.property(nodes, (list) => {
    const tree = treeOf(list);
    expect(canonicalText(parse(printStyles(tree)))).toBe(canonicalText(tree));
  });
  fc.assert(property, RUNS);
});

test('trees that differ have causes, and accepting all of them leaves none', () => {
  const property = fc.property(pair, ([before, after]) => {
    const causes = causesBetween(before, after);
    expect(causes.length > 0).toBe(canonicalText(before) !== canonicalText(after));
    const accepted = applyEdits(before, after, new Set(causes.flatMap(({ signatures }) => signatures)));
    expect(canonicalText(accepted)).toBe(canonicalText(after));
  });
  fc.assert(property, RUNS);
});

const GOLDEN = `render-loop styles v1 {"viewport":[500,400],"colorScheme":"light","media":"screen"}

.card {
  padding: 8px 4px;
}

elements:
html > body
 div .card ×3
  p > a[href]
`;

test.for([
  ['a byte order mark', `\ufeff${GOLDEN}`],
  ['CRLF', GOLDEN.replaceAll('\n', '\r\n')],
  ['trailing spaces', GOLDEN.replaceAll('\n', '  \n')],
  ['no last newline', GOLDEN.trimEnd()],
])('a golden that was saved with %s is the same', ([, text]) => {
  expect(hasSameStyles(parse(text), parse(GOLDEN))).toBe(true);
});

test.for([
  ['', 'It is empty'],
  [GOLDEN.replace('.card {', '<<<<<<< HEAD\n.card {'), 'Line 3 is a merge conflict'],
  [GOLDEN.replace('padding', 'paddin'), 'Line 4 cannot be read: paddin: 8px 4px;'],
  [GOLDEN.slice(0, GOLDEN.indexOf('html')), 'It ends before its elements'],
  [GOLDEN.replace('×3', '×99999999'), 'It repeats more elements than a page can hold'],
  [GOLDEN.replace('v1', 'v2'), 'Upgrade render-loop'],
])('a damaged golden says what is wrong: %#', ([text, message]) => {
  expect(() => parse(text)).toThrow(message);
});

test('any damage gives a tree that can be compared, or an error of our own', () => {
  const piece = fc.oneof(fc.string({ maxLength: 3 }), fc.constantFrom('\n', ' > ', ' ×2', '::', '{', '}', ' .card'));
  const property = fc.property(fc.nat(GOLDEN.length), fc.nat(12), piece, (at, cut, text) => {
    try {
      const tree = parse(GOLDEN.slice(0, at) + text + GOLDEN.slice(at + cut));
      expect(causesBetween(tree, parse(GOLDEN)).length === 0).toBe(hasSameStyles(tree, parse(GOLDEN)));
    } catch (error) {
      if (!isRenderLoopError(error)) throw error;
    }
  });
  fc.assert(property, { ...RUNS, numRuns: RUNS.numRuns * 5 });
});
