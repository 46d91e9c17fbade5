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
const HASHED_NAME_FORMS = [
  /(?<=.)([._-])([a-z\d]{6,})(?=(?:\.[a-z\d]+){1,3}$)/, // app.1a2b3c4d.min.js
  /(?<=.)([.-])([\w-]{8})(?=\.[a-z\d]+$)/, // app-BxK3a9Zq.js
];

const VERSION_NAME = /^(?:v|ver|version|rev|vsn|build)$/i;
const BUSTER_NAME =
  /^(?:t|ts|_|_t|_v|cb|m|mtime|time|timestamp|tseed|seed|hash|dpl|(?:no)?cache\w*|bust\w*|rnd|rand|random)$/i;
const BARE_CODE_BUSTER = /^(?:[a-z\d]{6}|[\d.]+|(?=.*\d)\w+)$/;
const BARE_MEDIA_BUSTER = /^(?=.*\d)(?=.*[a-f])[\da-f]{5}$/;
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

/** A file of an asset. Its folder ends with a slash. */
interface AssetFile {
  folder: string;
  file: string;
  code: boolean;
}

function isHexHash(hash: string, separator: string, { folder, file, code }: AssetFile): boolean {
  if (DATE.test(hash)) return false;
  if (code) return hash.length >= 8 || DIGEST.test(hash);
  if (hash.length < 8 || hash.length === OBJECT_ID_LENGTH || /^\d+$/.test(hash)) return false;
  const wholeDigest = hash.length === 32 || hash.length === 64;
  return separator === '.' || wholeDigest || BUILD_FOLDER.test(folder) || /\.(?:svg|ico)$/.test(file);
}

/** Whether the part of a file's name that follows `separator` was put there by a build. */
function isNameHash(hash: string, separator: string, asset: AssetFile): boolean {
  if (holdsYear(hash)) return false;
  if (/^[\da-f]+$/.test(hash)) return isHexHash(hash, separator, asset);
  if (BUNDLER_FOLDER.test(asset.folder) && hash.length === 8) {
    const mixesCase = /[a-z]/.test(hash) && /[A-Z]/.test(hash);
    return looksHashed(hash) && (asset.code || mixesCase);
  }
  const hasUsualLength = hash.length === 8 || (hash.length === 10 && separator === '.');
  return asset.code && hasUsualLength && /^[A-Za-z\d]+$/.test(hash) && looksHashed(hash);
}

/** The hash of a file that has no other name, such as `BxK3a9Zq.js`. */
function wholeNameHash({ folder, file, code }: AssetFile): string | undefined {
  const name = /^([\da-f]{16,}|[\w-]{8})\.\w+$/.exec(file)?.[1] ?? /^(?:css|js)_([\w-]{43})\./.exec(file)?.[1];
  if (!code || !name) return undefined;
  if (name.length > 8) return name;
  return BUNDLER_FOLDER.test(folder) && looksHashed(name) && !/^[a-z]/.test(name) ? name : undefined;
}

function hideInFileName(asset: AssetFile): string {
  const { file } = asset;
  const hash = wholeNameHash(asset);
  if (hash) return file.replace(hash, HASH);
  for (const form of HASHED_NAME_FORMS) {
    const hidden = file.replace(form, (whole, separator: string, part: string) =>
      isNameHash(part, separator, asset) ? separator + HASH : whole,
    );
    if (hidden !== file) return hidden;
  }
  return file;
}

function hideInPath(path: string, code: boolean): string {
  const slash = path.lastIndexOf('/') + 1;
  const file = path.slice(slash);
  const hasUuid = /-[\da-f]{4}-[\da-f]{12}\./i.test(file);
  const isContent = hasUuid || (CONTENT_FOLDER.test(path) && !DJANGO_STATIC_FILE.test(path));
  if (file.length > MAX_HASHED_NAME || (!code && isContent)) return path;
  const folder = path
    .slice(0, slash)
    .replace(/(\/static\/version)\d{10}\//, `$1${HASH}/`) // Magento
    .replace(/(\/_next\/static\/)[\w-]{20,}\//, `$1${HASH}/`)
    .replace(/(?<=\/)[\da-f]{8,}(?=\/)/, (segment) => (code && DIGEST.test(segment) ? HASH : segment));
  return folder + hideInFileName({ folder, file, code });
}

/** `name` is null for a query that is a bare value, as in `app.css?1a2b3c`. */
function isCacheBuster(name: string | null, value: string, { code, file }: Asset): boolean {
  if (value === '' || value.length > MAX_HASHED_NAME) return false;
  // A program that serves pictures takes a digest to say which one.
  const opaque = INSTANT.test(value) || (DIGEST.test(value) && (code || (file && name !== 'seed')));
  if (name === null) {
    const form = code ? BARE_CODE_BUSTER : BARE_MEDIA_BUSTER;
    return opaque || (file && form.test(value));
  }
  if (VERSION_NAME.test(name)) {
    if (code) return name.length > 1 || /\d/.test(value) || looksHashed(value);
    return opaque || (file && /^(?:\d{1,4}|\d{8,}|\d+(?:\.\d+)+|[\w-]{20,})$/.test(value));
  }
  if (BUSTER_NAME.test(name)) return opaque || (file && /^\d{8,}$/.test(value));
  if (!code || !opaque || value.length <= 8) return false;
  // Laravel Mix calls its hash "id".
  return !/id$/i.test(name) || (file && value.length !== OBJECT_ID_LENGTH);
}

function hideInQuery(query: string, asset: Asset): string {
  const pairs = query.split('&').map((pair) => {
    const equals = pair.indexOf('=');
    const name = equals < 0 ? null : pair.slice(0, equals);
    return isCacheBuster(name, pair.slice(equals + 1), asset) ? pair.slice(0, equals + 1) + HASH : pair;
  });
  return pairs.join('&');
}

function hideInUrl(url: string, loadsCode: boolean): string {
  if (url.startsWith('data:')) return url;
  const [, path = '', query, fragment = ''] = /^([^?#]*)(?:\?([^#]*))?(.*)$/s.exec(url)!;
  if (path.endsWith('/_next/image')) {
    return url.replace(/(%2Fstatic%2Fmedia%2F[^&]{1,200}\.)[\da-f]{8}(?=\.)/, `$1${HASH}`);
  }
  const code = loadsCode || CODE_FILE.test(path);
  const file = CODE_FILE.test(path) || MEDIA_FILE.test(path);
  const hiddenPath = file ? hideInPath(path, code) : path;
  const hiddenQuery = query === undefined ? '' : `?${hideInQuery(query, { code, file })}`;
  return hiddenPath + hiddenQuery + fragment;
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
  if (attribute === 'content') {
    const property = attributeOf(element, 'property') ?? attributeOf(element, 'name');
    return property?.endsWith('image') ? hideInUrl(value, false) : value;
  }
  if (name === 'link') {
    const rel = attributeOf(element, 'rel') ?? '';
    const loadsAsset = ASSET_REL.test(rel) || CODE_FILE.test(value.replace(/[?#].*/s, ''));
    return loadsAsset ? hideInUrl(value, CODE_REL.test(rel)) : value;
  }
  const navigates =
    name === 'iframe' || name === 'frame' || (attribute.endsWith('href') && name !== 'use' && name !== 'image');
  return navigates ? value : hideInUrl(value, name === 'script');
}
