import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { SnapshotStore, capture, httpSource, pushedSource, recheck } from '../../src/index.ts';
import { Folder } from '../support/folder.ts';
import { serve } from '../support/server.ts';

const PAGE = 'http://localhost/shop/index.php';

function storeOf(files = {}) {
  const folder = new Folder(files);
  return Object.assign(new SnapshotStore(folder.path), { folder });
}

/** A snapshot as RenderLoop (PHP) writes it. */
function phpSnapshot(folder, seconds, fields) {
  const snapshot = { url: PAGE, captured_at: seconds + 0.25, timestamp: seconds, html: '<p>Tea</p>', folder };
  return {
    [`${folder}/${seconds}.2500.json`]: JSON.stringify({ ...snapshot, tag: null, git_commit: null, ...fields }),
  };
}

test('pages come over HTTP, pushed, or from a source of your own', async () => {
  const store = storeOf();
  const { url, requests } = await serve(() => '<p>Tea</p><i>1</i>');
  const before = await capture(new URL(url), { store, tag: 'before', source: httpSource({ headers: { 'X-A': '1' } }) });
  expect(requests[0].headers['x-a']).toBe('1');
  expect(await recheck(url, { store })).toMatchObject({ identical: true, reference: before });
  const pushed = { store, source: pushedSource('<p>Tea</p><i>2</i>'), rules: { mask: ['i::text'] } };
  expect((await recheck(url, pushed)).identical).toBe(true);
  const own = await recheck(url, { store, source: { read: async () => '<p>Coffee</p><i>1</i>' } });
  expect(own).toMatchObject({ identical: false, reference: before, changes: [{ before: 'Tea', after: 'Coffee' }] });
});

test('an empty page is not stored', async () => {
  const store = storeOf();
  const source = pushedSource('<script>boot()</script>');
  await expect(capture(PAGE, { store, source })).rejects.toMatchObject({ code: 'EMPTY_PAGE' });
  expect(store.list()).toEqual([]);
});

test('method, full URL and body each make another page', () => {
  const store = storeOf();
  const urls = ['http://localhost/admin/index.php', 'http://localhost:81/shop/index.php', `${PAGE}?a=1`, `${PAGE}#/a`];
  const posts = [{ method: 'POST' }, { body: 'q=1' }, { body: 'q=2' }].map((request) => ({ url: PAGE, ...request }));
  const requests = [...[PAGE, ...urls].map((url) => ({ url })), ...posts];
  const ids = requests.map((request) => {
    expect(() => store.reference(request)).toThrow('There is no reference capture');
    return store.save(request, '<p>Tea</p>').id;
  });
  expect(requests.map((request) => store.reference(request).id)).toEqual(ids);
});

test('in one instant ids stay distinct; old rechecks are trimmed, and references never', () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
  const store = storeOf();
  const save = (tag) => store.save({ url: PAGE }, '<p>Tea</p>', tag).id;
  const references = [save(null), save('before')];
  const rechecks = Array.from({ length: 24 }, () => save('recheck'));
  expect(store.list().map(({ id }) => id)).toEqual([...references, ...rechecks.slice(4)].toReversed());
  expect(store.reference({ url: PAGE }).id).toBe(references[1]);
});

test('a folder of the PHP tool gives the newest capture of this very URL, or its baseline', () => {
  const store = storeOf({
    ...phpSnapshot('index.php', 1000),
    ...phpSnapshot('index.php', 2000, { tag: 'before' }),
    ...phpSnapshot('index.php', 3000, { url: 'http://localhost/admin/index.php' }),
    ...phpSnapshot('index.php', 4000, { tag: 'recheck' }),
  });
  expect(store.reference({ url: PAGE })).toMatchObject({ id: 'index.php_2000.2500', method: 'GET', tag: 'before' });
  expect(store.list({ url: PAGE })).toHaveLength(3);
  store.folder.write({ 'index.php/_baseline': 'index.php_1000.2500\n' });
  expect(store.reference({ url: PAGE }).id).toBe('index.php_1000.2500');
});

test.each([
  ['p.php_0123456789', 'http://localhost/p.php?id=42'],
  ['p.php_0123456789_abcdef0123', 'http://localhost/p.php?id=42'],
  ['localhost_caf__', 'http://localhost/café'],
  [`localhost_${'a'.repeat(150)}`, `http://localhost/${'a'.repeat(150)}`],
])('the PHP folder %s is found, and a corrupt reference in it is an error', (name, url) => {
  const files = phpSnapshot(name, 1000, { url });
  const store = storeOf(files);
  expect(store.reference({ url }).id).toBe(`${name}_1000.2500`);
  const [[file, text]] = Object.entries(files);
  store.folder.write({ [file]: text.slice(0, -30) });
  expect(() => store.reference({ url })).toThrow(`${file} is corrupt`);
});

test('a snapshot from a newer release, and a file in place of the folder, are named', () => {
  const store = storeOf({ ...phpSnapshot('index.php', 1000, { version: 2 }), plain: 'text' });
  expect(() => store.reference({ url: PAGE })).toThrow('1000.2500.json has format version 2');
  const misplaced = new SnapshotStore(join(store.dir, 'plain'));
  expect(() => misplaced.reference({ url: PAGE })).toThrow('plain: a part of that path is a file');
});
