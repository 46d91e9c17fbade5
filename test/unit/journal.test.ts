import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { Files } from '../../src/system/files.ts';
import { Journal } from '../../src/system/journal.ts';
import { Folder } from '../support/folder.ts';

const contentsOf = (folder) => Object.fromEntries(folder.list('.').map((name) => [name, folder.read(name)]));

test('any writes and deletions are undone exactly', () => {
  const start = { a: '1', 'folder/b': '2', 'folder/c': '' };
  const step = fc.oneof(
    fc.tuple(fc.constantFrom('write', 'create'), fc.constantFrom('a', 'new', 'folder/b', 'folder/d'), fc.string()),
    fc.tuple(fc.constant('remove'), fc.constantFrom('a', 'new', 'folder', 'folder/c')),
  );
  fc.assert(
    fc.property(fc.array(step), (steps) => {
      const folder = new Folder(start);
      const journal = new Journal(folder.path);
      for (const [verb, name, content] of steps) journal[verb](join(folder.path, name), content);
      journal.undo();
      expect(contentsOf(folder)).toEqual(start);
    }),
    { seed: 14, numRuns: Number(process.env.PROPERTY_RUNS ?? 60) },
  );
});

test('an undo that fails halfway loses neither version, and can be finished', () => {
  const folder = new Folder({ golden: 'old', received: 'new' });
  const journal = new Journal(folder.path);
  journal.write(join(folder.path, 'golden'), 'new');
  journal.remove(join(folder.path, 'received'));
  const write = vi.spyOn(Files.prototype, 'write').mockImplementationOnce(() => {
    throw new Error('the disk is full');
  });
  expect(() => journal.undo()).toThrow('the disk is full');
  write.mockRestore();
  expect(contentsOf(folder)).toEqual({ golden: 'new' });
  journal.undo();
  expect(contentsOf(folder)).toEqual({ golden: 'old', received: 'new' });
});
