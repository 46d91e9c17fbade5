/** Finds the golden of a check wherever the runner started, so that no test gets a second one. */
import { dirname, join } from 'node:path';
import { attempt, isRenderLoopError } from '../../base/errors.js';
import { isRecord } from '../../base/validate.js';
import { baseName, chosenName, kindOfFile } from '../../check/kinds/all.js';
import { generatedName } from '../../check/names.js';
import { GOLDEN_FOLDER } from '../../config/project.js';
import { type TestRoots, impliedProject, testFoldersOf, testRootsOf } from '../../store/goldens/test-roots.js';
import { type Files, entriesOf, fs, isFolder } from '../../system/files.js';
import { isBelow } from '../../system/folders.js';
import type { CheckRequest } from './request.js';

export interface GoldenPlace {
  root: string;
  /** The golden may be another package's, and must not be rewritten unseen. */
  readOnly?: boolean;
  warning?: string;
}

/** The files of one golden, of any kind and platform. `name` is an absolute path with no extension. */
function filesOf(name: string): string[] {
  const folder = dirname(name);
  return entriesOf(folder)
    .map((entry) => join(folder, entry))
    .filter((path) => kindOfFile(path) && baseName(path) === name);
}

function givenName({ name, options }: CheckRequest): unknown {
  return name ?? (isRecord(options) ? options.golden : undefined) ?? undefined;
}

/** The places of the goldens of one test file. */
export class GoldenPlaces {
  private readonly files: Files;
  private readonly file: { path: string; project: string };
  private readonly roots: TestRoots;
  private readonly implied: string | undefined;

  /** `movedTo` is the working directory of the test itself, and `files.cwd` that of the runner. */
  constructor(files: Files, file: { path: string; project: string }, movedTo: string) {
    this.files = files;
    this.file = file;
    this.roots = testRootsOf(files, file.path, movedTo);
    this.implied = impliedProject(files, file.path);
  }

  placeOf(request: CheckRequest): GoldenPlace {
    const { known, fresh } = this.roots;
    if (known.every((root) => root === fresh)) return { root: fresh };
    const home = known.find((root) => this.foldersIn(root).some(isFolder));
    return this.existing(request, home) ?? { root: home ?? fresh };
  }

  private foldersIn(root: string): string[] {
    return testFoldersOf(root, this.file, this.implied).map((folder) => join(root, GOLDEN_FOLDER, folder));
  }

  private existing(request: CheckRequest, home: string | undefined): GoldenPlace | undefined {
    const { received, test, call } = request;
    if ('suiteCase' in received) {
      const root = this.roots.known.find((known) => isBelow(join(known, GOLDEN_FOLDER), received.suiteCase.manifest));
      return root === undefined ? undefined : { root };
    }
    const given = givenName(request);
    if (given !== undefined) return this.named(given, home);
    return typeof test === 'string' ? undefined : (this.generated(test.name, call) ?? this.generated(test.name, 1));
  }

  private generated(title: string, call: number): GoldenPlace | undefined {
    const found = this.roots.known.flatMap((root) => {
      const [path] = this.foldersIn(root).flatMap((folder) => filesOf(join(generatedName(folder, title, call))));
      return path ? { root, shown: this.files.display(path) } : [];
    });
    const [used, other] = found;
    const warning = other && `${used!.shown} and ${other.shown} belong to one test. Delete the one that is outdated.`;
    return used && { root: used.root, warning };
  }

  private named(given: unknown, home: string | undefined): GoldenPlace | undefined {
    const name = attempt(() => chosenName(given));
    if (isRenderLoopError(name)) return undefined;
    const { known, fresh, packageFolder } = this.roots;
    const { files } = this;
    // Any other folder that is called golden may hold the fixtures of another tool.
    const counts = (root: string, path: string): boolean =>
      root === files.cwd ||
      fs.existsSync(join(root, 'package.json')) ||
      attempt(() => kindOfFile(path)!.isGolden(files.readRequired(path))) === true;
    const root = known.find((other) => filesOf(join(other, GOLDEN_FOLDER, name)).some((path) => counts(other, path)));
    if (root === undefined) return undefined;

    const isOuter = packageFolder !== undefined && isBelow(root, packageFolder) && root !== packageFolder;
    if (!isOuter || root === files.cwd || root === home || !known.includes(fresh)) return { root };
    const warning =
      `The golden "${name}" was found outside this package, in ${files.display(join(root, GOLDEN_FOLDER))}, and no ` +
      `update rewrites it. Move it to ${files.display(join(fresh, GOLDEN_FOLDER))}, or, if it is another test's, ` +
      'run "npx render-loop init" in this package.';
    return { root, readOnly: true, warning };
  }
}
