import { mkdirSync, readdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isFailure } from '../../src/check/outcome.ts';
import { groupsOf } from '../../src/format/groups.ts';
import { acceptChosen } from '../../src/operations/accept.ts';
import { choosePending, listPending } from '../../src/operations/pending.ts';
import { reject } from '../../src/operations/reject.ts';
import { report } from '../../src/operations/report.ts';
import { contextOf } from '../support/context.ts';
import { FakeRunner } from '../support/fake-runner.ts';
import { Folder } from '../support/folder.ts';
import { check } from '../support/review-project.ts';

const RUN = '.render-loop/last-run.jsonl';
const NOTE = '.render-loop/pending/golden/a.html.outcome';

const failuresIn = async (app) => (await report(contextOf(app), {})).report.outcomes.filter(isFailure);

async function failingProject() {
  const app = new Folder();
  await check(app, { a: '<p>1</p>' });
  await check(app, { a: '<p>2</p>' });
  return app;
}

test.each([
  [() => '', 'BAD_FILE'],
  [() => 'null', 'BAD_FILE'],
  [(text) => text.slice(0, -20), 'BAD_FILE'],
  [(text) => text.replace('"outcomes":0', '"outcomes":1'), 'BAD_FILE'],
  [(text) => text.replace('"unclaimed":[]', '"unclaimed":[7]'), 'BAD_FILE'],
  [() => '{"version":2}', 'NEWER_FORMAT'],
])('a damaged run record is named, and the next run replaces it (%#)', async (damage, code) => {
  const app = await failingProject();
  app.write({ [RUN]: damage(app.read(RUN)) });
  await expect(failuresIn(app)).rejects.toMatchObject({ code, message: expect.stringContaining(RUN) });
  await check(app, { a: '<p>1</p>' });
  expect(await failuresIn(app)).toEqual([]);
});

test.each([
  [() => '', 'is damaged'],
  [(text) => text.slice(0, 30), 'is damaged'],
  [(text) => text.replace('"changes":[', '"changes":[null,'), 'is damaged'],
  [() => '{"version":2}', 'has format version 2'],
])('a damaged note is a failure that cannot be accepted (%#)', async (damage, problem) => {
  const app = await failingProject();
  app.write({ [NOTE]: damage(app.read(NOTE)) });
  const reason = expect.stringContaining(`${NOTE} ${problem}`);
  expect(await failuresIn(app)).toMatchObject([{ name: 'golden/a', reason }]);
  const context = contextOf(app);
  expect(acceptChosen(context, choosePending(context, { all: true }))).toMatchObject({
    accepted: [],
    refused: [{ reason }],
  });
});

test('a failure is stored once, and still counts when its output did not come with a download', async () => {
  const app = await failingProject();
  expect(app.read(RUN)).not.toContain('"changes"');
  app.remove('.render-loop/pending');
  expect(await failuresIn(app)).toMatchObject([
    { golden: 'golden/a.html', reason: expect.stringContaining('is gone') },
  ]);
});

test('a failure whose output was copied over its golden counts as accepted', async () => {
  const app = await failingProject();
  app.write({ 'golden/a.html': app.read('.render-loop/pending/golden/a.html') });
  expect((await report(contextOf(app), {})).report).toMatchObject({ outcomes: [], passed: 1 });
});

test('tests that share a golden do not hide each other, whichever ran last', async () => {
  const app = new Folder();
  await check(
    app,
    [1, 2, 3, 3, 1].map((number) => ['a', `<p>${number}</p>`]),
  );
  expect(groupsOf(await failuresIn(app)).map(({ effect }) => effect)).toEqual(['"1" → "2"', '"1" → "3"']);
});

test('after any runs, accepts and rejects, the report has exactly the failures that stand, whatever the file times', async () => {
  const name = fc.constantFrom('a', 'b', 'c');
  const step = fc.oneof(
    { weight: 3, arbitrary: fc.record({ run: fc.dictionary(name, fc.nat(2), { minKeys: 1 }) }) },
    fc.record({ accept: name }),
    fc.record({ reject: name }),
  );
  const property = fc.asyncProperty(fc.array(fc.tuple(step, fc.nat(2e9)), { maxLength: 8 }), async (steps) => {
    const app = new Folder();
    const context = contextOf(app);
    await check(app, { a: '<p>0</p>', b: '<p>0</p>', c: '<p>0</p>' });
    mkdirSync(join(context.project.localDir, 'pending'));
    const goldens = { a: 0, b: 0, c: 0 };
    const waiting = new Map();
    const rejected = new Set();
    const pendingOf = (wanted) => listPending(context, {}).filter(({ outcome }) => outcome.name === wanted);

    for (const [action, time] of steps) {
      if (action.run) {
        const shown = Object.entries(action.run);
        await check(
          app,
          shown.map(([page, number]) => [page, `<p>${String(number)}</p>`]),
        );
        rejected.clear();
        for (const [page, number] of shown) {
          if (number === goldens[page]) waiting.delete(page);
          else waiting.set(page, number);
        }
      } else if (action.accept) {
        acceptChosen(context, { covered: pendingOf(action.accept), partial: [], held: [], unseen: [] });
        goldens[action.accept] = waiting.get(action.accept) ?? goldens[action.accept];
        waiting.delete(action.accept);
      } else {
        reject(context, { pending: pendingOf(action.reject) });
        if (waiting.delete(action.reject)) rejected.add(action.reject);
      }
      for (const [index, file] of readdirSync(context.project.localDir, { recursive: true }).entries()) {
        utimesSync(join(context.project.localDir, file), 0, (time * (index + 1)) % 2e9);
      }
      expect((await failuresIn(app)).map((outcome) => outcome.name)).toEqual(
        [...waiting.keys(), ...rejected].sort((a, b) => a.localeCompare(b)),
      );
    }
    expect(context.warnings).toEqual([]);
  });
  await fc.assert(property, { seed: 11, numRuns: 60 });
});

test('deleting pending files is no pass, but a pass in a run with no reporter is', async () => {
  const [deleted, passed] = [await failingProject(), await failingProject()];
  for (const file of deleted.list('.render-loop/pending')) deleted.remove(`.render-loop/pending/${file}`);
  await new FakeRunner(passed).test('a', (page) => page('<p>1</p>').toMatchGolden('a'));
  expect([(await failuresIn(deleted)).length, (await failuresIn(passed)).length]).toEqual([1, 0]);
});

test('accepting other output from a download does not settle the failure here', async () => {
  const [app, ci] = [await failingProject(), await failingProject()];
  await check(ci, { a: '<p>3</p>' });
  const context = contextOf(app);
  expect(acceptChosen(context, choosePending(context, { all: true, folders: [ci.path] })).accepted).toEqual(['a']);
  expect(await failuresIn(app)).toMatchObject([{ changes: [{ after: '2' }] }]);
});
