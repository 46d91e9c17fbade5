import { afterEach, expect, test, vi } from 'vitest';
import { Files, fs } from '../../src/system/files.ts';
import { Folder } from '../support/folder.ts';

afterEach(() => vi.restoreAllMocks());

/** Writes over a file whose rename is refused a number of times, as Windows does while a scanner has it open. */
function writeHeld(code, times) {
  const folder = new Folder({ 'a.html': 'old' });
  const { renameSync } = fs;
  vi.spyOn(Atomics, 'wait').mockReturnValue('timed-out');
  const rename = vi.spyOn(fs, 'renameSync').mockImplementation((from, to) => {
    if (rename.mock.calls.length <= times) throw Object.assign(new Error(code), { code });
    renameSync(from, to);
  });
  return { folder, rename, write: () => new Files(folder.path).write(`${folder.path}/a.html`, 'new') };
}

test.for(['EPERM', 'EACCES', 'EBUSY'])('a rename that is refused for a moment with %s is tried again', (code) => {
  const { folder, write } = writeHeld(code, 3);
  write();
  expect([folder.list('.'), folder.read('a.html')]).toEqual([['a.html'], 'new']);
});

test('a file that stays held keeps its content, and is named', () => {
  const { folder, write } = writeHeld('EBUSY', Infinity);
  expect(write).toThrow('Cannot write a.html: another program is using it. Close that program and try again.');
  expect([folder.list('.'), folder.read('a.html')]).toEqual([['a.html'], 'old']);
});

test('another fault is not tried again', () => {
  const { rename, write } = writeHeld('EROFS', 1);
  expect(write).toThrow('read-only');
  expect(rename).toHaveBeenCalledOnce();
});
