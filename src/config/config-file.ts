/** render-loop.config.json */
import { sep } from 'node:path';
import * as v from 'valibot';
import { usageError } from '../base/errors.js';
import { settings, unknownKeys, validate } from '../base/validate.js';
import type { ImageOptions } from '../image/image-options.js';
import type { Rules } from '../page/tree/rules.js';
import type { Files } from '../system/files.js';
import { type JsonObject, addToJsonLists } from '../system/json-file.js';
import type { FileContext } from '../system/lock.js';
import { HOSTS, RULE_KEYS, SCREENSHOT_KEYS, SELECTORS, TEXT } from './schemas.js';
import { storedRules } from './stored-rules.js';

export const CONFIG_FILE = 'render-loop.config.json';

export interface ScreenshotSettings extends Omit<ImageOptions, 'maxPixels'> {
  /** Elements to cover on a live page. */
  mask?: string[];
  /** The whole document, not the viewport. */
  fullPage?: boolean;
  /** Record an image that is one flat colour. */
  allowBlank?: boolean;
  /** Milliseconds for the page to come to rest. */
  timeout?: number;
}

export interface Config {
  rules: Rules;
  goldenDir?: string;
  allowHosts: string[];
  screenshot: ScreenshotSettings;
  warnings: string[];
}

const SCREENSHOT = settings(SCREENSHOT_KEYS);
const CONFIG = settings({
  ...RULE_KEYS,
  goldenDir: TEXT,
  allowHosts: HOSTS,
  screenshot: SCREENSHOT,
  // The keys of RenderLoop (PHP).
  root_selector: RULE_KEYS.root,
  noise_selectors: SELECTORS,
  $schema: v.unknown(),
});

export function inNodeModules(path: string): boolean {
  return path.split(sep).includes('node_modules');
}

/** The settings in the object of a config file. */
export function readConfig(files: Files, path: string, json: JsonObject): Config {
  const refuse = (problem: string): Error => files.contentError(path, problem);
  const config = validate(CONFIG, json, refuse);
  const problems = [...unknownKeys(CONFIG, json), ...unknownKeys(SCREENSHOT, json.screenshot)];
  const phpRules = { root: config.root_selector, mask: config.noise_selectors };
  return {
    rules: storedRules([phpRules, config], { refuse, warn: (problem) => problems.push(problem) }),
    goldenDir: config.goldenDir,
    allowHosts: config.allowHosts ?? [],
    screenshot: config.screenshot ?? {},
    warnings: problems.map((problem) => `${files.display(path)}: ${problem}`),
  };
}

/** Adds masks to a config, under the key that it already uses. Answers those that were new. */
export function addConfigMasks(context: FileContext, path: string, masks: string[]): string[] {
  if (inNodeModules(path)) {
    throw usageError(
      `${path} is inside node_modules, where the next install would undo the change. Run this in your project's folder.`,
    );
  }
  return addToJsonLists(context, path, (json) => {
    const present = readConfig(context.files, path, json).rules.mask!;
    const usesPhpKeys = 'noise_selectors' in json || ('root_selector' in json && !('mask' in json));
    const items = [...new Set(masks)].filter((mask) => !present.includes(mask));
    return [{ at: [usesPhpKeys ? 'noise_selectors' : 'mask'], items }];
  }).flat();
}
