/** Finds the golden of a check wherever the runner started, so that no test gets a second one. */
import { dirname, join, relative } from 'node:path';
import { attempt, isRenderLoopError } from '../../base/errors.js';
import { isRecord } from '../../base/validate.js';
import { baseName, chosenName, kindOfFile } from '../../check/kinds/all.js';
import { generatedName } from '../../check/names.js';
import type { UpdateMode } from '../../check/policy.js';
import { CONFIG_FILE } from '../../config/config-file.js';
import { GOLDEN_FOLDER } from '../../config/project.js';
import { type TestRoots, impliedProject, testFoldersOf, testRootsOf } from '../../store/goldens/test-roots.js';
import { type Files, entriesOf, fs, isFolder } from '../../system/files.js';
import { isBelow } from '../../system/folders.js';
import type { CheckRequest } from './request.js';

export interface GoldenPlace {
  root: string;
  /** Takes the place of the runner's mode, where a write might leave a test with two goldens or take another's. */
  update?: UpdateMode;
  /** Says why, if the check fails with this status. */
  hint?: { status: 'missing' | 'failed'; text: string };
  warning?: string;
}

/** A golden that exists. `path` is absolute. */
interface Found {
  root: string;
  path: string;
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
    // On Windows, a runner may spell the drive and the slashes of a path in its own way.
    const path = files.resolve(relative(files.cwd, file.path));
    this.files = files;
    this.file = { ...file, path };
    this.roots = testRootsOf(files, path, movedTo);
    this.implied = impliedProject(files, path);
  }

  placeOf(request: CheckRequest): GoldenPlace {
    const { known, fresh, isConfigured } = this.roots;
    if (known.every((root) => root === fresh)) return { root: fresh };
    if (isConfigured) return this.configuredPlace(request);
    const home = known.find((root) => this.foldersIn(root).some(isFolder));
    const { received } = request;
    if ('suiteCase' in received) {
      const root = known.find((other) => isBelow(join(other, GOLDEN_FOLDER), received.suiteCase.manifest));
      return { root: root ?? home ?? fresh };
    }
    const [used, other] = this.find(request);
    if (!used) return { root: home ?? fresh };
    if (givenName(request) !== undefined) return used.root === home ? { root: home } : this.sharedPlace(used);
    const both = other && `${this.files.display(used.path)} and ${this.files.display(other.path)}`;
    return { root: used.root, warning: both && `${both} belong to one test. Delete the one that is outdated.` };
  }

  /** A config that was added later moves the root, and the goldens stay behind. */
  private configuredPlace(request: CheckRequest): GoldenPlace {
    const root = this.roots.fresh;
    if (request.update !== 'new' || 'suiteCase' in request.received) return { root };
    // A chosen name above the config is another project's.
    const left = this.find(request).find((found) => givenName(request) === undefined || isBelow(root, found.root));
    if (!left) return { root };
    const text =
      `This test has a golden at ${this.files.display(left.path)}, where ` +
      `${this.files.display(join(root, CONFIG_FILE))} does not look. Move it to the path below.`;
    return { root, update: 'none', hint: { status: 'missing', text } };
  }

  /** A name that is found above a package with goldens of its own may be that of another package's test. */
  private sharedPlace({ root }: Found): GoldenPlace {
    const { known, fresh, packageFolder } = this.roots;
    const isOuter = packageFolder !== undefined && root !== packageFolder && isBelow(root, packageFolder);
    if (!isOuter || root === this.files.cwd || !known.includes(fresh)) return { root };
    const text =
      'This golden lies outside the package, so no update rewrites it. ' +
      `Move it to ${this.files.display(join(fresh, GOLDEN_FOLDER))}, or, if it is another test's, choose another name.`;
    return { root, update: 'none', hint: { status: 'failed', text } };
  }

  private foldersIn(root: string): string[] {
    return testFoldersOf(root, this.file, this.implied).map((folder) => join(root, GOLDEN_FOLDER, folder));
  }

  /** The golden of a check in each root that has it. A later call of a test belongs where its first one is. */
  private find(request: CheckRequest): Found[] {
    const { test, call } = request;
    const given = givenName(request);
    if (given !== undefined) return this.named(given);
    if (typeof test === 'string') return [];
    const found = this.generated(test.name, call);
    return found.length > 0 || this.roots.isConfigured ? found : this.generated(test.name, 1);
  }

  private generated(title: string, call: number): Found[] {
    return this.roots.known.flatMap((root) => {
      const [path] = this.foldersIn(root).flatMap((folder) => filesOf(join(generatedName(folder, title, call))));
      return path ? { root, path } : [];
    });
  }

  private named(given: unknown): Found[] {
    const name = attempt(() => chosenName(given));
    if (isRenderLoopError(name)) return [];
    const { files } = this;
    return this.roots.known.flatMap((root) => {
      // Any other folder that is called golden may hold the fixtures of another tool.
      const isProject = root === files.cwd || fs.existsSync(join(root, 'package.json'));
      const isOurs = (path: string): boolean =>
        attempt(() => kindOfFile(path)!.isGolden(files.readRequired(path))) === true;
      const path = filesOf(join(root, GOLDEN_FOLDER, name)).find((found) => isProject || isOurs(found));
      return path ? { root, path } : [];
    });
  }
}
