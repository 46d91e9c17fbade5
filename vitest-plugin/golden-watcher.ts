import { resolve } from 'node:path';
import { type TestModule, fromVitest } from '../reporter/from-vitest.js';
import { modifiedAt } from '../src/system/files.js';
import type { Watcher } from './vitest-shapes.js';

/** A reporter that learns which goldens each test file uses, and has watch mode rerun the file when one changes. */
export class GoldenWatcher {
  private readonly watcher: Watcher;
  private readonly startFolder: string = process.cwd();
  /** By the path of each test file and its project. */
  private readonly users = new Map<string, { file: string; goldens: Set<string> }>();
  /** When each golden was last written, as far as the tests know. An event that leaves this as it is tells nothing new. */
  private readonly stamps = new Map<string, number | undefined>();
  private isRunning = false;

  constructor(watcher: Watcher) {
    this.watcher = watcher;
    watcher.on('all', (_event, path) => this.rerunIfChanged(resolve(path)));
  }

  onTestRunStart(): void {
    this.isRunning = true;
  }

  onTestRunEnd(modules: readonly TestModule[]): void {
    for (const module of modules) this.learn(module);
    this.isRunning = false;
    // Someone may have accepted a change while the tests ran.
    for (const golden of this.stamps.keys()) this.rerunIfChanged(golden);
  }

  private learn(module: TestModule): void {
    const key = `${module.project.name} ${module.moduleId}`;
    const user = this.users.get(key) ?? { file: module.moduleId, goldens: new Set() };
    this.users.set(key, user);
    const { posted, setAside } = fromVitest([module], false);
    for (const { root, outcome } of [...posted, ...setAside]) {
      if (!outcome.golden) continue;
      const golden = resolve(this.startFolder, root, outcome.golden);
      const isNew = !this.stamps.has(golden);
      if (isNew) this.watcher.add([golden]);
      if (isNew || outcome.status !== 'failed') this.stamps.set(golden, modifiedAt(golden));
      user.goldens.add(golden);
    }
  }

  private rerunIfChanged(golden: string): void {
    if (this.isRunning || !this.stamps.has(golden) || this.stamps.get(golden) === modifiedAt(golden)) return;
    this.stamps.set(golden, modifiedAt(golden));
    // Vitest waits for further changes, and keeps to the user's filters, as it does for an edited test.
    for (const { file, goldens } of this.users.values()) if (goldens.has(golden)) this.watcher.emit('change', file);
  }
}
