import { fileURLToPath } from 'node:url';
import { isRenderLoopError } from '../src/base/errors.js';
import { isRecord } from '../src/base/validate.js';
import { browserCommands } from './commands.js';
import { addReporters } from './reporters.js';
import type { Vitest } from './vitest-shapes.js';

export type { GoldenOptions, ScopeOptions, ScreenshotOptions, StyleOptions } from '../matchers/vitest.js';

/** All that Vite needs to know of it, so that these types need no Vite. */
export interface RenderLoopPlugin {
  name: string;
}

type FrameFilter = (error: { name?: string }, frame: { file: string }) => boolean | void;

interface UserConfig {
  plugins?: unknown[];
  optimizeDeps?: { exclude?: string[] };
  test?: {
    setupFiles?: string | string[];
    projects?: unknown[];
    browser?: { commands?: object };
    onStackTrace?: FrameFilter;
  };
}

interface ResolvedConfig {
  server: { fs: { allow: string[] } };
}

interface ResolveContext {
  resolve(id: string, importer: string): Promise<{ id: string } | null>;
  environment?: { name: string; config: { plugins: readonly { name: string }[] } };
}

const builtFile = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url)).replaceAll('\\', '/');
const SETUP_FILE = builtFile('esm/vitest.js');
/** Stands for what Vitest 3 lacks. Each matcher then says so, and the other tests still run. */
const NO_BROWSER_API = '\0render-loop:no-browser-api';
const IN_BROWSER = new Map([
  ['render-loop', builtFile('browser/library.js')],
  ['render-loop/vitest', builtFile('browser/vitest.js')],
]);

/** A jsdom project uses Vite's client environment too, but has none of the plugins of browser mode. */
function servesBrowser({ environment }: ResolveContext): boolean {
  return (
    environment?.name === 'client' && environment.config.plugins.some(({ name }) => name === 'vitest:browser:tests')
  );
}

/** Vitest quotes the code at the first frame, which should be the user's check. A bug of ours keeps its frames. */
function withoutOwnFrames(next: FrameFilter | undefined): FrameFilter {
  return (error, frame) => {
    const isVerdict = error.name === 'Error' || isRenderLoopError(error);
    return isVerdict && frame.file.startsWith(builtFile('')) ? false : next?.(error, frame);
  };
}

/** Changes the config in place, since a project may get the plugin twice: as its own, and from its root. */
function configure(config: UserConfig): void {
  const test = (config.test ??= {});
  const others = [test.setupFiles ?? []].flat().filter((file) => file !== SETUP_FILE && file !== 'render-loop/vitest');
  test.setupFiles = [SETUP_FILE, ...others];
  test.onStackTrace = withoutOwnFrames(test.onStackTrace);
  test.browser = { ...test.browser, commands: { ...test.browser?.commands, ...browserCommands } };
  config.optimizeDeps = { ...config.optimizeDeps, exclude: [...(config.optimizeDeps?.exclude ?? []), 'render-loop'] };
  // A project that is written out in the root's config does not inherit its plugins unless it asks to.
  for (const project of (test.projects ?? []).filter(isRecord) as UserConfig[]) {
    project.plugins = [...(project.plugins ?? []), renderLoop()];
  }
}

/**
 * The whole set-up for Vitest, in Node and in browser mode: the matchers, the reporter, and reruns when a golden changes.
 * @example export default defineConfig({ plugins: [renderLoop()] });
 */
export default function renderLoop(): RenderLoopPlugin {
  const plugin = {
    name: 'render-loop',
    enforce: 'pre',
    // A config that Vite shares with Vitest also builds and serves the app.
    apply: (): boolean => process.env.VITEST !== undefined,
    config: configure,
    // In a jsdom project, Vite loads no setup file from outside the root, where a hoisted package lies.
    configResolved: ({ server }: ResolvedConfig): void => void server.fs.allow.push(builtFile('')),
    configureVitest: ({ vitest }: { vitest: Vitest }) => addReporters(vitest),
    async resolveId(this: ResolveContext, id: string, importer?: string): Promise<string | undefined> {
      if (!servesBrowser(this)) return undefined;
      if (id !== 'vitest/browser' || !importer?.startsWith(builtFile('browser/'))) return IN_BROWSER.get(id);
      return (await this.resolve(id, importer).catch(() => null))?.id ?? NO_BROWSER_API;
    },
    load(this: ResolveContext, id: string): string | undefined {
      if (id === NO_BROWSER_API) return 'export {};';
      const isSetupFile = id.split('?')[0] === SETUP_FILE && servesBrowser(this);
      return isSetupFile ? "export * from 'render-loop/vitest';" : undefined;
    },
  };
  return plugin;
}
