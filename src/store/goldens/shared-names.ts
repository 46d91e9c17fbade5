/** Tests may share a golden's name, but an update must not let the last one win. Workers agree through files. */
import { uptime } from 'node:os';
import { join } from 'node:path';
import { digest } from '../../base/digest.js';
import { RenderLoopError } from '../../base/errors.js';
import { createAtomic, ensureLocalFolder, fs, readIfPresent, remove, writeAtomic } from '../../system/files.js';
import { LOCAL_FOLDER } from '../../config/project.js';

const STALE_MS = 6 * 60 * 60 * 1000;

/** Who is asking. */
export interface Claimant {
  /** Equal for all workers of one runner, and so for every rerun in watch mode. */
  runner: string;
  testFile: string;
  /** Differs each time the test file is run. */
  fileRun: string;
  /** When that was, by the machine's uptime, which all workers share and no test fakes. */
  startedAt: number;
  test: string;
  label: string;
  attempt: number;
}

interface Claim extends Claimant {
  content: string;
  madeAt: number;
}

function readClaim(path: string): Claim | null {
  const text = readIfPresent(path)?.toString();
  return text ? (JSON.parse(text) as Claim) : null;
}

/** A test file that comes a second time means a new run, which voids the claims from before it began. */
function noteFileRun(folder: string, claimant: Claimant): void {
  const marker = join(folder, `file-${digest(claimant.testFile)}`);
  const last = readClaim(marker);
  if (last?.fileRun === claimant.fileRun) return;
  for (const entry of last ? fs.readdirSync(folder).filter((name) => !name.startsWith('.')) : []) {
    const claim = readClaim(join(folder, entry));
    if (claim && (claim.testFile === claimant.testFile || claim.madeAt < claimant.startedAt))
      remove(join(folder, entry));
  }
  writeAtomic(marker, JSON.stringify({ ...claimant, madeAt: uptime() }));
}

function removeStale(claims: string): void {
  const now = fs.statSync(claims).mtimeMs;
  for (const entry of fs.readdirSync(claims)) {
    if (now - (fs.statSync(join(claims, entry), { throwIfNoEntry: false })?.mtimeMs ?? now) > STALE_MS)
      remove(join(claims, entry));
  }
}

/** Notes what a golden is to hold in this run. Throws if another call wanted something else. */
export function claimContent(root: string, golden: string, content: string | Uint8Array, claimant: Claimant): void {
  const claims = join(root, LOCAL_FOLDER, 'claims');
  const folder = join(claims, claimant.runner);
  const first = !fs.existsSync(folder);
  ensureLocalFolder(join(root, LOCAL_FOLDER));
  noteFileRun(folder, claimant);
  if (first) removeStale(claims);

  const path = join(folder, digest(golden.toLowerCase()));
  const claim: Claim = { ...claimant, content: digest(content), madeAt: uptime() };
  const other = createAtomic(path, JSON.stringify(claim)) ? null : readClaim(path);
  if (!other || other.content === claim.content) return;
  if (other.fileRun === claim.fileRun && other.test === claim.test && other.attempt !== claim.attempt)
    return writeAtomic(path, JSON.stringify(claim));
  throw new RenderLoopError(
    'NAME_CLASH',
    `Two checks in this run want different content in ${golden}: "${other.label}" and "${claim.label}". Give each its own name.`,
  );
}
