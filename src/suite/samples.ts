/** Fetches the pages of a suite. */
import { resolve } from 'node:path';
import { RenderLoopError, codeOf, ownError } from '../base/errors.js';
import { mapLimited } from '../base/limit-concurrency.js';
import { pack, unpack } from '../base/pack.js';
import { BuiltFolder } from '../capture/site/built-folder.js';
import { servingFolder } from '../capture/site/folder-server.js';
import { Browser } from '../capture/visit/browser.js';
import type { Context } from '../config/context.js';
import { isFolder } from '../system/files.js';
import { CaseFetcher, type CasePage, type Draw } from './case-fetcher.js';
import type { Case, Manifest } from './manifest.js';
import { isFolderBase } from './other-site.js';
import type { SharedRequest } from './requests.js';

const DEFAULT_CONCURRENCY = 4;

/** A case's page, or why there is none. One failed case does not stop the others. */
export type Sample = CasePage | RenderLoopError;

export interface SamplingOptions {
  request?: SharedRequest;
  concurrency?: number;
  onProgress?: (done: number, total: number) => void;
}

export function hasForms(cases: Case[]): boolean {
  return cases.some(({ submit }) => submit);
}

/** In a session, what a page shows may depend on the pages that were visited before it. */
export function hasSession({ env }: Context, manifest?: Manifest): boolean {
  return manifest?.login !== undefined || hasForms(manifest?.cases ?? []) || Boolean(env.RENDERLOOP_COOKIE?.trim());
}

/** Forms keep their order whatever is asked for. */
export function concurrencyFor(context: Context, manifest: Manifest | undefined, wanted: number | undefined): number {
  if (hasForms(manifest?.cases ?? [])) return 1;
  return wanted ?? (hasSession(context, manifest) ? 1 : DEFAULT_CONCURRENCY);
}

/** Lends `use` a way to start visits to a suite's site. They share one browser, and a built folder is served meanwhile. */
export function visitingSite<T>(
  context: Context,
  manifest: Manifest,
  { request }: SamplingOptions,
  use: (newVisit: () => CaseFetcher) => Promise<T>,
): Promise<T> {
  const browser = new Browser(context);
  const at = (baseUrl?: string): Promise<T> =>
    browser.hold(() => use(() => new CaseFetcher(context, { ...manifest, baseUrl }, { request, browser })));
  if (!isFolderBase(manifest.baseUrl)) return at(manifest.baseUrl);
  const { files } = context;
  const folder = resolve(manifest.goldenDir, manifest.baseUrl);
  if (isFolder(folder)) return servingFolder(new BuiltFolder(files, folder), at);
  throw files.contentError(
    manifest.path,
    `its "baseUrl" names the folder ${files.display(folder)}, which is not there. Build the site.`,
  );
}

/** For `catch`. A failed login is thrown on, since it ends the whole visit. */
export function caseError(error: unknown): RenderLoopError {
  if (codeOf(error) === 'LOGIN') throw error;
  return ownError(error);
}

/** The same page, which takes little memory while it waits for its turn. */
function packed({ body, ...page }: CasePage): CasePage {
  const [bytes, isText] = [pack(body), typeof body === 'string'];
  return {
    ...page,
    get body(): CasePage['body'] {
      return isText ? unpack(bytes).toString() : unpack(bytes);
    },
  };
}

/** Logs in, if the manifest says how, and fetches each case once, in order. Throws when the login failed. */
export async function fetchCases(
  fetcher: CaseFetcher,
  cases: Case[],
  { concurrency, onProgress, draw }: SamplingOptions & { concurrency: number; draw?: Draw },
): Promise<Map<Case, Sample>> {
  const samples = new Map<Case, Sample>();
  const take = async (entry: Case): Promise<void> => {
    samples.set(entry, await fetcher.fetch(entry, draw).then(packed, caseError));
    onProgress?.(samples.size, cases.length);
  };
  // What a site shows once after a login, such as a welcome message, then always lands on the same page.
  const alone = (await fetcher.logInFor(cases)) ? 1 : 0;
  await mapLimited(cases.slice(0, alone), 1, take);
  await mapLimited(cases.slice(alone), concurrency, take);
  return samples;
}
