/** Fetches the pages of a suite. */
import { RenderLoopError, codeOf, ownError } from '../base/errors.js';
import type { HttpOptions } from '../capture/http/client.js';
import { Session } from '../capture/http/session.js';
import type { Browser } from '../capture/visit/browser.js';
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

/** In a session, what a page shows may depend on the pages that were visited before it. */
export function hasSession({ env }: Context, { login }: Manifest): boolean {
  return login !== undefined || Boolean(env.RENDERLOOP_COOKIE?.trim());
}

/** A new session, logged in if the manifest says how. Throws when the login failed. */
export async function logInTo(context: Context, manifest: Manifest, options: HttpOptions = {}): Promise<Session> {
  const session = new Session(context);
  if (!manifest.login) return session;
  const login = loginRequest(new Templates(context, manifest), manifest.login);
  await session.logIn(login, { maxBytes: context.project.rules.limits?.maxBytes, ...options });
  return session;
}

/** Logs in, if the manifest says how, and fetches each case once, in order. Throws when the login failed. */
export async function fetchCases(
  context: Context,
  manifest: Manifest,
  options: SamplingOptions & { cases: Case[]; browser: Browser },
): Promise<Map<Case, Sample>> {
  const { cases, concurrency = hasSession(context, manifest) ? 1 : DEFAULT_CONCURRENCY, onProgress } = options;
  const shared = { maxBytes: context.project.rules.limits?.maxBytes, ...options.request };
  const templates = new Templates(context, manifest);
  const session = await logInTo(context, manifest, shared);

  const fetchCase = async (entry: Case): Promise<Sample> => {
    try {
      const request = caseRequest(templates, entry, shared);
      if (!entry.browser) return await session.fetch(request, { trusted: entry.status !== undefined });
      return await options.browser.open({ ...request, ...entry.browser, session }, ({ captured }) => captured);
    } catch (error) {
      if (codeOf(error) === 'LOGIN') throw error;
      return ownError(error);
    }
  };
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
}
