// Global setup: packs the package and installs the tarball into one project for each runner version.
// After editing a project's package.json, run `npm install --package-lock-only --omit-lockfile-registry-resolved` there.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { copyFileSync, existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { chromiumPath } from '../../.tools/chromium.mjs';

const run = promisify(execFile);
const repository = resolve(import.meta.dirname, '../..');
const sources = join(repository, 'fixtures/consumers');
const PROJECT_FILES = ['package.json', 'package-lock.json'];
const hash = (text) => createHash('sha256').update(text).digest('hex').slice(0, 12);
/** Outside the checkout, so that nothing resolves from its node_modules. Kept between runs. */
const home = join(tmpdir(), `render-loop-consumers-${hash(repository)}`);
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(lifecycle|package|config_local)/.test(name)),
);

const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

/** Changes with whatever makes npm install something else. */
function stampOf(name) {
  const { dependencies, optionalDependencies, peerDependencies, bin } = readJson(repository, 'package.json');
  const project = PROJECT_FILES.map((file) => readJson(sources, name, file));
  return `installed-${hash(JSON.stringify([project, dependencies, optionalDependencies, peerDependencies, bin]))}`;
}

function checkLockedVersions(name) {
  const locked = readJson(sources, name, 'package-lock.json').packages;
  const installed = readJson(home, name, 'package-lock.json').packages;
  const moved = Object.keys(locked).filter((path) => installed[path]?.version !== locked[path].version);
  if (moved.length > 0) throw new Error(`Installing the package in ${name} changed the locked ${moved.join(', ')}.`);
}

async function installAll(name, tarball) {
  const folder = join(home, name);
  const npm = (...args) =>
    run('npm', [...args, '--include=dev', '--prefer-offline', '--no-audit'], { cwd: folder, env });
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const file of PROJECT_FILES) copyFileSync(join(sources, name, file), join(folder, file));
  await npm('ci');
  // If it may hoist the package's dependencies, npm raises a locked version where one copy can then serve both.
  await npm('install', '--save-dev', '--install-strategy=nested', tarball);
  checkLockedVersions(name);
}

/** Leaves the package's dependencies, which lie inside its folder. */
async function replacePackage(name, tarball) {
  const target = join(home, name, 'node_modules/render-loop');
  for (const entry of readdirSync(target)) {
    if (entry !== 'node_modules') rmSync(join(target, entry), { recursive: true });
  }
  await run('tar', ['-xzf', tarball, '-C', target, '--strip-components=1']);
}

async function install(name, tarball) {
  const stamp = join(home, name, stampOf(name));
  if (existsSync(stamp)) return replacePackage(name, tarball);
  await installAll(name, tarball);
  writeFileSync(stamp, '');
}

export default async function setup({ provide }) {
  chromiumPath();
  mkdirSync(home, { recursive: true });
  const { stdout } = await run('npm', ['pack', '--ignore-scripts', '--pack-destination', home], {
    cwd: repository,
    env,
  });
  const tarball = join(home, stdout.trim().split('\n').at(-1));
  await Promise.all(readdirSync(sources).map((name) => install(name, tarball)));
  provide('consumers', home);
  provide('tarball', tarball);
}
