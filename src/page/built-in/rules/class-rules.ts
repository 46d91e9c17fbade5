/** The hashes of CSS modules and of scoped styles. The name that the author wrote stays. */
import type { Evidence } from './evidence.js';
import { isPlainWord, readsAsName } from './forms.js';

export interface ClassRule {
  producer: string;
  /** Matches a whole class. Its groups are what comes before the hash, and the hash. */
  form: RegExp;
  /** For a form that a typed class can have too, such as one of BEM. */
  confirm?: (hash: string, name: string, shows: Evidence) => boolean;
}

/** A cheap test that every class of a rule below passes. */
export const MAY_HOLD_CLASS_HASH: RegExp = /_|-module--|svelte-|astro-|jsx-|ng-tns-|-dom-id-/;

const isNoWord = (hash: string): boolean => !isPlainWord(hash);

/** Typed classes have capitals only at the start of words. */
const hasStrayCapital = (hash: string): boolean => /[A-Z]/.test(hash) && !readsAsName(hash);

function isTurbopackHash(hash: string, _name: string, shows: Evidence): boolean {
  return shows('turbopack') || hasStrayCapital(hash) || (/\d[a-z]+\d|^_?\d+[a-z]{2}/.test(hash) && !readsAsName(hash));
}

/** `Card_price__a1B2c` starts with the name of its file. `main_nav__lvl_1` is BEM. */
function isWebpackHash(hash: string, name: string, shows: Evidence): boolean {
  if (!/^(?:[A-Z]|(?:page|layout|index|styles?)_)/.test(name)) return hasStrayCapital(hash);
  return shows('nextWithWebpack') || shows('createReactApp') || !readsAsName(hash);
}

export const CLASS_RULES: ClassRule[] = [
  {
    producer: 'Vite CSS modules',
    form: /^(_[A-Za-z][\w-]*_)([a-z\d]{5}_\d+)$/,
  },
  { producer: 'Turbopack in development', form: /^([\w-]+-module(?:-s[ac]ss-module)?__)([\w-]{6})(?=__)/ },
  { producer: 'next/font', form: /^(__(?:className|variable)_)([\da-f]{6})$/ },
  { producer: 'next/font with Turbopack', form: /^([a-z][\w-]*_)([\da-f]{7,8})(?=-module__(?:[\w-]{6}|\[hash\])__)/ },
  {
    // Four bytes in base 64, so the sixth character is one of four. A leading digit gets an underscore.
    producer: 'Turbopack, Lightning CSS',
    form: /^()((?:_\d|[A-Za-z_-])[\w-]{4}[aqGW])(?=_[A-Za-z_][\w-]*$)/,
    confirm: isTurbopackHash,
  },
  { producer: 'css-loader', form: /^([A-Za-z][\w-]*?___)([\w+-]{5})$/, confirm: isNoWord },
  {
    producer: 'Next.js with webpack, Create React App',
    form: /^([A-Za-z][A-Za-z\d-]*_[A-Za-z\d][\w-]*__)([\w+-]{5})$/,
    confirm: isWebpackHash,
  },
  { producer: 'Gatsby', form: /^([\w-]+-module--[\w-]+--)([\w+-]{5})$/, confirm: isNoWord },
  {
    // Libraries have classes such as `svelte-select`.
    producer: 'Svelte',
    form: /^(svelte-)([a-z\d]{4,7})$/,
    confirm: isNoWord,
  },
  { producer: 'Astro', form: /^(astro-)([a-z2-7]{8}|[A-Z2-7]{8})$/, confirm: isNoWord },
  { producer: 'styled-jsx', form: /^(jsx-)([\da-f]{12,16}|\d{6,10})$/ },
  { producer: 'Angular animations', form: /^(ng-tns-c)(\d+-\d+)$/ },
  { producer: 'Drupal Views', form: /^((?:js-)?view-dom-id-)([\da-f]{32,64})$/ },
];
