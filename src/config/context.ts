import { attempt, isRenderLoopError } from '../base/errors.js';
import { Files } from '../system/files.js';
import { type Project, type ProjectChoice, loadProject, projectRoot } from './project.js';

export interface Surroundings {
  cwd: string;
  env: Record<string, string | undefined>;
  /** Hears of what does not stop the work. The caller decides where that is printed. */
  warn(this: void, message: string): void;
}

/** All that an operation knows of the world: its working directory, its environment and its project. */
export class Context {
  readonly files: Files;
  readonly warn: Surroundings['warn'];
  private readonly surroundings: Surroundings;
  private readonly choice: ProjectChoice;
  private loaded: Project | undefined;

  constructor(surroundings: Surroundings, choice: ProjectChoice = {}, files: Files = new Files(surroundings.cwd)) {
    this.files = files;
    this.warn = surroundings.warn;
    this.surroundings = surroundings;
    this.choice = choice;
  }

  /** The same project, with its config read anew. */
  reopened({ files = this.files, warn = this.warn }: Partial<Pick<Context, 'files' | 'warn'>> = {}): Context {
    return new Context({ cwd: files.cwd, env: this.env, warn }, this.choice, files);
  }

  get env(): Surroundings['env'] {
    return this.surroundings.env;
  }

  /** Known also when the config cannot be read. */
  get root(): string {
    return this.loaded?.root ?? projectRoot(this.files, this.choice);
  }

  /** Read on first use, so that a broken config stops only the work that needs it. */
  get project(): Project {
    if (!this.loaded) {
      this.loaded = loadProject(this.files, this.choice);
      for (const warning of this.loaded.warnings) this.warn(warning);
    }
    return this.loaded;
  }
}

/** For work that the result does not depend on: an error of ours becomes a warning. */
export function orWarn<T>({ warn }: Pick<Context, 'warn'>, work: () => T): T | undefined {
  const result = attempt(work);
  if (!isRenderLoopError(result)) return result;
  warn(result.message);
  return undefined;
}
