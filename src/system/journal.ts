/** Files that remember what each write and deletion replaced, so that a piece of work can be taken back. */
import { join } from 'node:path';
import { digest } from '../base/digest.js';
import { RenderLoopError } from '../base/errors.js';
import { Files, isFolder } from './files.js';

interface Change {
  /** Null where there was no file. */
  before: Buffer | null;
  /** The digest of what the work left, or null for no file. */
  after: string | null;
}

const digestOf = (content: string | Uint8Array | null): string | null => (content === null ? null : digest(content));

export class Journal extends Files {
  /** In the order in which the files were first touched. */
  private readonly changes = new Map<string, Change>();

  get isEmpty(): boolean {
    return [...this.changes.values()].every(({ before, after }) => digestOf(before) === after);
  }

  override write(path: string, content: string | Uint8Array): void {
    const change = this.changeOf(path);
    super.write(path, content);
    change.after = digest(content);
  }

  override create(path: string, content: string | Uint8Array): boolean {
    const created = super.create(path, content);
    if (created) this.changes.set(path, { before: this.changes.get(path)?.before ?? null, after: digest(content) });
    return created;
  }

  override remove(path: string): void {
    const paths = isFolder(path) ? this.list(path).map((file) => join(path, file)) : [path];
    const changes = paths.map((file) => this.changeOf(file));
    super.remove(path);
    for (const change of changes) change.after = null;
  }

  /**
   * Puts every file back. If another program has changed one since, it changes none. What was deleted comes back
   * before anything is overwritten, so a failure halfway loses nothing, and undoing again finishes the job.
   */
  undo(): void {
    const open = [...this.changes].filter(([path, { before, after }]) => {
      if (digestOf(before) === after) return false;
      const now = digestOf(this.read(path));
      if (now === after || now === digestOf(before)) return now === after;
      throw new RenderLoopError(
        'FILE_ACCESS',
        `${this.display(path)} has changed since, and undoing would lose that. Nothing was undone.`,
      );
    });
    const stage = ({ before, after }: Change): number => (after === null ? 0 : 1 + Number(before === null));
    for (const [path, { before }] of open.reverse().sort((a, b) => stage(a[1]) - stage(b[1]))) {
      if (before === null) super.remove(path);
      else super.write(path, before);
    }
  }

  private changeOf(path: string): Change {
    let change = this.changes.get(path);
    if (!change) {
      const before = this.read(path);
      change = { before, after: digestOf(before) };
      this.changes.set(path, change);
    }
    return change;
  }
}
