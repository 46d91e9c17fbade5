// The files that each release stored still open whole.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Consumer } from '../support/consumer.ts';
import { Folder } from '../support/folder.ts';
import {
  RELEASES,
  commitFolder,
  keysOf,
  missingKeys,
  servePages,
  startCli,
  storedFiles,
  storedImages,
  storedJson,
  withNewPrice,
} from '../support/releases.ts';

const CI = { env: { CI: 'true' } };
const PRICE_CHANGE = { kind: 'text', before: '$1295', after: '$995' };

const bytesOf = (folder, name) => readFileSync(join(folder.path, name));
const filesIn = (folder, top) =>
  Object.fromEntries(folder.list(top).map((name) => [name, bytesOf(folder, join(top, name))]));
const jsonOf = async (folder, args, options?) =>
  JSON.parse((await folder.cli([...args, '-f', 'json'], options)).stdout);

describe.for(RELEASES)('the suite and the snapshot of %s', (release) => {
  const files = storedFiles(release, 'project');
  const ids = JSON.parse(String(files['golden/shop.json'])).cases.map(({ id }) => id);
  const names = ids.map((id) => `shop/${id}`).sort();
  const verify = async (folder, edit?) =>
    jsonOf(folder, ['golden-verify', 'shop'], { env: { CI: 'true', APP_URL: await servePages(release, edit) } });

  test('unchanged pages pass, and the goldens are left alone', async () => {
    const folder = new Folder(files);
    expect(await verify(folder)).toMatchObject({ status: 'ok', cases: ids.map((id) => ({ id, status: 'ok' })) });
    expect(filesIn(folder, 'golden')).toEqual(storedFiles(release, 'project/golden'));
  });

  test('an edit is all that shows', async () => {
    const summary = { changes: [PRICE_CHANGE], lines_added: 1, lines_removed: 1 };
    expect(await verify(new Folder(files), withNewPrice)).toMatchObject({
      status: 'regression',
      cases: ids.map((id) => ({ id, status: 'changed', summary })),
    });
  });

  test('the snapshot is listed, and serves as a reference', async () => {
    const folder = new Folder(files);
    const url = 'http://localhost/app';
    const page = storedFiles(release, 'pages')['tokens.html'];
    const changes = async (input) => (await jsonOf(folder, ['recheck', url, '--stdin'], { input })).summary.changes;
    expect(await jsonOf(folder, ['list'])).toMatchObject([{ url, tag: 'before' }]);
    expect(await changes(page)).toEqual([]);
    expect(await changes(withNewPrice(page))).toMatchObject([PRICE_CHANGE]);
  });

  test('the run record is reported', async () => {
    const folder = new Folder(files);
    // Pending notes alone would give the same report.
    folder.remove('.render-loop/pending');
    const { totals, groups, goldens } = await jsonOf(folder, ['report']);
    expect(totals).toMatchObject({ failed: ids.length, passed: 0 });
    expect(groups).toMatchObject([{ change: PRICE_CHANGE }]);
    expect(goldens.map(({ name }) => name).sort()).toEqual(names);
    for (const golden of goldens) {
      expect(golden).toMatchObject({
        status: 'failed',
        changes: [PRICE_CHANGE],
        diff: expect.stringContaining('$995'),
      });
    }
  });

  test('the pending output is accepted', async () => {
    const folder = new Folder(files);
    const { accepted, refused } = await jsonOf(folder, ['accept', '--all']);
    expect([accepted.sort(), refused]).toEqual([names, []]);
    expect(folder.list('.render-loop/pending')).toEqual([]);
    expect(await verify(folder, withNewPrice)).toMatchObject({ status: 'ok' });
  });
});

describe.for(RELEASES)('the goldens that %s named after their tests', (release) => {
  test.for([
    ['vitest-4', 'no project', 'named', {}],
    ['vitest-4', 'a project', 'named', { name: 'desktop' }],
    ['jest-30', 'no project', 'named', {}],
    ['jest-30', 'a project', 'named', { globals: { RENDERLOOP_PROJECT: 'desktop' } }],
    ['playwright', 'no project', 'named-playwright', {}],
    ['playwright', 'a project', 'named-playwright', { projects: [{ name: 'desktop' }] }],
  ])('pass in CI under %s with %s', async ([runner, project, folder, settings]) => {
    // Only this case's goldens are there, so that the others cannot stand in for them.
    const wanted = ([name]) =>
      !/^golden\/[^/]+\.test\./.test(name) || name.includes('/@') === (project === 'a project');
    const files = Object.fromEntries(Object.entries(storedFiles(release, folder)).filter(wanted));
    const app = new Consumer(runner, files, settings);
    const goldens = filesIn(app, 'golden');
    expect(await app.test([], CI)).toMatchObject({ code: 0, output: expect.stringContaining('4 passed') });
    expect(filesIn(app, 'golden')).toEqual(goldens);
  });
});

describe.for(RELEASES)('the screenshots of %s', (release) => {
  const files = storedFiles(release, 'screenshots');
  const report = storedJson(release, 'screenshots/report.json');
  const BOTH_PASS = { sales: 'passed', stock: 'passed' };

  test('unchanged images pass', async () => {
    const unchanged = storedImages(release)['before.png'];
    const app = new Consumer('vitest-4', { ...files, 'sales.png': unchanged, 'stock.png': unchanged });
    expect((await app.results([], CI)).tests).toEqual(BOTH_PASS);
  });

  test('the failures are reported with their scores, sizes and pictures', async () => {
    const folder = new Folder(files);
    const groups = report.groups.map(({ goldens }) => ({ goldens }));
    expect(await jsonOf(folder, ['report'])).toMatchObject({ ...report, groups });

    expect(await folder.cli(['report', '--out', 'report.html'])).toMatchObject({ code: 0 });
    const pictures = Object.keys(files).filter((name) => /^\.render-loop\/.*\.png$/.test(name));
    expect(pictures).toHaveLength(6);
    const html = folder.read('report.html');
    expect(pictures.filter((name) => !html.includes(files[name].toString('base64')))).toEqual([]);
  });

  test('the pending images are accepted, and then pass', async () => {
    const app = new Consumer('vitest-4', files);
    expect(await app.cli(['accept', '--all'])).toMatchObject({ code: 0 });
    expect(filesIn(app, 'golden')).toEqual({
      'chart.test.js/sales.png': files['sales.png'],
      'charts/stock.png': files['stock.png'],
    });
    expect(app.list('.render-loop/pending')).toEqual([]);
    expect((await app.results([], CI)).tests).toEqual(BOTH_PASS);
  });
});

describe.for(RELEASES)('the relay folder of %s', (release) => {
  test('keeps its files when a plain client sends a picture, whose sidecar has the same keys', async () => {
    const { 'latest.png': _latest, ...kept } = storedFiles(release, 'relay/dot-screenshots');
    const folder = new Folder(storedFiles(release, 'relay'));
    await commitFolder(folder);
    const picture = storedImages(release)['after.png'];
    const route = `${(await startCli(folder, ['relay', '--port', '0', '-f', 'json'])).url}/api/dev-screenshot`;

    const stream = await fetch(`${route}?stream`);
    const asked = fetch(`${route}?selector=%23chart`);
    let events = '';
    for await (const text of stream.body.pipeThrough(new TextDecoderStream()).values({ preventCancel: true })) {
      events += text;
      if (/^data: .*\n/m.test(events)) break;
    }
    expect(events).toContain('\ndata: {"selector":"#chart"}\n');
    const body = JSON.stringify({ dataUrl: `data:image/png;base64,${picture.toString('base64')}` });
    await fetch(route, { method: 'POST', headers: { 'content-type': 'application/json' }, body });
    const { path } = await (await asked).json();

    const now = filesIn(folder, '.screenshots');
    for (const [name, bytes] of Object.entries({ ...kept, 'latest.png': picture }))
      expect(now[name], name).toEqual(bytes);
    expect(bytesOf(folder, path)).toEqual(picture);
    const oldSidecar = JSON.parse(String(Object.entries(kept).find(([name]) => name.endsWith('.json'))[1]));
    const sidecar = JSON.parse(folder.read(path.replace(/\.png$/, '.json')));
    expect(missingKeys(sidecar, keysOf(oldSidecar))).toEqual([]);
    expect(sidecar).toMatchObject({ params: oldSidecar.params, format: 'png', file: path.split('/').at(-1) });
  });
});
