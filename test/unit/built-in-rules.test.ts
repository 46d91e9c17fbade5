import { describe, expect, test } from 'vitest';
import { compare, normalize } from '../../src/index.ts';
import { RULES } from '../../src/page/built-in/rules/table.ts';
import { valuesOf } from '../support/drawn-values.ts';
import { goldenOf } from '../support/prepared.ts';
import { PRODUCERS, TOOLS } from '../support/producers.ts';

const VALUES = Number(process.env.PROPERTY_RUNS ?? 300);
const pageOf = (template, value) => `<h1>Shop</h1>${template.split('§').join(value)}`;

test.for(Object.entries(RULES))('every rule for %s has a case', ([kind, rules]) => {
  const cases = kind === 'tools' ? TOOLS : PRODUCERS[kind];
  expect(rules.map(({ producer }) => producer).sort()).toEqual(Object.keys(cases).sort());
});

describe.for(Object.entries(PRODUCERS))('%s', ([, cases]) => {
  // `mayMiss` is the share of values that read as a name, for the few forms that a typed name can have too.
  test.for(Object.entries(cases))('%s', ([producer, [template, generator, lookAlike, mayMiss = 0]]) => {
    const values = valuesOf(generator, VALUES, producer);
    const golden = goldenOf(pageOf(template, values[0]), {});
    const text = normalize(golden);
    const missed = values.filter((value) => normalize(pageOf(template, value)) !== text);
    expect(missed.slice(VALUES * mayMiss)).toEqual([]);
    expect(compare(golden, pageOf(template, lookAlike)).identical).toBe(false);
  });
});

test.for(Object.entries(TOOLS))('%s is left out, and a part of the page with its name is not', ([, [real, own]]) => {
  expect(normalize(pageOf(real, '12'))).toBe(normalize(pageOf('', '')));
  expect(compare(pageOf(own, '12'), pageOf(own, '40')).identical).toBe(false);
});

test('a page with the noise of every producer reads back from its golden, with its scripts or without', () => {
  const rows = Object.values(PRODUCERS).flatMap(Object.values);
  for (let seed = 0; seed < 20; seed++) {
    const page = rows.map(([template, generator], row) =>
      pageOf(template, valuesOf(generator, 1, `${seed} ${row}`)[0]),
    );
    for (const rules of [{}, { keep: ['script'] }, { root: 'label, p' }]) {
      expect(normalize(goldenOf(page.join(''), rules), rules)).toBe(normalize(page.join(''), rules));
    }
  }
});
