import { attempt, isRenderLoopError } from '../../base/errors.js';
import { decodeBytes } from '../../page/parse/decode.js';
import { type AssetUse, type Link, type References, readReferences } from './references.js';
import { type Answer, type Site, isSuccess } from './site.js';

export interface OwnReferences extends References {
  /** The stylesheets and scripts of other sites, which are never fetched. */
  foreignCode: string[];
}

const NONE: OwnReferences = { links: [], assets: [], foreignCode: [], heading: '', hasContent: false };

/** The text of an answer. Bytes that are no text get a character each, so that they differ where they did. */
export function markupOf({ captured: { body, contentType } }: Answer): string {
  if (typeof body === 'string') return body;
  const text = attempt(() => decodeBytes(body as Buffer, contentType));
  return isRenderLoopError(text) ? (body as Buffer).toString('latin1') : text;
}

/** A page with its text in the place of its bytes, so that it is decoded once. */
export function decoded(answer: Answer): Answer {
  return answer.holds === 'html' ? { ...answer, captured: { ...answer.captured, body: markupOf(answer) } } : answer;
}

/** Of some references, those that stay on the site, each with its path in the place of its URL. */
export function onOwnSite<T extends { url: string }>(site: Site, references: T[], base: string): T[] {
  const paths = new Map<string, string | undefined>();
  return references.flatMap((reference) => {
    const url = reference.url.replace(/#(?![!/]).*/s, '');
    if (!paths.has(url)) paths.set(url, URL.canParse(url, base) ? site.pathOf(new URL(url, base)) : undefined);
    const path = paths.get(url);
    return path === undefined ? [] : { ...reference, url: path };
  });
}

function distinctLinks(links: Link[]): Link[] {
  return [...new Map(links.map((link) => [`${link.inMenu} ${link.hazard} ${link.url}`, link])).values()];
}

export function distinctAssets(assets: AssetUse[]): AssetUse[] {
  return [...new Map(assets.map((asset) => [asset.url, asset])).values()];
}

/** What an answer leads to on its own site, as paths. A redirect is a link. */
export function referencesOf(site: Site, answer: Answer, { withLinks = true } = {}): OwnReferences {
  const { location, holds, captured } = answer;
  if (location?.startsWith('/')) return { ...NONE, links: [{ url: location, inMenu: false }] };
  if (!isSuccess(answer) || holds !== 'html') return NONE;
  const found = readReferences(markupOf(answer), { withLinks });
  const base =
    found.base && URL.canParse(found.base, captured.url) ? new URL(found.base, captured.url).href : captured.url;
  const code = found.assets.filter(({ kind }) => kind === 'stylesheet' || kind === 'script');
  return {
    ...found,
    foreignCode: code.filter((asset) => onOwnSite(site, [asset], base).length === 0).map(({ url }) => url),
    links: distinctLinks(onOwnSite(site, found.links, base)),
    assets: distinctAssets(onOwnSite(site, found.assets, base)),
  };
}
