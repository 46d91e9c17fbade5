// The one place where the relay's server reads the process.
import { resolve } from 'node:path';
import * as v from 'valibot';
import { usageError } from '../base/errors.js';
import { type Schema, isRecord, settings, validate } from '../base/validate.js';
import { SCREENSHOT_FOLDER } from '../config/project.js';
import { DEFAULT_RELAY_PORT, DEFAULT_TIMEOUT_MS, MAX_TIMEOUT_MS } from './protocol.js';

export interface RelayOptions {
  /** Where screenshots go. Default: `.screenshots` in the working directory. */
  dir?: string;
  /** Hosts besides loopback that may use the relay: `shop.test`, or `shop.test:8080` for one port. */
  allowHosts?: string[];
  /** Milliseconds that a request waits for the tab. Default: 10,000. */
  timeout?: number;
}

/** The functions are called for each request, since an app may change its process after it has made the relay. */
export interface Settings extends Required<RelayOptions> {
  /** The working directory, from which replies give their paths. */
  cwd(): string;
  isProduction(): boolean;
}

const HOST = v.message(
  v.pipe(v.string(), v.regex(/\S/), v.regex(/^[^/*]*$/)),
  'a host name with no scheme, path or wildcard, such as "shop.test" or "shop.test:8080"',
);

const OPTIONS: Schema<RelayOptions> = settings({
  dir: v.message(v.pipe(v.string(), v.nonEmpty()), 'the path of a folder'),
  allowHosts: v.array(HOST, 'a list of host names, such as ["shop.test", "shop.test:8080"]'),
  timeout: v.message(
    v.pipe(v.number(), v.minValue(1), v.maxValue(MAX_TIMEOUT_MS)),
    `a number of milliseconds from 1 to ${MAX_TIMEOUT_MS}`,
  ),
});

const PORT_OPTION: Schema<{ port?: number }> = settings({
  port: v.message(v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(65_535)), 'a whole number from 0 to 65535'),
});

/** A value that is no object sets nothing, as in `relayMiddleware(inDocker && { allowHosts })`. */
function validateOptions<T>(schema: Schema<T>, options: unknown): T {
  return validate(schema, isRecord(options) ? options : {}, (problem) => usageError(`Bad relay options: ${problem}`));
}

export function isProduction(): boolean {
  return process.env.NODE_ENV === 'production';
}

/** Checks the options and fills in their defaults. A relative `dir` starts from `root`. */
export function readSettings(options: RelayOptions, root: string = process.cwd()): Settings {
  const { dir = SCREENSHOT_FOLDER, allowHosts = [], timeout = DEFAULT_TIMEOUT_MS } = validateOptions(OPTIONS, options);
  return { dir: resolve(root, dir), allowHosts, timeout, cwd: () => process.cwd(), isProduction };
}

/** The port of a relay that runs by itself. */
export function readPort(options: { port?: number }): number {
  return validateOptions(PORT_OPTION, options).port ?? DEFAULT_RELAY_PORT;
}
