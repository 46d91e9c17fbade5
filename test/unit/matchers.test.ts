import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { declareSuite } from '../../matchers/golden-suite.ts';
import { sleep } from '../../src/base/timers.ts';
import { listPending } from '../../src/operations/pending.ts';
import { report } from '../../src/operations/report.ts';
import { contextOf } from '../support/context.ts';
import { FakeRunner } from '../support/fake-runner.ts';
import { Folder } from '../support/folder.ts';
import { image } from '../support/review-project.ts';
import { serve } from '../support/server.ts';

beforeEach(() => void vi.stubEnv('GITHUB_ACTIONS', undefined));
afterEach(() => vi.unstubAllEnvs());

const showing =
  (...texts) =>
  (check) =>
    texts.forEach((text) => check(`<p>${text}</p>`).toMatchGolden());
const pendingNames = (app) => listPending(contextOf(app), {}).map(({ outcome }) => outcome.name);
const failuresIn = async (app) => (await report(contextOf(app), {})).report.outcomes.map(({ name }) => name);

/** A project whose test "cart" has recorded these texts. */
async function recorded(...texts) {
  const app = new Folder();
  await new FakeRunner(app).test('cart', showing(...texts));
  return app;
}

describe('naming', () => {
  test('goldens follow the file, project and title, and each kind is numbered by itself', async () => {
    const app = new Folder();
    const result = await new FakeRunner(app, { file: 'test/shop.test.js', project: 'mobile' }).test(
      'cart',
      async (check) => {
        check('<p>1</p>').toMatchGolden();
        check('<p>named</p>').toMatchGolden('shop/home');
        check('<p>2</p>').toChangeOnlyWithin('p', { before: '<p>1</p>' });
        check('<p>2</p>').toChangeOnlyWithin('p', { golden: 'shop/home' });
        await check(image('base.png')).toMatchGoldenScreenshot();
        check('<p>2</p>').toChangeOnlyWithin('p');
      },
    );
    expect(result).toBe('passed');
    expect(app.list('golden')).toEqual([
      'shop/home.html',
      'test/shop.test.js/@mobile/cart.2.html',
      'test/shop.test.js/@mobile/cart.html',
      'test/shop.test.js/@mobile/cart.png',
    ]);
  });

  test('calls that run at once are numbered in the order they were made', async () => {
    const { url } = await serve(async (request) => {
      if (request.url === '/slow') await sleep(30);
      return `<p>${request.url}</p>`;
    });
    const app = new Folder();
    await new FakeRunner(app).test('cart', (check) =>
      Promise.all(['/slow', '/quick'].map((path) => check(new URL(url + path)).toMatchGolden())),
    );
    expect(app.read('golden/a.test.js/cart.html')).toContain('/slow');
    expect(app.read('golden/a.test.js/cart.2.html')).toContain('/quick');
  });

  test('a call that is refused before it has a golden takes no number', async () => {
    const app = new Folder();
    await new FakeRunner(app).test('cart', (check) => {
      expect(() => check('<p>1</p>').toMatchGolden({ masks: [] })).toThrow('Did you mean "mask"?');
      expect(() => check('<p>1</p>').not.toMatchGolden()).toThrow('cannot be used with .not');
      check('<p>1</p>').toMatchGolden();
    });
    expect(app.list('golden')).toEqual(['a.test.js/cart.html']);
  });

  test('two tests whose titles differ only in case do not share a golden', async () => {
    const runner = new FakeRunner(new Folder());
    await runner.test('cart', showing(1));
    expect(await runner.test('Cart', showing(1))).toBe(
      'Two tests claim the same golden, a.test.js/Cart: "cart" and "Cart" (case does not count). Give them different titles, or pass an explicit name.',
    );
  });

  test('an update refuses two contents under one name, and lets a retry change its mind', async () => {
    const runner = new FakeRunner(new Folder(), { update: 'all' });
    const flaky = (check, attempt) => {
      check(`<p>${attempt}</p>`).toMatchGolden('home');
      expect(attempt).toBe(1);
    };
    expect(await runner.test('one', flaky, { retries: 1 })).toBe('passed');
    expect(await runner.test('two', (check) => check('<p>0</p>').toMatchGolden('home'))).toContain(
      'Two checks in this run want different content in golden/home.html: "one" and "two".',
    );
  });
});

describe('trying again', () => {
  test('a retry meets the same goldens, and records no new one', async () => {
    const app = await recorded(1, 2);
    expect(await new FakeRunner(app).test('cart', showing(1, 3), { retries: 2 })).toContain('"2" → "3"');
    expect(app.list('golden')).toEqual(['a.test.js/cart.2.html', 'a.test.js/cart.html']);
  });

  test.each([
    ['at hand', async () => (text) => `<p>${text}</p>`],
    [
      'that is fetched',
      async () => {
        const { url } = await serve((request) => `<p>${request.url.slice(1)}</p>`);
        return (text) => new URL(`${url}/${text}`);
      },
    ],
  ])('a loop that waits for a page %s stays with the golden that failed', async (_, pages) => {
    const [app, pageOf] = [await recorded('ready'), await pages()];
    const seen = [];
    await new FakeRunner(app).test('cart', async (check) => {
      for (const text of ['loading', 'loading', 'ready']) {
        try {
          await check(pageOf(text)).toMatchGolden();
          seen.push('passed');
        } catch {
          seen.push('failed');
        }
      }
    });
    expect(seen).toEqual(['failed', 'failed', 'passed']);
    expect(app.list('golden')).toEqual(['a.test.js/cart.html']);
  });

  test('a check that is not awaited fails its test and writes nothing', async () => {
    const app = new Folder();
    const forgotten = [];
    const result = await new FakeRunner(app).test('cart', (check) => {
      forgotten.push(check(image('base.png')).toMatchGoldenScreenshot());
    });
    await Promise.all(forgotten);
    expect(result).toContain('toMatchGoldenScreenshot was not awaited');
    expect(app.list('golden')).toEqual([]);
  });
});

describe('the reporter', () => {
  test('counts only the last try, and leaves nothing of the others to accept', async () => {
    const app = await recorded(1, 2);
    const runner = new FakeRunner(app);
    await runner.test('cart', (check, attempt) => (attempt === 0 ? showing(1, 9) : showing(1, 2))(check), {
      retries: 1,
    });
    expect(runner.finish()).toBe('render-loop: 2 passed\n');
    expect(pendingNames(app)).toEqual([]);
  });

  test('tells of a golden that an earlier try rewrote', async () => {
    const runner = new FakeRunner(await recorded(1), { update: 'all' });
    const failsOnce = (check, attempt) => {
      showing(2)(check);
      expect(attempt).toBe(1);
    };
    await runner.test('cart', failsOnce, { retries: 1 });
    expect(runner.finish()).toMatch(/render-loop: 1 updated\n[^]*"1" → "2"/);
  });

  test('sets aside a failure that its test caught', async () => {
    const app = await recorded(1);
    const runner = new FakeRunner(app);
    await runner.test('cart', (check) => expect(() => showing(2)(check)).toThrow('"1" → "2"'));
    expect([runner.finish(), pendingNames(app)]).toEqual(['', []]);
  });

  test('a filtered rerun prints its own checks, and the report keeps the failures that it left out', async () => {
    const app = await recorded(1);
    const whole = new FakeRunner(app);
    await whole.test('cart', showing(2));
    await whole.test('blank', (check) => check('').toMatchGolden());
    await whole.test('scope', (check) =>
      check('<p>2</p><i>2</i>').toChangeOnlyWithin('p', { before: '<p>1</p><i>1</i>' }),
    );
    expect(whole.finish()).toContain('render-loop: 3 failed');

    const filtered = new FakeRunner(app);
    await filtered.test('blank', showing('here'));
    expect(filtered.finish({ filtered: true })).toBe('render-loop: 1 written\n');
    expect(await failuresIn(app)).toEqual(['a.test.js/blank', 'a.test.js/cart', 'scope']);
  });

  test('a file that passes whole ends the failures of tests that it no longer has', async () => {
    const app = await recorded(1);
    const failing = new FakeRunner(app);
    await failing.test('cart', showing(2));
    await failing.test('blank', (check) => check('').toMatchGolden());
    failing.finish();

    const renamed = new FakeRunner(app);
    await renamed.test('basket', showing(2));
    expect(renamed.finish()).toMatch(/1 written, 1 obsolete[^]*golden\/a\.test\.js\/cart\.html/);
    expect([pendingNames(app), await failuresIn(app)]).toEqual([[], ['a.test.js/basket']]);
  });

  test('a check that a broken config stopped is recorded as failed', async () => {
    const app = new Folder({ 'render-loop.config.json': '{' });
    const runner = new FakeRunner(app);
    expect(await runner.test('cart', showing(1))).toContain('render-loop.config.json: it is not valid JSON');
    expect(runner.finish()).toContain('render-loop: 1 failed');
    app.write({ 'render-loop.config.json': {} });
    expect(await failuresIn(app)).toEqual(['cart']);
  });
});

test.each([
  [{ concurrency: 0 }, '"concurrency" must be a number of at least 1.'],
  [{ concurrency: '2' }, '"concurrency" must be a number of at least 1.'],
  [{ interval: -1 }, '"interval" must be a number of milliseconds, 0 or more.'],
  [{ timeout: NaN }, '"timeout" must be a number above 0.'],
  [{ concurency: 2 }, 'unknown key "concurency". Did you mean "concurrency"?'],
  [4, 'it must be an object.'],
])('goldenSuite refuses %j', (options, problem) => {
  const refusal = { code: 'USAGE', message: `Bad options for goldenSuite: ${problem}` };
  expect(() => declareSuite({}, 'golden/shop.json', options)).toThrow(expect.objectContaining(refusal));
});

describe('a failure is settled only by its own check', () => {
  const home = (text) => (check) => check(`<p>${text}</p>`).toMatchGolden('home');
  const ran = async (app, options, tests, finish) => {
    const runner = new FakeRunner(app, options);
    for (const [name, body] of Object.entries(tests)) await runner.test(name, body);
    runner.finish(finish);
  };

  test('not by another test that passes on the same golden', async () => {
    const app = new Folder();
    await ran(app, {}, { client: home(1), server: home(2), later: home(1) });
    await ran(
      app,
      { file: 'b.test.js' },
      { scope: (check) => check('<p>2</p><i>x</i>').toChangeOnlyWithin('i', { golden: 'home' }) },
    );
    await ran(app, {}, { client: home(1) }, { filtered: true });
    expect([pendingNames(app), await failuresIn(app)]).toEqual([['home'], ['home', 'home']]);
    await ran(app, {}, { server: home(1) }, { filtered: true });
    expect([pendingNames(app), await failuresIn(app)]).toEqual([[], ['home']]);
  });

  test('not by the same test in another project', async () => {
    const app = new Folder();
    await ran(app, { project: 'de' }, { cart: (check) => check('').toMatchGolden() });
    await ran(app, { project: 'en' }, { cart: showing(1) });
    expect(await failuresIn(app)).toEqual(['a.test.js/@en/cart', 'cart']);
  });

  test('or when its test file is gone', async () => {
    const app = new Folder();
    await ran(app, { file: 'b.test.js', update: 'none' }, { server: home(1) });
    app.remove('b.test.js');
    await ran(app, {}, { cart: showing(1) });
    expect([pendingNames(app), await failuresIn(app)]).toEqual([[], ['a.test.js/cart']]);
  });
});
