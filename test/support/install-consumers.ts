// Global setup: packs the package and installs the tarball into one project for each runner version.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { chromiumPath } from '../../.tools/chromium.mjs';

const run = promisify(execFile);
const repository = resolve(import.meta.dirname, '../..');
const sources = join(repository, 'fixtures/consumers');
const hash = (text) => createHash('sha256').update(text).digest('hex').slice(0, 12);
/** Outside the checkout, so that nothing resolves from its node_modules. Kept between runs. */
const home = join(tmpdir(), `render-loop-consumers-${hash(repository)}`);
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(lifecycle|package|config_local)/.test(name)),
);

async function install(name, tarball) {
  const folder = join(home, name);
  const manifest = readFileSync(join(sources, name, 'package.json'), 'utf8');
  const stamp = join(folder, `installed-${hash(manifest)}`);
  if (existsSync(stamp)) {
    const target = join(folder, 'node_modules/render-loop');
    rmSync(target, { recursive: true, force: true });
    mkdirSync(target);
    await run('tar', ['-xzf', tarball, '-C', target, '--strip-components=1']);
    return;
  }
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), manifest);
  await run('npm', ['install', '--include=dev', '--prefer-offline', '--save-dev', tarball], { cwd: folder, env });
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
