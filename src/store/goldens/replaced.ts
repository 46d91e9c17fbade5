/** What an update overwrote and what it wrote, kept under .render-loop/updated for the report of that run. */
import { join } from 'node:path';
import { digest } from '../../base/digest.js';
import type { Contents } from '../../check/golden-kind.js';
import type { ReceivedOutput } from '../../check/policy.js';
import { type Files, entriesOf } from '../../system/files.js';

const FOLDER = 'updated';

/** The replaced goldens in one local folder. A `golden` is a path from the project root. */
export class ReplacedGoldens {
  private readonly files: Files;
  private readonly localDir: string;

  constructor(files: Files, localDir: string) {
    this.files = files;
    this.localDir = localDir;
  }

  keep(golden: string, { before, content, diffPicture }: ReceivedOutput): void {
    const folder = this.folderOf(golden);
    this.files.makeIgnoredFolder(this.localDir);
    this.files.remove(folder);
    for (const [name, bytes] of Object.entries({ before, after: content, diff: diffPicture })) {
      if (bytes) this.files.write(join(folder, name), bytes);
    }
  }

  read(golden: string): Contents {
    const part = (name: string): Buffer | undefined => this.files.read(join(this.folderOf(golden), name)) ?? undefined;
    return { before: part('before'), after: part('after'), diffPicture: part('diff') };
  }

  keepOnly(goldens: string[]): void {
    const wanted = new Set(goldens.map((golden) => this.folderOf(golden)));
    const top = join(this.localDir, FOLDER);
    const folders = wanted.size > 0 ? entriesOf(top).map((entry) => join(top, entry)) : [top];
    for (const folder of folders) if (!wanted.has(folder)) this.files.remove(folder);
  }

  private folderOf(golden: string): string {
    return join(this.localDir, FOLDER, digest(golden));
  }
}
