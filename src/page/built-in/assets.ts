/** Applies the asset rules to the URLs that load something. A link or a frame loads no asset. */
import { attributeOf } from '../tree/tree.js';
import { byName } from './by-name.js';
import type { AssetContext } from './rules/asset-rules.js';
import { HASH } from './rules/forms.js';
import { RULES } from './rules/table.js';

/** No build writes a longer URL, and the rules look back over all of it. */
const MAX_URL = 2000;
const CODE_FILE = /\.(?:css|[cm]?js|wasm|woff2?|ttf|otf|eot|webmanifest)(?:[?#]|$)/;
const QUOTED_CODE_FILE = /(?<=["'(])[\w./@~-]{1,300}\.(?:css|m?js|woff2?)(?:\?[\w=.-]{1,100})?(?=\\?["')])/g;
const CODE_RULES = RULES.assets.map((rule) => ({ ...rule, hash: new RegExp(rule.hash, 'g') }));
/** The pages of a site load the same few assets. */
const rulesMatching = byName((url) => CODE_RULES.filter(({ hash }) => url.search(hash) >= 0));
/** A cheap test that a picture's URL passes if any rule applies to it. */
const MAY_HOLD_BUILD = /1\d{9}|dpl=|\.json/;

function hideInUrl(url: string, kind: 'code' | 'other', context: AssetContext): string {
  if (url.length > MAX_URL || url.startsWith('data:')) return url;
  let hidden = url;
  for (const { hash, confirm, anyFile } of rulesMatching(url)) {
    if (kind === 'other' && !anyFile) continue;
    hidden = hidden.replace(hash, (found) => (!confirm || confirm(found, context) ? HASH : found));
  }
  return hidden;
}

function loadsCode(url: string, { element }: AssetContext): boolean {
  if (element.name === 'script' || element.name === 'astro-island') return true;
  if (element.name !== 'link') return false;
  const purpose = `${attributeOf(element, 'rel')} ${attributeOf(element, 'as')}`;
  return /stylesheet|modulepreload|\b(?:script|style|font)$/i.test(purpose) || CODE_FILE.test(url);
}

/** The value of an attribute that holds URLs. The hash of a picture or of a media file is content, and stays. */
export function hideAssetHashes(value: string, context: AssetContext): string {
  const { name } = context.element;
  if (name === 'a' || name === 'area' || name === 'iframe' || name === 'frame') return value;
  if (loadsCode(value, context)) return hideInUrl(value, 'code', context);
  return MAY_HOLD_BUILD.test(value) ? value.replace(/[^\s,]+/g, (url) => hideInUrl(url, 'other', context)) : value;
}

/** The checksum of an asset changes with its hash. */
export function hideIntegrity(value: string, context: AssetContext): string {
  const url = attributeOf(context.element, 'href') ?? attributeOf(context.element, 'src') ?? '';
  return /^sha\d{3}-/.test(value) && hideAssetHashes(url, context).includes(HASH) ? HASH : value;
}

/** The stylesheets, scripts and fonts that a kept script or style names. */
export function hideAssetsInCode(code: string, context: AssetContext): string {
  return code.replace(QUOTED_CODE_FILE, (url) => hideInUrl(url, 'code', context));
}
