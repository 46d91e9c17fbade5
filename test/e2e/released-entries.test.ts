// The entries, exports and types of each release still work, from the packed package.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Consumer } from '../support/consumer.ts';
import { REPOSITORY } from '../support/folder.ts';
import { RELEASES, relayWithTab, storedFiles, storedImages, storedJson } from '../support/releases.ts';

const TSC = join(REPOSITORY, 'node_modules/.bin/tsc');
const compilerOptions = { strict: true, module: 'nodenext', target: 'es2022', types: ['node'], skipLibCheck: true };
const SUCCESS = { code: 0, output: '' };
/** Prints the exports that are missing, given the released ones by entry. */
const FIND_MISSING = `import { createRequire } from 'node:module';
const require = createRequire(import.meta.url);
require('render-loop/package.json');
for (const [entry, names] of Object.entries(JSON.parse(process.argv[2]))) {
  const id = 'render-loop' + entry.slice(1);
  const loaded = { import: await import(id), require: require(id) };
  for (const [how, exported] of Object.entries(loaded)) {
    const has = (name) => exported[name] !== undefined || (name === 'default' && typeof exported === 'function');
    for (const name of names) if (!has(name)) console.log(how, id, 'lacks', name);
  }
}`;

/** The project that has what an entry, or its file in the typed program, needs beside it. */
const consumerFor = (name) =>
  name.includes('jest') ? 'jest-30' : name.includes('playwright') ? 'playwright' : 'vitest-4';
const partFor = (consumer, all) =>
  Object.fromEntries(Object.entries(all).filter(([name]) => consumerFor(name) === consumer));

describe.for(RELEASES)('the entries of %s', (release) => {
  function programIn(consumer) {
    const program = partFor(consumer, storedFiles(release, 'program'));
    return new Consumer(consumer, { ...program, ...storedImages(release), 'tsconfig.json': { compilerOptions } });
  }

  test.for(['vitest-4', 'jest-30', 'playwright'])('load with all their exports in %s', async (consumer) => {
    const app = new Consumer(consumer, { 'find-missing.mjs': FIND_MISSING });
    const { './vitest': _onlyInVitest, ...entries } = storedJson(release, 'exports.json');
    const exported = JSON.stringify(partFor(consumer, entries));
    expect(await app.run(app.node, ['find-missing.mjs', exported])).toMatchObject(SUCCESS);
  });

  test('load with all their exports inside Vitest', async () => {
    const names = JSON.stringify(storedJson(release, 'exports.json')['./vitest']);
    const app = new Consumer('vitest-4', {
      'exports.test.js': `import * as entry from 'render-loop/vitest';
        test('exports', () => expect(${names}.filter((name) => entry[name] === undefined)).toEqual([]));`,
    });
    expect((await app.results()).tests).toEqual({ exports: 'passed' });
  });

  test.for(['vitest-4', 'jest-30', 'playwright'])('compile with every type and option in %s', async (consumer) => {
    expect(await programIn(consumer).run(TSC, ['--noEmit'])).toMatchObject(SUCCESS);
  });

  test.for(['engine', 'capture-loop', 'relay'])('run the %s program', async (name) => {
    const app = programIn('vitest-4');
    expect(await app.run(TSC, ['--noCheck'])).toMatchObject(SUCCESS);
    const env = name === 'relay' ? { RELAY_URL: await relayWithTab(app) } : {};
    expect(await app.run(app.node, [`${name}.mjs`], { env })).toMatchObject(SUCCESS);
  });
});
