import { dirname, join, resolve } from 'node:path';
import { type Files, fs, relativePath } from '../system/files.js';
import { upwardFrom } from '../system/folders.js';
import { readJsonObject } from '../system/json-file.js';
import { CONFIG_FILE, type Config, inNodeModules, readConfig } from './config-file.js';

/** The folder in the project root for what is not committed. */
export const LOCAL_FOLDER = '.render-loop';
/** The folder in the project root for the goldens, unless the config names another. */
export const GOLDEN_FOLDER = 'golden';
/** The folder for the relay's captures. */
export const SCREENSHOT_FOLDER = '.screenshots';

/** A project's folders and settings. Paths are absolute. */
export interface Project extends Config {
  root: string;
  /** The file that masks are added to. It may not exist yet. */
  configPath: string;
  goldenDir: string;
  localDir: string;
}

/** Where to look for a project, and what the caller sets in place of its config. */
export interface ProjectChoice {
  /** The root if no config is found. Default: the working directory. */
  folder?: string;
  /** The folder from which the config is looked for upward. Default: `folder`. */
  start?: string;
  /** A file that replaces the project's settings, but does not move its root. */
  config?: string;
  /** That file must exist, unless the caller is about to write it. */
  configMayBeNew?: boolean;
  goldenDir?: string;
  /** Added to those of the config. */
  allowHosts?: string[];
}

/** The nearest folder with a config, from this one upward. */
export function configuredRoot(start: string): string | undefined {
  return upwardFrom(start).find((folder) => !inNodeModules(folder) && fs.existsSync(join(folder, CONFIG_FILE)));
}

export function projectRoot(files: Files, { folder = '.', start = folder }: ProjectChoice = {}): string {
  return configuredRoot(files.resolve(start)) ?? files.resolve(folder);
}

/** The value of `--project` that leads from the working directory to a root. Undefined where none is needed. */
export function projectFlag(files: Files, root: string): string | undefined {
  return projectRoot(files) === root ? undefined : relativePath(files.cwd, root) || '.';
}

export function loadProject(files: Files, choice: ProjectChoice = {}): Project {
  const root = projectRoot(files, choice);
  const configPath = choice.config ? files.resolve(choice.config) : join(root, CONFIG_FILE);
  const required = choice.config !== undefined && !choice.configMayBeNew;
  const json = required || fs.existsSync(configPath) ? readJsonObject(files, configPath) : {};
  const config = readConfig(files, configPath, json);
  const configured = config.goldenDir ? resolve(dirname(configPath), config.goldenDir) : join(root, GOLDEN_FOLDER);
  return {
    ...config,
    root,
    configPath,
    goldenDir: choice.goldenDir ? files.resolve(choice.goldenDir) : configured,
    localDir: join(root, LOCAL_FOLDER),
    allowHosts: [...config.allowHosts, ...(choice.allowHosts ?? [])],
  };
}

/** A path from the project root, with forward slashes. */
export function projectPath({ root }: Pick<Project, 'root'>, path: string): string {
  return relativePath(root, path);
}
