import type { Manifest } from './manifest.js';

/** An origin, or a variable that stands for one. */
const ORIGIN = /^(?:https?:\/\/[^/?#]*|\$\{\w+\}(?=[/?]|$))/i;

/** Whether a `baseUrl` names a built folder, by its path from the manifest. */
export function isFolderBase(baseUrl: string | undefined): baseUrl is string {
  return baseUrl !== undefined && /^\.\.?(?:[/\\]|$)/.test(baseUrl);
}

/**
 * A manifest whose URLs lead to the site at `root`, which ends in a slash. A root with a path takes the place of
 * `baseUrl`, and any other of its origin alone. URLs of other origins than the suite's own stay.
 */
export function onSite(manifest: Manifest, root: string): Manifest {
  const { baseUrl, login, cases } = manifest;
  const origin = ORIGIN.exec(root)![0];
  const own = ORIGIN.exec(baseUrl ?? cases[0]?.url ?? login?.url ?? '')?.[0];
  const moved = (url: string): string => (own && ORIGIN.exec(url)?.[0] === own ? origin + url.slice(own.length) : url);
  return {
    ...manifest,
    baseUrl: baseUrl && own && root === `${origin}/` ? moved(baseUrl) : root,
    login: login && { ...login, url: moved(login.url) },
    cases: cases.map((entry) => ({ ...entry, url: moved(entry.url) })),
  };
}
