import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkScopeOfGolden } from '../../src/check/kinds/scope.ts';
import { acceptCommands } from '../../src/format/accept-commands.ts';
import { groupsOf } from '../../src/format/groups.ts';
import { report } from '../../src/operations/report.ts';
import { goldenStore } from '../../src/store/goldens/golden-store.ts';
import { contextOf } from '../support/context.ts';
import { Folder } from '../support/folder.ts';
import { goldenOf, prepared } from '../support/prepared.ts';
import { RELEASES, servePages, storedFiles, withNewPrice } from '../support/releases.ts';
import { check } from '../support/review-project.ts';

const page = ({ name = 'Shop', price = 40, tip = '' } = {}) =>
  `<h1>${name}</h1><p class="price">${price}</p>${tip && `<p class="tip">${tip}</p>`}`;
const statuses = async (app, pages) => (await check(app, pages)).map(({ status }) => status);

async function failing(pages) {
  const app = new Folder();
  await check(app, Object.fromEntries(Object.keys(pages).map((name) => [name, page()])));
  await check(app, pages);
  return app;
}

/** What a report shows now, and the arguments of its commands. */
async function shownIn(app, folders?) {
  const found = await report(contextOf(app), { folders });
  const { outcomes } = found.report;
  const commands = acceptCommands(found.report);
  const groups = groupsOf(outcomes);
  const words = (command) => command.split(' ').slice(2);
  return {
    groups,
    outcomes,
    group: (text) => words(commands.forGroup(groups.find(({ effect }) => effect.includes(text)))),
    golden: (name) => words(commands.forGolden(outcomes.find((outcome) => outcome.name === name))),
  };
}

const THREE_CAUSES = { a: page({ name: 'Store', price: 35, tip: 'Hi' }), b: page({ name: 'Store' }) };

test('the commands of one report take one cause after another, and the note tells what is left', async () => {
  const app = await failing(THREE_CAUSES);
  const shown = await shownIn(app);
  expect(await app.cli(shown.group('Store'))).toMatchObject({
    code: 0,
    stdout: 'Accepted 1 golden: b\nAccepted in part, with other changes still pending, 1 golden: a\n',
  });
  expect(app.read('golden/a.html')).toBe(goldenOf(page({ name: 'Store' })));
  const left = await shownIn(app);
  expect(left.groups.map(({ id }) => id)).toEqual(shown.groups.slice(0, 2).map(({ id }) => id));
  expect(left.outcomes).toMatchObject([{ changeCount: 2, changes: [{ after: '35' }, { after: 'Hi' }] }]);
  expect(left.outcomes[0].diff).not.toContain('Shop');

  expect((await app.cli(shown.group('Hi'))).code).toBe(0);
  expect(app.read('golden/a.html')).toBe(goldenOf(page({ name: 'Store', tip: 'Hi' })));
  expect(await app.cli(shown.group('Store'))).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/has been accepted/),
  });
  expect((await app.cli(shown.golden('b'))).code).toBe(0);
  expect((await app.cli(shown.golden('a'))).stdout).toBe('Accepted 1 golden: a\n');
  expect(app.list('.render-loop/pending')).toEqual([]);
  expect(await statuses(app, THREE_CAUSES)).toEqual(['passed', 'passed']);
});

test('a group keeps its id and its pages while others are accepted or rejected', async () => {
  const tips = ['Hi', 'Hi', 'Hi', 'Hi', 'Hi', 'Hi', 'Odd', 'Even'];
  const app = await failing(Object.fromEntries(tips.map((tip, index) => [`p${index}`, page({ tip })])));
  const shown = await shownIn(app);
  await app.cli(['reject', 'p0']);
  expect((await app.cli(shown.group('Hi'))).stdout).toMatch(/^Accepted 5 goldens/);
  // By themselves, the two that are left would be one group whose text varies.
  expect((await app.cli(shown.group('Odd'))).stdout).toBe('Accepted 1 golden: p6\n');
  expect(app.read('golden/p7.html')).toBe(goldenOf(page()));
});

test('a copied command refuses output of a later run, and covers no page that its report left out', async () => {
  const app = await failing({ a: page({ name: 'Store' }), b: page({ name: 'Store' }), c: page() });
  const shown = await shownIn(app);
  await check(app, { c: page({ name: 'Store' }) });
  const unseen = (name) =>
    `Refused ${name}: the report did not show this output, or a check has run since. Make the report again.\n`;
  const copy = new Folder();
  cpSync(app.path, copy.path, { recursive: true });
  expect(await copy.cli(shown.group('Store'))).toMatchObject({
    code: 1,
    stdout: 'Accepted 2 goldens: a, b\n',
    stderr: unseen('c'),
  });

  await check(app, { a: page({ name: 'Store', price: 'NaN' }) });
  expect(await app.cli(shown.golden('a'))).toMatchObject({ code: 1, stderr: unseen('a') });
  expect(await app.cli(shown.group('Store'))).toMatchObject({ code: 1, stdout: 'Nothing was accepted.\n' });
  for (const name of 'abc') expect(app.read(`golden/${name}.html`)).toBe(goldenOf(page()));
});

test('the commands of a merged report name its folders, and settle the same failure here', async () => {
  const app = await failing(THREE_CAUSES);
  for (const [name, content] of Object.entries(THREE_CAUSES)) {
    const shard = await failing({ [name]: content });
    cpSync(join(shard.path, '.render-loop'), join(app.path, 'shards', name), { recursive: true });
  }
  const shown = await shownIn(app, ['shards']);
  expect(shown.group('Store').slice(-4)).toEqual(['--pending', 'shards/a', '--pending', 'shards/b']);
  expect((await app.cli(shown.group('Store').slice(0, -4))).code).toBe(1);
  expect((await app.cli(shown.group('Store'))).code).toBe(0);
  expect((await shownIn(app)).outcomes).toMatchObject([{ name: 'a', changeCount: 2 }]);
  expect((await app.cli(shown.group('35'))).code).toBe(0);
  expect(app.read('golden/a.html')).toBe(goldenOf(page({ name: 'Store', price: 35 })));
});

test('a golden that changed since takes no cause, and bad requests say what to do', async () => {
  const app = await failing(THREE_CAUSES);
  const command = (await shownIn(app)).group('35');
  app.write({ 'golden/a.html': goldenOf(page({ price: 1 })) });
  for (const [args, code, message] of [
    [command, 1, 'Refused a: the golden has changed since the check ran'],
    [['accept', '--partial', 'a'], 2, 'it needs --group ID'],
    [['accept', 'a', '--shown', 'x'], 2, 'Copy the whole command again'],
  ]) {
    expect(await app.cli(args)).toMatchObject({ code, stderr: expect.stringContaining(message) });
  }
  expect(app.read('golden/a.html')).toBe(goldenOf(page({ price: 1 })));
});

test('a leak of a scope is accepted alone, and the other leak still fails', async () => {
  const app = await failing({ a: page() });
  const store = goldenStore(contextOf(app).files, { root: app.path, goldenDir: join(app.path, 'golden') });
  const target = { store, name: 'a', update: 'none', owned: true };
  const scoped = () => checkScopeOfGolden(prepared(THREE_CAUSES.a), { selectors: ['.price'] }, target);
  await scoped();
  expect((await app.cli((await shownIn(app)).group('Store'))).code).toBe(0);
  expect(app.read('golden/a.html')).toBe(goldenOf(page({ name: 'Store' })));
  expect((await shownIn(app)).outcomes).toMatchObject([{ changeCount: 1, changes: [{ after: 'Hi' }] }]);
  expect(await scoped()).toMatchObject({ status: 'failed', changes: [{ after: 'Hi' }] });
});

describe.for(RELEASES)('the goldens of %s', (release) => {
  test('take one cause, and then pass without the other', async () => {
    const app = new Folder(storedFiles(release, 'project'));
    const verify = async (edit) =>
      (await app.cli(['golden-verify', 'shop'], { env: { CI: 'true', APP_URL: await servePages(release, edit) } }))
        .code;
    const withBanner = (html) => String(html).replace(/(?=<p class="price)/, '<p id="sale">Sale</p>');
    expect(await verify((html) => withBanner(withNewPrice(html)))).toBe(1);
    const shown = await shownIn(app);
    const { partial, refused } = JSON.parse((await app.cli([...shown.group('$995'), '-f', 'json'])).stdout);
    expect([partial.length, refused]).toEqual([shown.outcomes.length, []]);
    expect(await verify(withNewPrice)).toBe(0);
  });
});
