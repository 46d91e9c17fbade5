import { afterEach, expect, test, vi } from 'vitest';
import { checkGolden } from '../../src/check/check-golden.ts';
import { HTML } from '../../src/check/kinds/html.ts';
import { checkScopeOfGolden } from '../../src/check/kinds/scope.ts';
import { SCREENSHOT } from '../../src/check/kinds/screenshot.ts';
import { failureMessage } from '../../src/format/failure.ts';
import { Files, fs } from '../../src/system/files.ts';
import { goldenStore } from '../../src/store/goldens/golden-store.ts';
import { Folder, REPOSITORY } from '../support/folder.ts';
import { prepared } from '../support/prepared.ts';

afterEach(() => vi.restoreAllMocks());

const page = (price, time = '08:53') => `<h1>Chair</h1><p class="price">${price}</p><p class="clock">At ${time}</p>`;

function project(files) {
  const folder = new Folder(files);
  const store = goldenStore(new Files(folder.path), { root: folder.path, goldenDir: `${folder.path}/golden` });
  const check = (markup, update, rules = {}) =>
    checkGolden(HTML, prepared(markup, rules), { store, name: 'page', update });
  return { folder, store, check, golden: () => folder.read('golden/page.html') };
}

test('a failure offers the mask for a clock. Pasted, it passes at once, and an update writes it into the golden', () => {
  const { check, golden } = project();
  expect(check(page(5), 'new').status).toBe('written');
  expect(check(page(5, '08:54'), 'new', { mask: ['.gone'] }).hints).toEqual([
    'If this is noise, hide it with mask: ["p.clock::time"]',
    'The mask ".gone" matched nothing.',
  ]);
  const rules = { mask: ['p.clock::time'] };
  expect(check(page(5, '08:54'), 'none', rules).status).toBe('passed');
  expect(check(page(5, '08:54'), 'all', rules).status).toBe('updated');
  expect(golden()).toMatch(/^<!-- render-loop golden v2 \{"mask":\["p.clock::time"\]\} -->\n[^]*At \[time\]/);
  expect(check(page(5), 'none').hints).toContain(
    'The golden was recorded with the mask "p.clock::time", which is no longer set.',
  );
});

test('a mask cannot end the first line early', () => {
  const { check } = project();
  const rules = { mask: ['[title="-->"]'] };
  expect(check(page(5), 'new', rules).status).toBe('written');
  expect(check(page(6), 'none', rules).changes).toMatchObject([{ before: '5', after: '6' }]);
});

test('an update leaves a confined change alone, records a leak, and records nothing for a wrong selector', () => {
  const { store, golden } = project();
  const check = (markup, selectors) =>
    checkScopeOfGolden(prepared(markup, {}), { selectors }, { store, name: 'page', update: 'all', owned: true }).status;
  expect(check(page(5), ['.price'])).toBe('written');
  const recorded = golden();
  expect([check(page(6), ['.price']), check(page(6), ['.prcie']), golden()]).toEqual(['passed', 'failed', recorded]);
  expect(check(page(6, '09:00'), ['.price'])).toBe('updated');
  expect(golden()).toContain('09:00');
});

test.for([
  [
    '<!-- render-loop golden v1 -->\n<<<<<<< HEAD\n<p>5</p>\n=======\n<p>6</p>\n>>>>>>> other\n',
    'It has merge-conflict markers at line 2.',
  ],
  ['', 'It is empty.'],
  ['<!-- render-loop golden v1 {"mask": -->\n<p>5</p>\n', 'Its first line is damaged.'],
])('a damaged golden fails with its name and the cause, until an update: %#', ([content, cause]) => {
  const { check } = project({ 'golden/page.html': content });
  expect(check(page(5), 'new')).toMatchObject({
    status: 'failed',
    reason: expect.stringContaining(`golden/page.html cannot be used. ${cause}`),
  });
  expect([check(page(5), 'all').status, check(page(5), 'none').status]).toEqual(['updated', 'passed']);
});

test('a golden from a newer release is never overwritten', () => {
  const content = '<!-- render-loop golden v3 -->\n<p>5</p>\n';
  const { check, golden } = project({ 'golden/page.html': content });
  expect(() => check('<p>5</p>', 'all')).toThrow(/golden\/page\.html\. It has format version 3.*Upgrade render-loop/);
  expect(golden()).toBe(content);
});

test.for([
  ['ENOSPC', 'the disk is full'],
  ['EROFS', 'the file system is read-only'],
])('a write that fails with %s names the file, keeps the golden, and still reports the difference', ([code, cause]) => {
  const { check, golden, folder } = project();
  expect(check(page(5), 'new').status).toBe('written');
  const [recorded, write] = [golden(), fs.writeFileSync];
  vi.spyOn(fs, 'writeFileSync').mockImplementation((path, content) => {
    write(path, content.slice(0, 10));
    throw Object.assign(new Error(code), { code });
  });
  expect(() => check(page(6), 'all')).toThrow(`golden/page.html: ${cause}`);
  expect([golden(), folder.list('golden')]).toEqual([recorded, ['page.html']]);
  expect(check(page(6), 'none')).toMatchObject({
    status: 'failed',
    changeCount: 1,
    hints: [expect.stringContaining(cause)],
  });
});

test('the loser of a race to record compares with the winner', () => {
  const { check, store } = project();
  expect(check(page(5), 'new').status).toBe('written');
  vi.spyOn(store, 'read').mockReturnValueOnce(null);
  expect(check(page(6), 'new').status).toBe('failed');
});

test('a golden that is a link to nothing is named, not retried', () => {
  const { check, folder } = project({ 'golden/other.html': '' });
  fs.symlinkSync('nowhere', `${folder.path}/golden/page.html`);
  expect(() => check(page(5), 'new')).toThrow('golden/page.html: it is a link to a file that does not exist');
});

test('a name that differs only in case from a file on disk is refused', () => {
  const { check, folder } = project({ 'golden/Page.html': '' });
  // On a disk that ignores case, the two are one file and there is nothing to refuse.
  if (folder.has('golden/page.html')) expect(check(page(5), 'new').status).toBe('failed');
  else expect(() => check(page(5), 'new')).toThrow('differs only in case');
});

test('a missing screenshot names the platforms that have one', async () => {
  const bytes = fs.readFileSync(`${REPOSITORY}/fixtures/images/base.png`);
  const { store } = project({ 'golden/home.chromium-darwin.png': bytes, 'golden/home.2.webkit-linux.png': bytes });
  const outcome = await checkGolden(
    SCREENSHOT,
    { bytes, platform: 'chromium-linux', options: {} },
    { store, name: 'home', update: 'none' },
  );
  expect(outcome).toMatchObject({
    status: 'missing',
    hints: [expect.stringContaining('other platforms: chromium-darwin.')],
  });
});

test('a failure message is capped, and page text in it cannot act on a terminal or a CI log', () => {
  const { check } = project();
  const list = (word) => Array.from({ length: 500 }, (_, index) => `<p>${word} ${index}</p>`).join('');
  expect(check(`<pre>\n::error::x\n##[group]\u001b[2J\na</pre>${list('old')}`, 'new').status).toBe('written');
  const outcome = check(`<pre>\n::error::x\n##[group]\u001b[2J\nb</pre>${list('new')}`, 'none');
  const message = failureMessage(outcome, { brief: false, locate: (path) => path });
  expect(message.split('\n').length).toBeLessThan(50);
  expect(message).toMatch(/\(500 times\)[^]*\+<p>new 0<\/p>[^]*more diff lines cut/);
  expect(message).not.toMatch(/^\s*::|##\[|\u001b/m);
});
