// Finds the Chromium that the tests, the demo and the benchmark drive.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const MAC_APP = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';

function onPath() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return [...NAMES.flatMap((name) => folders.map((folder) => join(folder, name))), MAC_APP].find(existsSync);
}

function install() {
  const sudo = process.getuid?.() === 0 ? [] : ['sudo', '-n'];
  for (const step of [['update'], ['install', '-y', 'chromium', 'fonts-dejavu-core']]) {
    const [command, ...args] = [...sudo, 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq', ...step];
    spawnSync(command, args, { stdio: ['ignore', 'ignore', 'inherit'] });
  }
  return onPath();
}

/** The path from CHROMIUM_PATH or PATH; failing both, installs Debian's package. */
export function chromiumPath() {
  const chosen = process.env.CHROMIUM_PATH;
  if (chosen && !existsSync(chosen)) throw new Error(`CHROMIUM_PATH is ${chosen}, and there is no such file.`);
  const path = chosen || onPath() || install();
  if (!path) throw new Error('No Chromium found, and apt-get could not install it. Install it, or set CHROMIUM_PATH.');
  return path;
}

/** Launch options for Playwright and Puppeteer alike. */
export function launchOptions() {
  const args = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];
  return { executablePath: chromiumPath(), args: process.getuid?.() === 0 ? [...args, '--no-sandbox'] : args };
}
