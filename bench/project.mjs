// A temporary project that has this package and Vitest installed.
import { spawn } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const repository = resolve(import.meta.dirname, '..');
const { dependencies } = JSON.parse(readFileSync(join(repository, 'package.json'), 'utf8'));

export function makeProject(files) {
  const folder = mkdtempSync(join(tmpdir(), 'render-loop-bench-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  mkdirSync(join(folder, 'node_modules'));
  // Copied, not linked: Vitest would run a linked package through its own transforms.
  for (const part of ['package.json', 'dist'])
    cpSync(join(repository, part), join(folder, 'node_modules/render-loop', part), { recursive: true });
  for (const name of ['vitest', '@jest', 'playwright-core', ...Object.keys(dependencies)])
    symlinkSync(join(repository, 'node_modules', name), join(folder, 'node_modules', name));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  /** Runs Node there, and answers what it printed. */
  const node = (args, exitCode = 0) =>
    new Promise((done, fail) => {
      const child = spawn(process.execPath, args, {
        cwd: folder,
        env: { ...process.env, CI: '' },
        stdio: ['ignore', 'pipe', 'inherit'],
      });
      let output = '';
      child.stdout.on('data', (chunk) => (output += chunk));
      child.on('close', (code) =>
        code === exitCode ? done(output) : fail(new Error(`node ${args.join(' ')} exited with ${code}:\n${output}`)),
      );
    });
  return { folder, node };
}

export const VITEST = ['node_modules/vitest/vitest.mjs', 'run'];
export const CLI = 'node_modules/render-loop/dist/cjs/cli.js';
