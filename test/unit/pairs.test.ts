import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkScope, compare } from '../../src/index.ts';
import { goldenOf } from '../support/prepared.ts';

const casesIn = (file) => JSON.parse(readFileSync(new URL(`../../fixtures/cases/${file}`, import.meta.url), 'utf8'));
const pairs = ['pairs.json', 'masks.json'].flatMap(casesIn);
const page = (side) =>
  typeof side === 'string' ? side : { body: Buffer.from(side.base64, 'base64'), contentType: side.contentType };

test.for(pairs)('$name', ({ before, after, rules, within, satisfied, same, changes }) => {
  // Each answer holds between two pages, and between a golden and a page.
  for (const old of [page(before), goldenOf(page(before), rules ?? {})]) {
    if (within) {
      expect(checkScope(old, page(after), within, rules).satisfied).toBe(satisfied);
      continue;
    }
    const result = compare(old, page(after), rules);
    expect([result.identical, result.changes.length === 0, result.diff === '']).toEqual([same, same, same]);
    if (changes) expect(result.changes).toMatchObject(changes);
  }
});
