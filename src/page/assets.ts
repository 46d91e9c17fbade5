/** Hides what a build or a deploy changes in the URL of a stylesheet, script, font or image. */
import { type Element, attributeOf } from './tree.js';

export const HASH = '[hash]';

const CODE_FILE = /\.(?:css|[cm]?js|map|wasm|woff2?|ttf|otf|eot|webmanifest)$/i;
const MEDIA_FILE = /\.(?:png|jpe?g|gif|svg|webp|avif|ico|mp4|webm|mp3|ogg|json)$/i;
const CODE_REL = /stylesheet|modulepreload|manifest/i;
const ASSET_REL = /stylesheet|icon|preload|prefetch|manifest/i;
const BUILD_FOLDER = /(?:^|\/)(?:assets|static|build|dist|packs|bundles?|_next|_nuxt|_astro|_app)\//;
const CONTENT_FOLDER = /(?:^|\/)(?:uploads?|media|avatars?|products?|photos?|users?|storage|files|attachments?)\//i;

const VERSION_NAME = /^(?:v|ver|version|rev|vsn|build)$/i;
const BUSTER_NAME =
  /^(?:v|ver|version|rev|vsn|build|t|ts|_|_t|_v|cb|m|mtime|time|timestamp|tseed|seed|hash|dpl|(?:no)?cache\w*|bust\w*|rnd|rand|random)$/i;
const EPOCH = /^1\d{9}(?:\d{3}|\.\d+)?$/;
const DIGEST = /^(?=.*[a-f])(?=.*\d)[\da-f]{7,}$/i;
const WORDS = /^[A-Za-z][a-z]*(?:[A-Z][a-z]{2,}|[-_][A-Za-z][a-z]+)*[-_]?\d*$|^\d+(?:x\d+)?[a-z]*$/;

/** Whether a string of letters and digits came from a hash function, not from a person: `BxK3a9Zq`, not `DarkMode`. */
export function looksHashed(text: string): boolean {
  return !WORDS.test(text) && (/[A-Z]/.test(text) || !/[-_]/.test(text));
}

function hideFileHash(path: string, code: boolean): string {
  const slash = path.lastIndexOf('/') + 1;
  const built = BUILD_FOLDER.test(path);
  const folder = path
    .slice(0, slash)
    .replace(/(\/static\/version)\d{10}\//, `$1${HASH}/`) // Magento
    .replace(/(\/_next\/static\/)[\w-]{20,}\//, `$1${HASH}/`);
  const file = path.slice(slash);
  // An uploaded picture is known by its hash or id, so another one is a real change.
  if (!code && ((CONTENT_FOLDER.test(folder) && !built) || /-[\da-f]{4}-[\da-f]{12}\./i.test(file))) return path;

  const named = file.replace(/(?<=.)([._-])([\da-f]{8,})(?=(?:\.[a-z\d]+)+$)/, (whole, lead: string, hash: string) => {
    const recordId =
      hash.length === 24 || (/^\d+$/.test(hash) && (lead !== '.' || !built || /^(?:19|20)\d{6}$/.test(hash)));
    return code || !recordId ? lead + HASH : whole;
  });
  if (named !== file) return folder + named;
  if (code && /^(?:[\da-f]{16,}\.|(?:css|js)_[\w-]{43}\.)/.test(file))
    return folder + file.replace(/^(css_|js_)?[^.]+/, `$1${HASH}`);
  if (!code && !built) return path;
  if (code && built && /^[\w-]{8}\.\w+$/.test(file) && looksHashed(file.slice(0, 8)))
    return folder + HASH + file.slice(8);
  return (
    folder +
    file.replace(/(?<=.)([.-])([\w-]{8})(?=\.[a-z\d]+$)/, (whole, lead: string, hash: string) =>
      looksHashed(hash) && (code || /[a-z]/.test(hash)) ? lead + HASH : whole,
    )
  );
}

function isBuster(name: string | null, value: string, asset: { code: boolean; file: boolean }): boolean {
  if (value === '') return false;
  const opaque = EPOCH.test(value) || DIGEST.test(value);
  if (name === null)
    return (
      opaque ||
      (asset.file &&
        /^[\w.-]+$/.test(value) &&
        (asset.code ? value.length >= 5 || /\d/.test(value) : /^(?=.*\d)[\da-f]{5,}$/.test(value)))
    );
  if (VERSION_NAME.test(name) && (asset.code || asset.file)) return /\d/.test(value) || looksHashed(value);
  if (BUSTER_NAME.test(name))
    return opaque || /^(?:0\.\d{8,}|20\d{12})$/.test(value) || (asset.file && /^\d{6,}$/.test(value));
  // Laravel Mix calls its hash "id"; for a picture, that name would say which one it is.
  return opaque && (asset.code ? asset.file || !/id$/i.test(name) : asset.file && !/id$/i.test(name));
}

function hideInUrl(url: string, loadsCode: boolean): string {
  if (url.startsWith('data:')) return url;
  const [, path = '', query, fragment = ''] = /^([^?#]*)(?:\?([^#]*))?(.*)$/s.exec(url)!;
  const code = loadsCode || CODE_FILE.test(path);
  const file = CODE_FILE.test(path) || MEDIA_FILE.test(path);
  const pairs = query?.split('&').map((pair) => {
    const equals = pair.indexOf('=');
    const name = equals < 0 ? null : pair.slice(0, equals);
    return isBuster(name, pair.slice(equals + 1), { code, file }) ? pair.slice(0, equals + 1) + HASH : pair;
  });
  return (file ? hideFileHash(path, code) : path) + (pairs ? `?${pairs.join('&')}` : '') + fragment;
}

/** The attribute's value with its hashes hidden, if it loads an asset. Links and frames load none. */
export function hideAssetHashes(value: string, attribute: string, element: Element): string {
  const { name } = element;
  if (attribute === 'style') {
    return value.replace(
      /(url\(\s*["']?)([^"')\s]+)/g,
      (_whole, lead: string, url: string) => lead + hideInUrl(url, false),
    );
  }
  if (attribute.endsWith('srcset')) return value.replace(/[^\s,]\S*[^\s,]/g, (url) => hideInUrl(url, false));
  if (attribute === 'content')
    return (attributeOf(element, 'property') ?? attributeOf(element, 'name'))?.endsWith('image')
      ? hideInUrl(value, false)
      : value;
  if (name === 'link') {
    const rel = attributeOf(element, 'rel') ?? '';
    return ASSET_REL.test(rel) || CODE_FILE.test(value.replace(/[?#].*/s, ''))
      ? hideInUrl(value, CODE_REL.test(rel))
      : value;
  }
  const navigates =
    name === 'iframe' || name === 'frame' || (attribute.endsWith('href') && name !== 'use' && name !== 'image');
  return navigates ? value : hideInUrl(value, name === 'script');
}

/** A content hash in a CSS-module or scoping class. The name that the author wrote stays. */
export function hideClassHash(name: string): string {
  return name
    .replace(/^(_[A-Za-z][\w-]*)_[a-z\d]{5}_\d+$/, `$1_${HASH}`) // Vite
    .replace(/^([\w-]+-module(?:-scss-module)?__)[\w-]{6}(?=__)/, `$1${HASH}`) // Turbopack
    .replace(
      /^([A-Za-z][\w-]*?(?:[A-Za-z\d]_[A-Za-z\d-]+__|__[\w-]+(?:___?|--)|___|-module--[\w-]+--))([\w+-]{5,8})$/,
      (whole, lead: string, hash: string) => (looksHashed(hash) ? lead + HASH : whole),
    ) // webpack, Next.js, Gatsby
    .replace(/^(svelte-|astro-|jsx-)(?=[a-z]*\d)[a-z\d]{6,16}$/, `$1${HASH}`)
    .replace(/^(ng-tns-c|js-view-dom-id-)[\da-f-]+$/, `$1${HASH}`);
}
