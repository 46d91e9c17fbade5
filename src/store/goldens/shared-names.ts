/** Tests may share a golden's name, but an update must not let the last one win. Workers agree through files. */
import { uptime } from 'node:os';
import { join } from 'node:path';
import * as v from 'valibot';
import { digest } from '../../base/digest.js';
import { RenderLoopError } from '../../base/errors.js';
import { parseJson } from '../../base/validate.js';
import type { Context } from '../../config/context.js';
import { type Files, entriesOf, fs, modifiedAt } from '../../system/files.js';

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

const CLAIM = v.object({
  testFile: v.string(),
  fileRun: v.string(),
  test: v.string(),
  label: v.string(),
  attempt: v.number(),
  content: v.optional(v.string()),
  madeAt: v.number(),
});

function readClaim(files: Files, path: string): v.InferOutput<typeof CLAIM> | undefined {
  return parseJson(CLAIM, files.read(path)?.toString() ?? '');
}

/** A test file that comes a second time means a new run, which voids the claims from before it began. */
function noteFileRun(files: Files, folder: string, claimant: Claimant): void {
  const marker = join(folder, `file-${digest(claimant.testFile)}`);
  const last = readClaim(files, marker);
  if (last?.fileRun === claimant.fileRun) return;
  const entries = last ? entriesOf(folder).filter((name) => !name.startsWith('.')) : [];
  for (const path of entries.map((name) => join(folder, name))) {
    const claim = readClaim(files, path);
    if (claim && (claim.testFile === claimant.testFile || claim.madeAt < claimant.startedAt)) files.remove(path);
  }
  files.write(marker, JSON.stringify({ ...claimant, madeAt: uptime() }));
}

function removeStale(files: Files, claims: string): void {
  const now = modifiedAt(claims)!;
  for (const path of entriesOf(claims).map((name) => join(claims, name))) {
    if (now - (modifiedAt(path) ?? now) > STALE_MS) files.remove(path);
  }
}

/** Notes what a golden is to hold in this run. Throws if another call wanted something else. */
export function claimContent(
  { files, project }: Context,
  { golden, content }: { golden: string; content: string | Uint8Array },
  claimant: Claimant,
): void {
  const claims = join(project.localDir, 'claims');
  const folder = join(claims, claimant.runner);
  const first = !fs.existsSync(folder);
  files.makeIgnoredFolder(project.localDir);
  noteFileRun(files, folder, claimant);
  if (first) removeStale(files, claims);

  const path = join(folder, digest(golden.toLowerCase()));
  const claim = { ...claimant, content: digest(content), madeAt: uptime() };
  const other = files.create(path, JSON.stringify(claim)) ? undefined : readClaim(files, path);
  if (!other || other.content === claim.content) return;
  const isRetry = other.fileRun === claim.fileRun && other.test === claim.test && other.attempt !== claim.attempt;
  if (isRetry) return files.write(path, JSON.stringify(claim));
  throw new RenderLoopError(
    'NAME_CLASH',
    `Two checks in this run want different content in ${golden}: "${other.label}" and "${claim.label}". ` +
      'An explicit name is global: it is the same golden in every test file. Give each its own, such as "cart/empty", or none.',
  );
}
