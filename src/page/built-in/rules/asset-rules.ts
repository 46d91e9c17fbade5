/** What a build or a deploy writes into the URL of a stylesheet, script or font. */
import { type Element, attributeOf } from '../../tree/tree.js';
import type { Evidence } from './evidence.js';
import { UNIX_TIME, UUID, isPlainWord, readsAsName } from './forms.js';

export interface AssetContext {
  /** The element that loads the asset. */
  element: Element;
  shows: Evidence;
}

export interface AssetRule {
  producer: string;
  /** Matches only the part that varies. The place around it is in lookarounds. */
  hash: RegExp;
  /** For a form that a typed name can have too. */
  confirm?: (hash: string, context: AssetContext) => boolean;
  /** What varies says nothing of the file's content, so it goes from the URL of a picture or of data too. */
  anyFile?: true;
}

const END = String.raw`(?=[?#]|$)`;
const EXTENSION = String.raw`(?:\.(?:min|chunk|bundle|modules?|esm|styles|scp|p)){0,2}\.(?:css|[cm]?js|wasm|woff2?|ttf|otf|eot|webmanifest)${END}`;

/** The hash ends the name of a file. */
function inName(before: string, hash: string): RegExp {
  // Looking ahead first keeps the search for `before` to the few places where a hash stands.
  return new RegExp(`(?=(?:${hash})${EXTENSION})(?<=${before})(?:${hash})(?=${EXTENSION})`);
}

function inQuery(before: string, value: string): RegExp {
  return new RegExp(`(?<=${before})(?:${value})(?=[&#]|$)`);
}

const isNoDate = (hash: string): boolean => !/^(?:19|20)\d\d(?:[01]\d[0-3]\d|(?:19|20)\d\d)\d{0,6}$/.test(hash);
const isNoWord = (hash: string): boolean => !isPlainWord(hash);

/** Sites keep files of their own under `/assets/` too. Vite's come with modules, and with `crossorigin`. */
function isViteHash(hash: string, { element, shows }: AssetContext): boolean {
  const isFont = attributeOf(element, 'as') === 'font';
  if (!isFont && (attributeOf(element, 'crossorigin') !== undefined || shows('vite'))) return isNoWord(hash);
  return !readsAsName(hash) && (/[A-Z]/.test(hash) || !/[-_]/.test(hash));
}

function isAssetMapperHash(hash: string, { shows }: AssetContext): boolean {
  if (shows('importMap')) return isNoWord(hash);
  return /[A-Z]/.test(hash) && /[a-z]/.test(hash) && !readsAsName(hash);
}

function isAspNetHash(hash: string, { shows }: AssetContext): boolean {
  if (shows('aspNet')) return isNoWord(hash.replace(/\d$/, ''));
  return /\d[a-z]/.test(hash) && !readsAsName(hash);
}

/** A number is a version, unless it has the length of a digest. */
function isDigest(hash: string): boolean {
  return /[a-f]/.test(hash) || ((hash.length === 8 || hash.length >= 16) && isNoDate(hash));
}

const FILE = String.raw`[^/?#]+`;
const BUSTER = '[?&](?:v|ver|version|rev|t|ts|_|_v|m|mtime|time|timestamp|cb|cache|nocache|hash|seed)=';

export const ASSET_RULES: AssetRule[] = [
  {
    producer: 'Next.js with Turbopack',
    hash: inName(
      String.raw`/_next/static/(?:immutable/)?(?:chunks|media)/(?:turbopack-|${FILE}\.)?`,
      '[a-z\\d_.~-]{13}',
    ),
    confirm: isNoWord,
  },
  {
    // The number before a shared chunk's hash is webpack's id for it.
    producer: 'Next.js with webpack',
    hash: inName(
      String.raw`/_next/static/(?:css|chunks|media)/(?:turbopack-)?`,
      String.raw`(?:(?:\d{1,5}|[\da-f]{8})[-.])?[\da-f]{16}(?=(?:-s)?\.)(?:-s)?`,
    ),
  },
  {
    producer: 'Next.js build id',
    hash: /(?<=\/_next\/static\/)[\w-]{20,}(?=\/_(?:build|ssg|clientMiddleware)Manifest)/,
  },
  {
    // The same path stands in the link's `data-precedence`.
    producer: 'Next.js in development',
    hash: /(?<=next[/_]static\/chunks\/[^/]*_)(?:[0-3][a-z\d_-]{12}|[\da-f]{8})(?=(?:\._)?\.(?:css|js)(?:\?|$))/,
  },
  { producer: 'Next.js deployment id', hash: /(?<=[?&]dpl=)(?<=\/_next\/.*)dpl_[A-Za-z\d]{16,}/, anyFile: true },
  {
    // A route's number shifts when another route is added, and a component that it shares gives its name to a file.
    producer: 'SvelteKit chunks',
    hash: /(?<=\/_app\/immutable\/(?:assets|chunks|nodes)\/)(?:[^/?#]+[.-])?[\w-]{8}(?=\.(?:css|js)(?:[?#]|$))/,
  },
  {
    producer: 'SvelteKit entries and fonts',
    hash: inName(String.raw`/_app/immutable/(?:assets|entry|workers)/${FILE}[.-]`, '[\\w-]{8}'),
  },
  {
    producer: 'Nuxt, Astro',
    hash: inName(String.raw`/_(?:nuxt|astro)/(?:${FILE}\.)?`, '[\\w-]{8}'),
    confirm: isNoWord,
  },
  { producer: 'Nuxt 2', hash: inName('/_nuxt/(?:css/)?', '[\\da-f]{7}') },
  {
    producer: 'Nuxt build id',
    hash: new RegExp(String.raw`(?<=/builds/meta/|/_payload\.json\?(?:_b=)?)${UUID}`),
    anyFile: true,
  },
  {
    producer: 'Vite in Laravel and Rails',
    hash: inName(String.raw`/(?:build|vite(?:-dev|-test)?)/assets/${FILE}-`, '[\\w-]{8}'),
    confirm: isNoWord,
  },
  { producer: 'Vite, Rollup', hash: inName(String.raw`(?:^|/)assets/${FILE}[-.]`, '[\\w-]{8}'), confirm: isViteHash },
  {
    producer: 'esbuild in Angular and Remix',
    hash: inName(String.raw`(?:(?:^|/)(?:styles|main|polyfills|scripts|chunk)|/build/[^?#]+)-`, '[A-Z2-7]{8}'),
  },
  {
    producer: 'webpack, Parcel, Sprockets, Propshaft, Django, Phoenix, Spring, Hugo',
    hash: inName('[^/][.-]', [64, 40, 32, 20, 16, 12, 10, 8].map((length) => `[\\da-f]{${length}}`).join('|')),
    confirm: isNoDate,
  },
  { producer: 'webpack, with no name', hash: inName('/', '[\\da-f]{32}|[\\da-f]{20}') },
  {
    producer: 'Symfony AssetMapper',
    hash: inName(String.raw`/assets/[^?#]+-`, '[\\w-]{7}'),
    confirm: isAssetMapperHash,
  },
  {
    producer: 'ASP.NET static assets',
    hash: inName(String.raw`[^/]\.`, '[a-z\\d]{10}'),
    confirm: isAspNetHash,
  },
  { producer: 'Drupal aggregates', hash: inName('/(?:css/css|js/js)_', '[\\w-]{43}') },
  { producer: 'Yii, Jenkins', hash: /(?<=\/(?:assets|static)\/)[\da-f]{7,8}(?=\/)/, confirm: isDigest },
  { producer: 'Magento static content', hash: /(?<=\/static\/version)1\d{9}(?=\/)/, anyFile: true },
  {
    producer: 'Moodle revisions',
    hash: /(?=1\d{9})(?<=\/(?:theme\/(?:styles|javascript|image|font)|lib\/(?:javascript|requirejs))\.php\/(?:\w+\/){0,3})1\d{9}(?:_\d+)?(?=\/)/,
    anyFile: true,
  },
  { producer: 'Any modification time', hash: inQuery(BUSTER, UNIX_TIME) },
  { producer: 'Any digest', hash: inQuery(BUSTER, '[\\da-f]{7,64}'), confirm: isDigest },
  { producer: 'Laravel Mix', hash: inQuery(String.raw`\.(?:css|js)\?id=`, '[\\da-f]{32}|[\\da-f]{20}') },
  { producer: 'ASP.NET file versions', hash: inQuery('[?&]v=', '[\\w-]{43,44}') },
  { producer: 'ASP.NET web resources', hash: inQuery(String.raw`Resource\.axd\?d=[\w-]+&t=`, '[\\da-f]{7,18}') },
  { producer: 'MediaWiki ResourceLoader', hash: /(?<=&version=)(?<=\/load\.php\?.*)[a-z\d]{5}(?=&|$)/ },
  { producer: 'DokuWiki styles and scripts', hash: inQuery('[?&]tseed=', '[\\da-f]{32}') },
  {
    producer: 'DokuWiki task runner',
    hash: inQuery(String.raw`/(?:taskrunner|indexer)\.php\?id=[^&]*&`, UNIX_TIME),
    anyFile: true,
  },
  {
    // The time of the last cache flush, in base 36.
    producer: 'Drupal query string',
    hash: inQuery(
      String.raw`/(?:core|themes|modules|libraries|profiles|sites|misc)/[^?]+\.(?:css|js)\?`,
      '[n-z][a-z\\d]{5}',
    ),
  },
  { producer: 'Joomla media version', hash: inQuery(String.raw`/media/[^?]+\.(?:css|js)\?`, '[\\da-f]{6}') },
  { producer: 'Any bare digest', hash: inQuery(String.raw`\.\w{2,5}\?`, '[\\da-f]{7,64}'), confirm: isDigest },
  {
    producer: 'Rails asset timestamps',
    hash: inQuery(String.raw`\.(?:css|js|ico|png|gif|svg)\?`, '1\\d{9}'),
    anyFile: true,
  },
];
