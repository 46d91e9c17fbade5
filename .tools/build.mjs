// Builds dist/: an ESM and a CommonJS bundle with their types, the browser client, and the licence notices.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'rolldown';
import { licenceNotices } from './licences.mjs';

const BOTH = {
  index: 'src/index.ts',
  jest: 'matchers/jest.ts',
  playwright: 'matchers/playwright.ts',
  reporter: 'reporter/index.ts',
  relay: 'src/api/relay.ts',
  vite: 'src/relay/vite.ts',
  'vitest-plugin': 'vitest-plugin/index.ts',
};
const ESM_ONLY = { vitest: 'matchers/vitest.ts' };

const { version, dependencies, optionalDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
// What Jest can load is a real dependency. Only the ESM-only libraries, which are devDependencies, are bundled.
const external = [
  ...Object.keys({ ...dependencies, ...optionalDependencies }),
  /^(vitest|vitest\/browser|vite|expect|@jest\/.*|@playwright\/test)$/,
];
// node-fetch can read blobs from files, which we never ask for. Loading that part fails where a test has mocked fs.
const treeshake = { moduleSideEffects: [{ test: /fetch-blob.from\.js$|node-domexception/, sideEffects: false }] };
// Nor do we need its 150 kB of web streams, which it would put on the global object of a test.
const noStreamPolyfill = {
  name: 'no-stream-polyfill',
  load: (id) => (/fetch-blob.streams\.cjs$/.test(id) ? '' : null),
};
// A test's jest.mock('http') or jest.mock('path') is meant for the code under test, and not for us.
const realBuiltIns = {
  name: 'real-built-ins',
  renderChunk: (code) =>
    code.replace(
      /\brequire\(("(?:node:)?(?:crypto|https?|net|os|path|stream|zlib)")\)/g,
      'process.getBuiltinModule($1)',
    ),
};
const bundled = new Set();

async function bundle(options) {
  const { output } = await build({
    platform: 'node',
    external,
    treeshake,
    plugins: [noStreamPolyfill, realBuiltIns],
    ...options,
  });
  for (const chunk of output) for (const id of chunk.moduleIds ?? []) bundled.add(id);
  return output;
}

rmSync('dist', { recursive: true, force: true });
const chunks = { chunkFileNames: 'chunks/[name].js', comments: false };

// The client is built apart, so that it shares no chunk with code that imports Node's modules.
for (const format of ['esm', 'cjs']) {
  const output = { file: `dist/${format}/client.js`, format, comments: false };
  await bundle({ input: 'src/relay/client/index.ts', platform: 'browser', output });
}

// Vite serves these to browser tests as they are, so they import nothing but Vitest.
await bundle({
  input: ['vitest', 'library', 'without-plugin'].map((name) => `matchers/browser/${name}.ts`),
  platform: 'browser',
  external: [/^vitest/],
  output: { ...chunks, dir: 'dist/browser', format: 'esm', comments: { annotation: true } },
});

/** A classic script for a browser, as a string literal. */
async function scriptText(input, define = {}) {
  const output = { format: 'iife', minify: true };
  const [script] = await bundle({
    input,
    platform: 'browser',
    external: [],
    write: false,
    output,
    transform: { define },
  });
  return JSON.stringify(script.code);
}

function styleText(...names) {
  const sheets = names.map((name) => readFileSync(`src/format/html/client/styles/${name}.css`, 'utf8'));
  return JSON.stringify(sheets.join('').replace(/\s+/g, ' '));
}

const define = {
  RELAY_CLIENT_SCRIPT: await scriptText('src/relay/client/script.ts'),
  REPORT_SCRIPT: await scriptText('src/format/html/client/main.ts', { FRAME_STYLE: styleText('base', 'frame') }),
  REPORT_STYLE: styleText('base', 'report', 'views'),
  SKILL_TEXT: JSON.stringify(readFileSync('SKILL.md', 'utf8')),
  PACKAGE_VERSION: JSON.stringify(version),
};

await bundle({
  input: { ...BOTH, ...ESM_ONLY },
  output: { ...chunks, dir: 'dist/esm', format: 'esm' },
  transform: { define },
});
await bundle({
  input: { ...BOTH, cli: 'src/cli/main.ts' },
  // Jest runs no import(), and its jsdom environment hides or replaces these globals.
  output: { ...chunks, dir: 'dist/cjs', format: 'cjs', exports: 'named', dynamicImportInCjs: false },
  transform: {
    define,
    inject: {
      TextDecoder: ['node:util', 'TextDecoder'],
      TextEncoder: ['node:util', 'TextEncoder'],
      URL: ['node:url', 'URL'],
      URLSearchParams: ['node:url', 'URLSearchParams'],
      setImmediate: ['node:timers', 'setImmediate'],
    },
  },
});
writeFileSync('dist/cjs/package.json', '{ "type": "commonjs" }\n');
chmodSync('dist/cjs/cli.js', 0o755);

const tsc = ['--noEmit', 'false', '--declaration', '--emitDeclarationOnly', '--noCheck', '--outDir', 'dist/esm/types'];
execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...tsc], { stdio: 'inherit' });
cpSync('dist/esm/types', 'dist/cjs/types', { recursive: true });
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', licenceNotices(bundled));
