import { dirname, join, relative, resolve, sep } from 'node:path';
import type { ScreenshotCheck } from '../check/screenshot.js';
import { RenderLoopError, messageOf } from '../base/errors.js';
import { readImageOptions } from '../image/image-options.js';
import type { Rules } from '../page/tree/rules.js';
import { displayPath, fs } from '../system/files.js';
import { type JsonObject, addMasks, badFile, editJsonObject, readJsonObject } from '../system/json-file.js';
import {
  ANY,
  RECORD,
  RULES,
  SCREENSHOT,
  type Shape,
  TEXT,
  TEXTS,
  unknownKeys,
  withoutNulls,
  wrongValue,
} from './shape.js';
import { storedRules } from './stored-rules.js';

export const CONFIG_FILE = 'render-loop.config.json';
export const LOCAL_FOLDER = '.render-loop';

export interface ScreenshotSettings extends Omit<ScreenshotCheck, 'maxPixels'> {
  mask?: string[];
  fullPage?: boolean;
  timeout?: number;
}

/** A project's folders and settings. Paths are absolute. */
export interface Project {
  root: string;
  /** The file that masks are added to. It may not exist yet. */
  configPath: string;
  goldenDir: string;
  rules: Rules;
  allowHosts: string[];
  screenshot: ScreenshotSettings;
  warnings: string[];
}

interface Config extends Rules {
  goldenDir?: string;
  allowHosts?: string[];
  screenshot?: ScreenshotSettings;
  root_selector?: string;
  noise_selectors?: string[];
}

const CONFIG: Shape = {
  ...RULES,
  goldenDir: TEXT,
  allowHosts: TEXTS,
  screenshot: RECORD,
  root_selector: TEXT,
  noise_selectors: TEXTS,
  $schema: ANY,
};

export const inNodeModules = (path: string): boolean => path.split(sep).includes('node_modules');

function findConfig(start: string): string | undefined {
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    if (!inNodeModules(folder) && fs.existsSync(join(folder, CONFIG_FILE))) return join(folder, CONFIG_FILE);
    if (folder === dirname(folder)) return undefined;
  }
}

function readConfig(json: JsonObject, path: string): Omit<Project, 'root' | 'configPath' | 'goldenDir'> {
  const config = json as Config;
  const screenshot = withoutNulls(config.screenshot ?? {});
  const wrong = wrongValue(config, CONFIG) ?? wrongValue(screenshot, SCREENSHOT);
  if (wrong) throw badFile(path, wrong);
  try {
    readImageOptions(screenshot);
  } catch (error) {
    throw badFile(path, messageOf(error));
  }
  const problems = [...unknownKeys(config, CONFIG), ...unknownKeys(screenshot, SCREENSHOT)];
  const php = { root: config.root_selector, mask: config.noise_selectors };
  const rules = storedRules([php, config], path, (problem) => problems.push(problem));
  const warnings = problems.map((problem) => `${displayPath(path)}: ${problem}`);
  return { rules, allowHosts: [config.allowHosts ?? []].flat(), screenshot, warnings };
}

/**
 * The project that `start` lies in. `chosenConfig` replaces its settings, but does not move its root.
 * That file must exist, unless the caller is about to write it and says `mayBeNew`.
 */
export function loadProject(start: string = process.cwd(), chosenConfig?: string, { mayBeNew = false } = {}): Project {
  const found = findConfig(start);
  const root = found ? dirname(found) : process.cwd();
  const configPath = chosenConfig ? resolve(chosenConfig) : (found ?? join(root, CONFIG_FILE));
  const json = (chosenConfig && !mayBeNew) || fs.existsSync(configPath) ? readJsonObject(configPath) : {};
  const settings = readConfig(json, configPath);
  const { goldenDir } = json as Config;
  return {
    root,
    configPath,
    goldenDir: goldenDir ? resolve(dirname(configPath), goldenDir) : join(root, 'golden'),
    ...settings,
  };
}

/** A path from the project root, with forward slashes. */
export function projectPath({ root }: Pick<Project, 'root'>, path: string): string {
  return relative(root, path).split(sep).join('/');
}

/** Adds masks to a config, under the key that it already uses. Answers those that were new. */
export function addConfigMasks(path: string, masks: string[]): string[] {
  if (inNodeModules(path)) {
    throw new RenderLoopError(
      'USAGE',
      `${path} is inside node_modules, where the next install would undo the change. Run this in your project's folder.`,
    );
  }
  return editJsonObject(path, (json) => {
    const present = readConfig(json, path).rules.mask!;
    const key =
      'noise_selectors' in json || ('root_selector' in json && !('mask' in json)) ? 'noise_selectors' : 'mask';
    return addMasks(
      json,
      key,
      masks.filter((mask) => !present.includes(mask)),
    );
  });
}
