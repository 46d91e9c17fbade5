/** Makes the two sites' names for themselves read the same. */
import type { Site } from '../../suite/walk/site.js';

/** A URL as markup has it, as JSON may, and as a parameter of another URL. */
const SPELLINGS: ((url: string) => string)[] = [String, (url) => url.replaceAll('/', '\\/'), encodeURIComponent];
/** Neither `shop.test.org` nor `shop.test:81` is `shop.test`. */
const HOST_START = String.raw`(?:(?<![\w.@-])|(?<=%2F))`;
const HOST_END = String.raw`(?![\w-]|\.\w|(?::|%3A)\d)`;

function replacer(pairs: [string, string][], before: string, after: string): (text: string) => string {
  const spelled = new Map(pairs.flatMap(([from, to]) => SPELLINGS.map((spell) => [spell(from), spell(to)] as const)));
  if (spelled.size === 0) return String;
  const alternatives = [...spelled.keys()].map((text) => text.replace(/[^\w%:/]/g, '\\$&')).join('|');
  // Looking ahead first lets the search skip to the few places where a name stands.
  const pattern = new RegExp(`(?=${alternatives})${before}(?:${alternatives})${after}`, 'g');
  return (text) => text.replace(pattern, (found) => spelled.get(found)!);
}

/** Two folders that were built for different origins do differ. */
function originsOf(site: Site, other: Site): string[] {
  const builtFor = other.folder ? undefined : site.folder?.origin;
  return [builtFor ?? [], site.isServed ? site.root.origin : []].flat();
}

/**
 * For each side, what rewrites its text. All origins become the first side's, on both sides, so that a link which
 * both have to one of them stays equal too. Where the sites lie below different paths, each loses its own.
 */
export function sameOrigins([before, after]: [Site, Site]): ((text: string) => string)[] {
  const [target = '', ...others] = new Set([...originsOf(before, after), ...originsOf(after, before)]);
  const pairs = others.flatMap((origin): [string, string][] => {
    const [host, targetHost] = [new URL(origin).host, new URL(target).host];
    // A bare "localhost" may mean anything.
    return [[origin, target], /[.:]/.test(host) ? [host, targetHost] : [`//${host}`, `//${targetHost}`]];
  });
  const withOneOrigin = replacer(pairs, HOST_START, HOST_END);
  const rootsDiffer = before.root.pathname !== after.root.pathname && !(before.folder && after.folder);
  return [before, after].map(({ root: { pathname } }) => {
    if (!rootsDiffer || pathname === '/') return withOneOrigin;
    const withoutRoot = replacer(
      [
        [target + pathname, `${target}/`],
        [pathname, '/'],
      ],
      String.raw`(?<![\w/.%\\-])`,
      '',
    );
    return (text) => withoutRoot(withOneOrigin(text));
  });
}
