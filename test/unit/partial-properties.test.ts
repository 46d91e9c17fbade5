import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdits } from '../../src/diff/match/apply-edits.ts';
import { matchTrees } from '../../src/diff/match/match-trees.ts';
import { serialize } from '../../src/page/print/serialize.ts';
import { findAll } from '../../src/page/tree/tree.ts';
import { groupsOfPairs, outcomeOf, withCauses } from '../support/causes.ts';
import { SEEDED, page, soup } from '../support/pages.ts';
import { goldenOf, prepared } from '../support/prepared.ts';

const WORDS = ['Oak', 'Elm', 'Fir', 'Yew', 'Ash', 'Box', 'Fig'];

/** Page `index` of a shop, with the edits that `on` names. */
function shopPage(index, on) {
  const when = (edit, now, old = '') => (on.includes(edit) ? now : old);
  const name = WORDS[index];
  const fields = [
    ...when('field added', ['Title'], []),
    'Name',
    ...when('field removed', [], ['City']),
    'Phone',
    'Mail',
  ];
  const swapped = { Phone: 1, Mail: -1 };
  const field = (label, at) =>
    `<p class="${at % 2 ? 'even' : 'odd'}"><label for="f${at + when('labels swapped', swapped[label] ?? 0, 0)}">${label}</label>
    <input id="f${at}" name="${label}"></p>`;
  const blocks = [
    `<div><h4>Last</h4><a href="/${name}">${name} chair</a></div>`,
    `<div><h4>Next</h4>${name} desk</div>`,
  ];
  const heading = when('new tag', 'h2', 'h1');
  return `<!doctype html><title>${name} | ${when('label', 'Store', 'Shop')}</title>
    <nav>${when('banner', '<b>Sale</b> ')}<a class="${when('class', 'ref', 'reference')} home" href="/?c=${when('parameter', 1, 0)}">Home</a>${when('space lost', '', ' ')}<a
      href="/help" title="${when('label', 'Store', 'Shop')} help">Help</a> ${when('link removed', '', '<a href="/old">Old</a>')}</nav>
    <aside>${when('blocks swapped', blocks.toReversed(), blocks).join('')}${when('block removed', '', `<ul><li>${name}</ul>`)}</aside>
    ${when('wrapped', '<main>')}<${heading}>${name}</${heading}>
    <form>${when('tip', `<p class="tip">Try ${name}</p>`)}${fields.map(field).join('')}</form>
    <table class="table ${when('stripes dropped', '', 'table-striped')}"><tr><td>${when('price', 35, 40)}
      <td><input name="qty[${when('record', 1047, 1041)}]" ${when('disabled', 'disabled')}></table>${when('wrapped', '</main>')}
    <footer>${when('words', 'Made with care', 'Made')} by ${when('inline wrapper', '<em>us</em>', 'us')}</footer>`;
}

const EDITS = [...new Set(Array.from(String(shopPage).matchAll(/when\(["']([^"']+)/g), ([, edit]) => edit))];

test('a shared edit is accepted, and one other edit beside it still fails', () => {
  expect(EDITS).toHaveLength(20);
  const edits = fc.shuffledSubarray(EDITS, { minLength: 2, maxLength: 2 });
  fc.assert(
    fc.property(edits, fc.integer({ min: 3, max: 6 }), fc.nat(2), ([shared, other], size, odd) => {
      const pairs = Array.from({ length: size }, (_, index) => [
        shopPage(index, []),
        shopPage(index, index === odd ? [shared, other] : [shared]),
      ]);
      const common = groupsOfPairs(pairs).filter(({ outcomes }) => outcomes.length >= size - 1);
      const keysOn = (index) =>
        common.flatMap(({ keys }) => [...keys].flatMap(([{ name }, own]) => (name === `p${index}` ? own : [])));
      const goldens = pairs.map((pair, index) => withCauses(pair, keysOn(index)));
      expect(goldens.map((golden, index) => outcomeOf('page', golden, pairs[index][1]).status)).toEqual(
        pairs.map((_, index) => (index === odd ? 'failed' : 'passed')),
      );
      // Where both edits change the same values, the page keeps those as they were.
      if ([shared, other].every((edit) => /field|labels|tip/.test(edit))) return;
      expect(goldens[odd]).toBe(goldenOf(shopPage(odd, [shared])));
    }),
    SEEDED,
  );
});

test('whichever causes are accepted, the others are what is left', () => {
  // These change how another edit reads.
  const apart = EDITS.filter((edit) => !/field|tip|inline/.test(edit));
  fc.assert(
    fc.property(fc.subarray(apart, { minLength: 2 }), fc.infiniteStream(fc.boolean()), (on, coins) => {
      const pair = [shopPage(0, []), shopPage(0, on)];
      const { causes } = outcomeOf('page', goldenOf(pair[0]), pair[1]);
      const chosen = causes.filter(() => coins.next().value).map(({ key }) => key);
      const left = outcomeOf('page', withCauses(pair, chosen), pair[1]).causes ?? [];
      const keysOf = (some) => some.map(({ key }) => key).sort();
      expect(keysOf(left)).toEqual(keysOf(causes).filter((key) => !chosen.includes(key)));
    }),
    SEEDED,
  );
});

test('between any two pages, what some edits take and the others leave is neither lost nor doubled', () => {
  const markup = fc.oneof(page, soup);
  const content = (...documents) =>
    documents
      .flatMap((document) => findAll(document))
      .flatMap(({ name, children }) => [name, ...children.flatMap(({ value = '' }) => value.match(/\S/g) ?? [])])
      .sort((a, b) => a.localeCompare(b));
  fc.assert(
    fc.property(markup, markup, fc.infiniteStream(fc.boolean()), (old, now, coins) => {
      const [before, after] = [prepared(old).view, prepared(now).view];
      const documents = [before.document, after.document];
      const match = matchTrees(...documents);
      fc.pre(match.edits.length > 0);
      const applied = (edits) => applyEdits(documents, match, new Set(edits));
      expect([serialize(applied([])), serialize(applied(match.edits))]).toEqual([before.text, after.text]);
      const some = match.edits.filter(({ tags }) => !tags && coins.next().value);
      const others = match.edits.filter((edit) => !some.includes(edit));
      expect(content(applied(some), applied(others))).toEqual(content(...documents));
    }),
    SEEDED,
  );
});
