import { describe, expect, test } from 'vitest';
import { FILES, QUIET, SEEN } from '../../fixtures/cases/styles.mjs';
import { FakeRunner } from '../support/fake-runner.ts';
import { Folder } from '../support/folder.ts';
import { livePages } from '../support/live-pages.ts';

const open = await livePages(FILES);

/** Records `before`, and answers 'passed' or the lines of the failure for `after`. */
async function tryCase({ before, after, options, target }, driver) {
  const app = new Folder();
  const check = async (body) => {
    const page = await open(body, { driver });
    await page.waitForFunction(() => document.readyState === 'complete');
    const received = target ? page.locator(target) : page;
    return new FakeRunner(app).test('t', (that) => that(received).toMatchGoldenStyles('page', options));
  };
  expect(await check(before)).toBe('passed');
  const result = await check(after);
  if (result === 'passed') return result;
  const lines = result.split('\n').filter((line) => !/^(?:Golden|Accept):/.test(line));
  return lines.map((line) => line.trim().replace(/ +/g, ' '));
}

describe('styles that look the same pass', () => {
  test.for(QUIET)('$name', async (one) => expect(await tryCase(one)).toBe('passed'));
});

describe('one edit is one cause', () => {
  test.for(SEEN)('$name', async (one) => {
    const heading = `The styles differ from their golden in ${one.ways ? `${one.ways} ways` : '1 way'}:`;
    expect(await tryCase(one)).toEqual([heading, ...one.says]);
  });
});

describe('Puppeteer', () => {
  const some = SEEN.filter(({ name }) => ['a variable', 'a hover style', 'a source map'].includes(name));
  test.for(some)('$name', async (one) => expect((await tryCase(one, 'Puppeteer')).slice(1)).toEqual(one.says));
});
