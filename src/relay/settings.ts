import { resolve } from 'node:path';
import { RenderLoopError } from '../base/errors.js';
import { DEFAULT_TIMEOUT_MS, MAX_TIMEOUT_MS } from './protocol.js';

export interface RelayOptions {
  /** Where screenshots go. Default: `.screenshots` in the working directory. */
  dir?: string;
  /** Hosts besides loopback that may use the relay: `shop.test`, or `shop.test:8080` for one port. */
  allowHosts?: string[];
  /** Milliseconds that a request waits for the tab. Default: 10,000. */
  timeout?: number;
}

export type Settings = Required<RelayOptions>;

export const DEFAULT_DIR = '.screenshots';

function misuse(name: string, value: unknown, wanted: string): RenderLoopError {
  const shown = typeof value === 'number' ? value : JSON.stringify(value);
  return new RenderLoopError('USAGE', `The relay option "${name}" is ${shown}. Give ${wanted}.`);
}

/** Checked options with their defaults, and `dir` made absolute. */
export function settingsOf(options: RelayOptions, root: string = process.cwd()): Settings {
  const { dir = DEFAULT_DIR, allowHosts = [], timeout = DEFAULT_TIMEOUT_MS } = options;
  if (typeof dir !== 'string' || dir === '') throw misuse('dir', dir, 'the path of a folder');
  if (!Array.isArray(allowHosts) || allowHosts.some((host) => typeof host !== 'string' || /^\s*$|[/*]/.test(host))) {
    throw misuse('allowHosts', allowHosts, 'a list of host names, such as ["shop.test", "shop.test:8080"]');
  }
  if (!Number.isFinite(timeout) || timeout < 1 || timeout > MAX_TIMEOUT_MS) {
    throw misuse('timeout', timeout, `milliseconds from 1 to ${MAX_TIMEOUT_MS}`);
  }
  return { dir: resolve(root, dir), allowHosts, timeout };
}
