/** Fetches the pages of a suite. */
import { RenderLoopError, codeOf, ownError } from '../base/errors.js';
import { Session } from '../capture/http/session.js';
import type { Context } from '../config/context.js';
import type { CapturedPage } from '../page/view/captured-page.js';
import type { Case, Manifest } from './manifest.js';
import { type SharedRequest, caseRequest, loginRequest } from './requests.js';
import { Templates } from './templates.js';

const DEFAULT_CONCURRENCY = 4;

/** A case's page, or why there is none. One failed case does not stop the others. */
export type Sample = CapturedPage | RenderLoopError;

export interface SamplingOptions {
  request?: SharedRequest;
  concurrency?: number;
  onProgress?: (done: number, total: number) => void;
}

/** Fetches each of some cases once. Throws when a page shows that the login failed. */
export type Sampler = (cases: Case[]) => Promise<Map<Case, Sample>>;

/** Logs in, if the manifest says how. All that the sampler fetches belongs to that one session. */
export async function openSampler(context: Context, manifest: Manifest, options: SamplingOptions): Promise<Sampler> {
  const { concurrency = DEFAULT_CONCURRENCY, onProgress } = options;
  const shared = { maxBytes: context.project.rules.limits?.maxBytes, ...options.request };
  const templates = new Templates(context, manifest);
  const session = new Session(context);
  if (manifest.login) await session.logIn(loginRequest(templates, manifest.login), shared);

  const fetchCase = async (entry: Case): Promise<Sample> => {
    try {
      return await session.fetch(caseRequest(templates, entry, shared), { trusted: entry.status !== undefined });
    } catch (error) {
      if (codeOf(error) === 'LOGIN') throw error;
      return ownError(error);
    }
  };
  return async (cases) => {
    const samples = new Map<Case, Sample>();
    const queue = cases.toReversed();
    const takeNext = async (): Promise<void> => {
      const entry = queue.pop()!;
      samples.set(entry, await fetchCase(entry));
      onProgress?.(samples.size, cases.length);
    };
    const worker = async (): Promise<void> => {
      while (queue.length > 0) await takeNext();
    };
    // What a site shows once after a login, such as a welcome message, then always lands on the same page.
    if (manifest.login && queue.length > 0) await takeNext();
    await Promise.all(Array.from({ length: Math.min(concurrency, queue.length) }, worker));
    return samples;
  };
}
