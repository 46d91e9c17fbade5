import { spawn } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { afterAll } from 'vitest';

export const REPOSITORY = resolve(import.meta.dirname, '../..');
export const CLI = join(REPOSITORY, 'dist/cjs/cli.js');

const made = [];
afterAll(() => made.splice(0).forEach((path) => rmSync(path, { recursive: true, force: true })));

/** The environment of a developer's shell: no CI, and nothing of the runner that runs these tests. */
function cleanEnvironment(extra) {
  const kept =
    /^(PATH|HOME|USER|SHELL|TERM|TMPDIR|LANG|LC_\w+|TZ|XDG_\w+|CHROMIUM_PATH|NODE_EXTRA_CA_CERTS|SSL_\w+|\w+_proxy|npm_config_(?!local_prefix)\w+)$/i;
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => kept.test(name))),
    NO_COLOR: '1',
    ...extra,
  };
}

/** A temporary project in which commands run. */
export class Folder {
  constructor(files = {}, parent = tmpdir()) {
    mkdirSync(parent, { recursive: true });
    this.path = realpathSync(mkdtempSync(join(parent, 'project-')));
    made.push(this.path);
    this.write(files);
  }

  /** An object is written as JSON. */
  write(files) {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(this.path, name)), { recursive: true });
      const raw = typeof content === 'string' || ArrayBuffer.isView(content);
      writeFileSync(join(this.path, name), raw ? content : JSON.stringify(content, null, 2));
    }
  }

  read(name) {
    return readFileSync(join(this.path, name), 'utf8');
  }

  has(name) {
    return existsSync(join(this.path, name));
  }

  remove(name) {
    rmSync(join(this.path, name), { recursive: true });
  }

  /** The files below a folder, sorted. */
  list(folder) {
    const top = join(this.path, folder);
    const entries = existsSync(top) ? readdirSync(top, { recursive: true, withFileTypes: true }) : [];
    return entries
      .filter((entry) => entry.isFile())
      .map((entry) => relative(top, join(entry.parentPath, entry.name)))
      .sort();
  }

  /** Starts a process. `done` gives its exit code and output; `until` waits for its output to match. */
  start(command, args, { env, input, cwd = '.' } = {}) {
    const child = spawn(command, args, { cwd: resolve(this.path, cwd), env: cleanEnvironment(env) });
    const seen = { stdout: '', stderr: '', output: '' };
    for (const stream of ['stdout', 'stderr']) {
      child[stream].setEncoding('utf8').on('data', (text) => {
        seen[stream] += text;
        seen.output += text;
      });
    }
    child.stdin.on('error', () => {});
    if (input !== null) child.stdin.end(input);
    const done = new Promise((finish, fail) =>
      child.on('error', fail).on('close', (code) => finish({ code, ...seen })),
    );
    let read = 0;
    const until = async (pattern) => {
      for (;;) {
        const text = stripVTControlCharacters(seen.output);
        const match = pattern.exec(text.slice(read));
        if (match) return text.slice(read, (read += match.index + match[0].length));
        if (child.exitCode !== null) throw new Error(`The process ended without printing ${pattern}:\n${text}`);
        await new Promise((wake) => setTimeout(wake, 20));
      }
    };
    return { child, done, until };
  }

  run(command, args, options) {
    return this.start(command, args, options).done;
  }

  /** Runs the built command line. */
  cli(args, options) {
    return this.run(process.execPath, [CLI, ...args], options);
  }
}
