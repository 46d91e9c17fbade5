import { chmodSync, cpSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI, Folder } from '../support/folder.ts';

/** A project with its own temporary folder, and its own copy of the command line. */
function project() {
  const folder = new Folder({ 'tmp/.keep': '' });
  for (const name of ['cli.js', 'cli-main.js', 'package.json'])
    cpSync(join(dirname(CLI), name), join(folder.path, 'bin', name));
  const list = async (env = {}) => {
    const options = { env: { TMPDIR: join(folder.path, 'tmp'), ...env } };
    const { code, output } = await folder.run(process.execPath, ['bin/cli.js', 'list'], options);
    return `${code} ${output}`;
  };
  const caches = () => folder.list('tmp').flatMap((name) => (name === '.keep' ? [] : `tmp/${name}`));
  return { folder, list, caches };
}

test('compiled code is written once, and afresh when it is damaged', async () => {
  const { folder, list, caches } = project();
  expect(await list()).toBe('0 No snapshot.\n');
  const path = join(folder.path, caches()[0]);
  const { ino } = statSync(path);
  expect([await list(), statSync(path).ino]).toEqual(['0 No snapshot.\n', ino]);

  for (const damaged of [readFileSync(path).fill(7, 200), Buffer.alloc(2)]) {
    folder.write({ [caches()[0]]: damaged });
    expect(await list()).toBe('0 No snapshot.\n');
    expect(readFileSync(path).equals(damaged)).toBe(false);
  }
});

test('code compiled from another release of the same length is not run', async () => {
  const { folder, list } = project();
  await list();
  folder.write({ 'bin/cli-main.js': folder.read('bin/cli-main.js').replace('No snapshot.', 'No SNAPSHOT.') });
  expect(await list()).toBe('0 No SNAPSHOT.\n');
});

test('nothing is cached when that is turned off, or in a folder that others can write to', async () => {
  const { folder, list, caches } = project();
  expect([await list({ NODE_DISABLE_COMPILE_CACHE: '1' }), caches()]).toEqual(['0 No snapshot.\n', []]);
  await list();
  const [cache] = caches();
  folder.remove(cache);
  chmodSync(dirname(join(folder.path, cache)), 0o777);
  expect([await list(), caches()]).toEqual(['0 No snapshot.\n', []]);
  expect(await list({ TMPDIR: join(folder.path, 'tmp/.keep') })).toBe('0 No snapshot.\n');
});
