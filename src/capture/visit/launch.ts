/** Starts the user's Chrome with the user's Playwright. This package brings neither. */
import { delimiter, join } from 'node:path';
import type { Browser, BrowserType } from 'playwright-core';
import { RenderLoopError, codeOf, messageOf } from '../../base/errors.js';
import type { Context } from '../../config/context.js';
import { fs, isFolder } from '../../system/files.js';

/** Node's own loader, also inside Jest, whose sandbox Playwright is not made for. */
const { createRequire } = process.getBuiltinModule('node:module');

const PACKAGES = ['playwright-core', 'playwright', '@playwright/test'];
const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe'];
const INSTALL_CHROME =
  'Install Chrome or Chromium, or run "npx playwright-core install chromium", or set CHROMIUM_PATH to the program.';

function firstLine(error: unknown): string {
  return messageOf(error)
    .split('\n')[0]!
    .replace(/^[\w.]+: /, '')
    .replace(/[.:\s]+$/, '');
}

function loadChromium({ root, files }: Context): BrowserType {
  for (const from of [join(root, 'package.json'), join(files.cwd, 'package.json'), import.meta.url]) {
    for (const name of PACKAGES) {
      try {
        return (createRequire(from)(name) as { chromium: BrowserType }).chromium;
      } catch (error) {
        if (codeOf(error) === 'MODULE_NOT_FOUND') continue;
        throw new RenderLoopError('BROWSER', `Cannot load ${name}: ${firstLine(error)}. Install it again.`);
      }
    }
  }
  throw new RenderLoopError(
    'BROWSER',
    'Opening a page in a browser needs Playwright, and this project has none. Run: npm install --save-dev playwright-core',
  );
}

function isProgram(path: string): boolean {
  return fs.existsSync(path) && !isFolder(path);
}

/** On macOS and Windows, Chrome is not on the PATH. */
function usualPlaces({ env }: Context): string[] {
  const windows = [env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA];
  return [
    ...['Google Chrome', 'Chromium'].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`),
    ...windows.flatMap((folder) => (folder ? join(folder, 'Google/Chrome/Application/chrome.exe') : [])),
  ];
}

function findProgram(context: Context, chromium: BrowserType): string {
  const { CHROMIUM_PATH: chosen, PATH = '' } = context.env;
  if (chosen) {
    if (isProgram(context.files.resolve(chosen))) return context.files.resolve(chosen);
    throw new RenderLoopError('BROWSER', `CHROMIUM_PATH is ${chosen}, and there is no such file. ${INSTALL_CHROME}`);
  }
  const folders = PATH.split(delimiter).filter(Boolean);
  const onPath = folders.flatMap((folder) => PROGRAMS.map((name) => join(folder, name)));
  const found = [...onPath, ...usualPlaces(context), chromium.executablePath()].find(isProgram);
  if (found) return found;
  throw new RenderLoopError('BROWSER', `There is no Chrome or Chromium on the PATH. ${INSTALL_CHROME}`);
}

export async function launchChromium(context: Context): Promise<Browser> {
  const chromium = loadChromium(context);
  const executablePath = findProgram(context, chromium);
  try {
    // Playwright's handlers for these signals would keep the process alive. Chromium ends when its pipe closes.
    return await chromium.launch({ executablePath, handleSIGTERM: false, handleSIGHUP: false });
  } catch (error) {
    throw new RenderLoopError('BROWSER', `Cannot start ${executablePath}: ${firstLine(error)}. ${INSTALL_CHROME}`);
  }
}
