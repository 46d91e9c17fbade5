/**
 * What `render-loop/vitest` is under the export condition "browser". The plugin never lets a browser get here, and a
 * jsdom project that sets the condition, as Svelte's do, is sent on to the entry for Node.
 */
import { usageError } from '../../src/base/errors.js';

if ('__vitest_browser__' in globalThis) {
  throw usageError(
    "In browser mode, render-loop needs its plugin. In vitest.config, import renderLoop from 'render-loop/vitest-plugin', and add plugins: [renderLoop()]",
  );
}

/** Computed, so that no bundler follows it. */
const nodeEntry = import.meta.url.replace(/browser\/without-plugin\.js.*$/, 'esm/vitest.js');
const loaded = (await import(/* @vite-ignore */ nodeEntry)) as { goldenSuite: unknown };

export const goldenSuite: unknown = loaded.goldenSuite;
