import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { SOURCES, circlesIn, readSource } from '../support/source-graph.ts';

/** A folder imports only from those before it. */
const FOLDERS = `
  src/base
  src/page/tree src/page/parse src/page/masks src/page/built-in/rules src/page/built-in
  src/page/print src/page/view src/page/legacy src/page
  src/diff/match src/diff/noise src/diff/causes src/diff/describe src/diff/draw src/diff/scope src/diff/calibrate
  src/style
  src/image
  src/check src/check/kinds
  src/format src/format/html src/format/html/client
  src/system
  src/config
  src/capture/in-page src/capture/in-page/screenshot src/capture/in-page/styles src/capture/http src/capture/site
  src/capture/browser src/capture/responses src/capture src/capture/styles src/capture/visit
  src/store src/store/goldens src/store/runs src/store/history src/store/snapshots
  src/suite src/suite/walk src/suite/crawl
  src/relay src/relay/client
  src/operations/check src/operations src/operations/diff
  src/review
  src/api
  src/cli/invocation src/cli/output src/cli/commands src/cli
  src
  matchers/core matchers matchers/browser
  reporter
  vitest-plugin`
  .trim()
  .split(/\s+/);

const rank = (file) => FOLDERS.indexOf(posix.dirname(file));
const within = (pattern) => SOURCES.filter(({ file }) => pattern.test(file));
const upTo = (folder) => SOURCES.filter(({ file }) => rank(file) <= FOLDERS.indexOf(folder));
const isOwn = (name) => /^(src|matchers|reporter|vitest-plugin)\//.test(name);
const offences = (sources, key, offends) =>
  sources.flatMap((source) =>
    source[key].filter((name) => offends(name, source.file)).map((name) => `${source.file}: ${name}`),
  );
const importers = (pattern) =>
  SOURCES.filter(({ imports }) => imports.some((name) => pattern.test(name))).map(({ file }) => file);

test('the reader sees every way to import, and a circle of types', () => {
  const code = `import 'fs'; import type { A } from './a.js'; export * from "../b.js"; await import('os');
    process.getBuiltinModule('net'); createRequire(import.meta.url)('sharp'); let c: import('./c.js').C; process.cwd();`;
  const source = readSource('src/x/y.ts', code);
  expect(source.imports).toEqual(['fs', 'src/x/a.ts', 'src/b.ts', 'os', 'net', 'sharp', 'src/x/c.ts']);
  expect(source.globals).toEqual(['process']);
  expect(circlesIn([source, readSource('src/x/a.ts', "import type { Y } from './y.js';")])).toHaveLength(1);
});

test('a folder imports only from those above it', () => {
  expect(SOURCES.filter(({ file }) => rank(file) < 0).map(({ file }) => file)).toEqual([]);
  expect(offences(SOURCES, 'imports', (name, file) => isOwn(name) && rank(name) > rank(file))).toEqual([]);
  expect(offences(within(/^reporter/), 'imports', (name) => name.startsWith('matchers/'))).toEqual([]);
});

test('no imports form a circle', () => {
  expect(circlesIn(SOURCES)).toEqual([]);
});

test('the folders above src/system touch no file, process or network', () => {
  const computes = /^node:(buffer|crypto|timers|util|v8|zlib)$/;
  const sources = upTo('src/format/html/client').filter(({ file }) => file !== 'src/image/load-sharp.ts');
  expect(offences(sources, 'imports', (name) => isBuiltin(name) && !computes.test(name))).toEqual([]);
});

test('nothing at or below an operation prints or reads the process', () => {
  // The relay's server and its client are programs of their own, which no operation runs.
  const sources = upTo('src/review').filter(({ file }) => !/^src\/relay\/(settings\.ts|client\/)/.test(file));
  expect(offences(sources, 'globals', (name) => name === 'process' || name === 'console')).toEqual([]);
  expect(offences(sources, 'imports', (name) => /^(node:)?(process|console)$/.test(name))).toEqual([]);
});

test('each library for parsing, HTTP and files has one home', () => {
  expect(importers(/^(parse5|htmlparser2)/).filter((file) => !file.startsWith('src/page/parse/'))).toEqual([]);
  expect(importers(/^node-fetch$/)).toEqual(['src/capture/http/client.ts']);
  expect(importers(/^(node:)?fs\b/)).toEqual(['src/system/files.ts']);
  expect(
    importers(/^(node:)?https?$/).filter(
      (file) =>
        !/^src\/(relay\/(standalone|node-middleware)|capture\/(http\/agent|site\/folder-server)|review\/server)/.test(
          file,
        ),
    ),
  ).toEqual([]);
});

test('only the adapter of a kind of golden knows its extensions', () => {
  const sources = within(/^(src\/(check|format|store|suite|operations)\/(?!kinds)|matchers|reporter)/);
  expect(offences(sources, 'strings', (text) => /\.(\(\?:)?html\b/.test(text))).toEqual([]);
});

test('the core of the matchers needs no Node, and so can run in a browser', () => {
  const core = within(/^matchers\/(core|browser)\//);
  expect(core.length).toBeGreaterThan(0);
  const reached = new Set(core);
  for (const { values } of reached) for (const source of SOURCES) if (values.includes(source.file)) reached.add(source);
  expect(offences([...reached], 'values', isBuiltin)).toEqual([]);
  expect(offences([...reached], 'globals', (name) => name === 'process' || name === 'Buffer')).toEqual([]);
});
