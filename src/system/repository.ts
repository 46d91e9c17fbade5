import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { RenderLoopError, attempt, codeOf, isRenderLoopError } from '../base/errors.js';
import { fs, relativePath } from './files.js';

type Environment = Record<string, string | undefined>;

const MAX_OUTPUT_BYTES = 1024 ** 3;

/** Git sets these for a hook. They hold only in the folder where the hook starts: `GIT_DIR` makes any folder the top. */
const HOOK_VARIABLES = new Set(['GIT_DIR', 'GIT_WORK_TREE', 'GIT_COMMON_DIR', 'GIT_INDEX_FILE', 'GIT_PREFIX']);

interface GitCall {
  input?: string;
  /** An exit code by which the command answers "none", and does not fail. */
  noneOn?: number;
}

function runGit(folder: string, env: Environment, args: string[], { input, noneOn }: GitCall = {}): Buffer {
  const { status, stdout, stderr, error } = spawnSync('git', args, {
    cwd: folder,
    env,
    input,
    maxBuffer: MAX_OUTPUT_BYTES,
  });
  if (status === 0 || status === noneOn) return stdout;
  if (codeOf(error) === 'ENOENT') throw new RenderLoopError('GIT', 'git is not installed, or is not on the PATH.');
  const reason = stderr?.toString().trim() || (error?.message ?? `it ended with code ${status}`);
  if (reason.startsWith('fatal: not a git repository (or any'))
    throw new RenderLoopError('GIT', `${folder} is not in a git repository.`);
  throw new RenderLoopError('GIT', `git ${args[0]} failed in ${folder}:\n${reason}`);
}

/** A git work tree. Commands run at its top, and one that fails throws git's own reason. */
export class Repository {
  /** Absolute, with no link in it. */
  readonly top: string;
  private readonly env: Environment;

  /** The work tree that a folder lies in. Only if there is none does `GIT_DIR` count. */
  constructor(folder: string, env: Environment) {
    const plain = Object.fromEntries(
      Object.entries(env).filter(([name]) => !HOOK_VARIABLES.has(name) && !/^GIT_\w+_PATHSPECS$/.test(name)),
    );
    const ask = (variables: Environment, option: string): string =>
      runGit(folder, variables, ['rev-parse', option]).toString().replace(/\n$/, '');
    const found = attempt(() => ask(plain, '--show-toplevel'));
    if (!isRenderLoopError(found)) {
      this.top = fs.realpathSync.native(found);
      this.env = plain;
      return;
    }
    if (!env.GIT_DIR) throw found;
    this.top = fs.realpathSync.native(ask(env, '--show-toplevel'));
    this.env = { ...plain, GIT_DIR: ask(env, '--absolute-git-dir'), GIT_WORK_TREE: this.top };
  }

  run(args: string[], call?: GitCall): Buffer {
    return runGit(this.top, this.env, args, call);
  }

  /** The lines that a command prints. */
  lines(args: string[], call?: GitCall): string[] {
    return this.run(args, call).toString().split('\n').filter(Boolean);
  }

  /** The entries that a command prints about one file or folder, whose name is no pattern. */
  entries(args: string[], path: string): string[] {
    return this.run([...args, '-z', '--', `:(literal)${path || '.'}`])
      .toString()
      .split('\0')
      .filter(Boolean);
  }

  /** Git's name for an absolute path. Undefined for one outside the work tree. */
  nameOf(path: string): string | undefined {
    const name = relativePath(this.top, path);
    return name.split('/')[0] !== '..' && join(this.top, name) === join(path) ? name : undefined;
  }
}
