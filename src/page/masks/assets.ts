/** Hides what a build or a deploy changes in the URL of a stylesheet, script, font or image. */
import { HASH, MAX_HASHED_NAME, holdsYear, looksHashed } from './hashes.js';
import { type Element, attributeOf } from '../tree/tree.js';

const CODE_FILE = /\.(?:css|[cm]?js|map|wasm|woff2?|ttf|otf|eot|webmanifest)$/i;
const MEDIA_FILE = /\.(?:png|jpe?g|gif|svg|webp|avif|ico|mp4|webm|mp3|ogg|json)$/i;
const CODE_REL = /stylesheet|modulepreload|manifest/i;
const ASSET_REL = /stylesheet|icon|preload|prefetch|manifest/i;
const BUILD_FOLDER = /(?:^|\/)(?:assets|static|build|dist|packs|bundles?|_next|_nuxt|_astro|_app)\//;
/** Where Vite and Rollup put the files that they name with eight letters and digits. */
const BUNDLER_FOLDER = /(?:^|\/)(?:assets|_nuxt|_astro|immutable\/\w+)\/$/;
const CONTENT_FOLDER =
  /(?:^|\/)(?:uploads?|(?<!static\/)media|avatars?|products?|photos?|users?|storage|files|attachments?)\//i;
const DJANGO_STATIC_FILE = /(?:^|\/)static\/.*\.[\da-f]{12}\.\w+$/;

const VERSION_NAME = /^(?:v|ver|version|rev|vsn|build)$/i;
const BUSTER_NAME =
  /^(?:t|ts|_|_t|_v|cb|m|mtime|time|timestamp|tseed|seed|hash|dpl|(?:no)?cache\w*|bust\w*|rnd|rand|random)$/i;
/** Unix time, .NET ticks, a date with its time, or the output of Math.random. */
const INSTANT = /^(?:1\d{9}(?:\d{3}|\.\d+)?|6\d{17}|20\d{12}|0\.\d{8,})$/;
const DIGEST = /^(?=\d*[a-f])(?=[a-f]*\d)[\da-f]{6,}$/i;
const DATE = /^(?:19|20)\d\d[01]\d[0-3]\d$/;
const OBJECT_ID_LENGTH = 24;

interface Asset {
  /** A stylesheet, script or font. A picture may be content, known by its hash or id, so less of its URL is hidden. */
  code: boolean;
  /** Its path ends like a file, not like a program that serves one. */
  file: boolean;
}

function isNameHash(
  hash: string,
  lead: string,
  { folder, file, code }: { folder: string; file: string; code: boolean },
): boolean {
  if (holdsYear(hash)) return false;
  if (/^[\da-f]+$/.test(hash)) {
    if (DATE.test(hash) || (hash.length < 8 && !(code && DIGEST.test(hash)))) return false;
    if (code) return true;
    const wholeDigest = hash.length === 32 || hash.length === 64;
    const generated = lead === '.' || wholeDigest || BUILD_FOLDER.test(folder) || /\.(?:svg|ico)$/.test(file);
    return generated && !/^\d+$/.test(hash) && hash.length !== OBJECT_ID_LENGTH;
  }
  if (BUNDLER_FOLDER.test(folder) && hash.length === 8)
    return looksHashed(hash) && (code || (/[a-z]/.test(hash) && /[A-Z]/.test(hash)));
  return (
    code &&
    (hash.length === 8 || (hash.length === 10 && lead === '.')) &&
    /^[A-Za-z\d]+$/.test(hash) &&
    looksHashed(hash)
  );
}

function hideFileHash(path: string, code: boolean): string {
  const slash = path.lastIndexOf('/') + 1;
  const file = path.slice(slash);
  const uuid = /-[\da-f]{4}-[\da-f]{12}\./i.test(file);
  const content = uuid || (CONTENT_FOLDER.test(path) && !DJANGO_STATIC_FILE.test(path));
  if (file.length > MAX_HASHED_NAME || (!code && content)) return path;
  const folder = path
    .slice(0, slash)
    .replace(/(\/static\/version)\d{10}\//, `$1${HASH}/`) // Magento
    .replace(/(\/_next\/static\/)[\w-]{20,}\//, `$1${HASH}/`)
    .replace(/(?<=\/)[\da-f]{8,}(?=\/)/, (segment) => (code && DIGEST.test(segment) ? HASH : segment));
  const bare = /^([\da-f]{16,}|[\w-]{8})\.\w+$/.exec(file)?.[1] ?? /^(?:css|js)_([\w-]{43})\./.exec(file)?.[1];
  if (code && bare && (bare.length > 8 || (BUNDLER_FOLDER.test(folder) && looksHashed(bare) && !/^[a-z]/.test(bare))))
    return folder + file.replace(bare, HASH);
  for (const form of [/(?<=.)([._-])([a-z\d]{6,})(?=(?:\.[a-z\d]+){1,3}$)/, /(?<=.)([.-])([\w-]{8})(?=\.[a-z\d]+$)/]) {
    const hidden = file.replace(form, (whole, lead: string, hash: string) =>
      isNameHash(hash, lead, { folder, file, code }) ? lead + HASH : whole,
    );
    if (hidden !== file) return folder + hidden;
  }
  return folder + file;
}

function isBuster(name: string | null, value: string, { code, file }: Asset): boolean {
  if (value === '' || value.length > MAX_HASHED_NAME) return false;
  // A program that serves pictures takes a digest to say which one.
  const opaque = INSTANT.test(value) || (DIGEST.test(value) && (code || (file && name !== 'seed')));
  if (name === null)
    return (
      opaque ||
      (file &&
        (code ? /^(?:[a-z\d]{6}|[\d.]+|(?=.*\d)\w+)$/.test(value) : /^(?=.*\d)(?=.*[a-f])[\da-f]{5}$/.test(value)))
    );
  if (VERSION_NAME.test(name)) {
    if (code) return name.length > 1 || /\d/.test(value) || looksHashed(value);
    return opaque || (file && /^(?:\d{1,4}|\d{8,}|\d+(?:\.\d+)+|[\w-]{20,})$/.test(value));
  }
  if (BUSTER_NAME.test(name)) return opaque || (file && /^\d{8,}$/.test(value));
  // Laravel Mix calls its hash "id".
  return code && opaque && value.length > 8 && (!/id$/i.test(name) || (file && value.length !== OBJECT_ID_LENGTH));
}

function hideInUrl(url: string, loadsCode: boolean): string {
  if (url.startsWith('data:')) return url;
  const [, path = '', query, fragment = ''] = /^([^?#]*)(?:\?([^#]*))?(.*)$/s.exec(url)!;
  if (path.endsWith('/_next/image'))
    return url.replace(/(%2Fstatic%2Fmedia%2F[^&]{1,200}\.)[\da-f]{8}(?=\.)/, `$1${HASH}`);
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
  if (name === 'a' && attribute === 'href') return value;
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
