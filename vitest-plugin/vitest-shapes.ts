/** As much of Vitest's Node side as the plugin uses. It is the same in Vitest 4 and 5, except where noted. */
import type { DriverFrame } from '../src/capture/browser/target.js';

interface Access {
  allowWrite?: boolean;
}

export interface ProjectConfig {
  api?: Access;
  /** Vitest 4 has a second server for the browser. */
  browser?: { api?: Access };
}

export interface Vitest {
  config: ProjectConfig & { watch: boolean; reporters: unknown[]; outputFile?: string | Record<string, string> };
  snapshot: { options: { updateSnapshot: string } };
  state: { filesMap: Map<string, unknown> };
  vite: { watcher: Watcher };
}

export interface Watcher {
  add(paths: string[]): unknown;
  on(event: 'all', listener: (event: string, path: string) => void): unknown;
  emit(event: 'change', path: string): unknown;
}

/** What a browser command gets. Only the Playwright provider adds `frame`. */
export interface CommandContext {
  testPath?: string;
  provider: { name: string };
  project: { name: string; config: ProjectConfig; vitest: Vitest };
  frame(): Promise<DriverFrame>;
}
