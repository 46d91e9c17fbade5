/** What the path of a URL says about its page. A path here starts with a slash, and may have a query. */

const INDEX_FILE = /\/index\.html?$/i;
const PAGE_ENDING = /\.(?:x?html?|php\d?|aspx?|jsp|cfm|cgi|do)$/i;
const STATIC_ENDING = /\.html?$/i;
const SCRIPT_ENDING = /\.(?:php\d?|aspx?|jsp|cfm|cgi|do)$/i;
const FILE_ENDING =
  /\.(?:css|[cm]?js|map|wasm|png|jpe?g|gif|webp|avif|svg|ico|bmp|tiff?|woff2?|ttf|otf|eot|mp[34]|m4[av]|webm|og[gv]|wav|mov|avi|pdf|epub|zip|gz|tgz|bz2|xz|7z|rar|tar|dmg|exe|msi|apk|iso|docx?|xlsx?|pptx?|od[tsp]|csv|ics)$/i;
const TRACKING_KEY = /^(?:utm_\w+|fbclid|gclid|msclkid|mc_[ce]id)$/i;

/** The two parts of a path. The route of an app that keeps it after a `#` counts as part of the first. */
export function splitPath(path: string): [pathname: string, query: string] {
  const at = path.indexOf('?');
  return at < 0 ? [path, ''] : [path.slice(0, at), path.slice(at + 1)];
}

export function decodePath(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** A query without the parameters that only count visits. The others keep their spelling. */
export function withoutTracking(query: string): string {
  const pairs = query.split('&').filter((pair) => pair !== '' && !TRACKING_KEY.test(pair.split('=', 1)[0]!));
  return pairs.join('&');
}

/** Equal for the spellings of one address. */
export function pathKey(path: string): string {
  const [pathname, query] = splitPath(path);
  const sorted = query.split('&').map(decodePath).sort();
  return `${decodePath(withoutIndexFile(pathname))}?${sorted.join('&')}`;
}

export function withoutIndexFile(pathname: string): string {
  return pathname.replace(INDEX_FILE, '/');
}

export function withoutPageEnding(name: string): string {
  return name.replace(PAGE_ENDING, '');
}

/** Equal for `/about`, `/about/`, `/about.html` and `/about/index.html`, which static servers each spell their own way. */
export function looseKey(path: string): string {
  const [pathname, query] = splitPath(path);
  return pathKey(`${withoutIndexFile(pathname).replace(STATIC_ENDING, '').replace(/\/$/, '')}?${query}`);
}

export function isPageFile(name: string): boolean {
  return STATIC_ENDING.test(name);
}

/** Such as `edit.php`: a program of its own, and no item of a list. */
export function isScriptName(segment: string): boolean {
  return SCRIPT_ENDING.test(segment);
}

/** A picture, a download or the like, by its ending. */
export function namesFile(path: string): boolean {
  return FILE_ENDING.test(splitPath(path)[0]);
}

/** The folder that a URL's path names, or in which its page lies. It ends in a slash. */
export function rootOf(pathname: string): string {
  return PAGE_ENDING.test(pathname) ? pathname.slice(0, pathname.lastIndexOf('/') + 1) : pathname.replace(/\/?$/, '/');
}
