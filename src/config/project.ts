import { dirname, join, resolve } from 'node:path';
import { type Files, fs, relativePath } from '../system/files.js';
import { readJsonObject } from '../system/json-file.js';
import { CONFIG_FILE, type Config, inNodeModules, readConfig } from './config-file.js';

/** The folder in the project root for what is not committed. */
export const LOCAL_FOLDER = '.render-loop';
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
  /** The folder from which the config is looked for upward. Default: the working directory. */
  start?: string;
  /** A file that replaces the project's settings, but does not move its root. */
  config?: string;
  /** That file must exist, unless the caller is about to write it. */
  configMayBeNew?: boolean;
  goldenDir?: string;
  /** Added to those of the config. */
  allowHosts?: string[];
}

/** The nearest folder with a config, or else the working directory. */
export function projectRoot(files: Files, { start = '.' }: ProjectChoice = {}): string {
  for (let folder = files.resolve(start); ; folder = dirname(folder)) {
    if (!inNodeModules(folder) && fs.existsSync(join(folder, CONFIG_FILE))) return folder;
    if (folder === dirname(folder)) return files.cwd;
  }
}

export function loadProject(files: Files, choice: ProjectChoice = {}): Project {
  const root = projectRoot(files, choice);
  const configPath = choice.config ? files.resolve(choice.config) : join(root, CONFIG_FILE);
  const required = choice.config !== undefined && !choice.configMayBeNew;
  const json = required || fs.existsSync(configPath) ? readJsonObject(files, configPath) : {};
  const config = readConfig(files, configPath, json);
  const configured = config.goldenDir ? resolve(dirname(configPath), config.goldenDir) : join(root, 'golden');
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
