// Gets a fresh checkout ready: installs the packages if they are missing or stale, and builds.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const stale = changedAt('node_modules/.package-lock.json') + 2000 < changedAt('package-lock.json');
// Installing builds too, through the prepare script.
const { status } = spawnSync(stale ? 'npm ci --include=dev' : 'npm run --silent build', {
  stdio: 'inherit',
  shell: true,
});
process.exitCode = status ?? 1;
