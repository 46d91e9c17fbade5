import { digest } from '../../base/digest.js';
import { decodePath, pathKey, splitPath, withoutIndexFile, withoutPageEnding } from '../../capture/site/paths.js';
import { portableSegment } from '../../check/names.js';
import { withoutReturnAddress } from '../walk/variants.js';

/** One in a parameter changes with the port of the site. */
const ORIGIN = /https?:\/\/[^/&]*/g;
const MAX_LENGTH = 60;
const HASH_LENGTH = 6;

/** A name that depends on the path alone: `/shop/lamp.php?tab=faq` is `shop-lamp-tab-faq`. */
export function readableId(path: string): string {
  const [pathname, query] = splitPath(withoutReturnAddress(path));
  const spelled = decodePath(`${withoutPageEnding(withoutIndexFile(pathname))} ${query}`);
  const text = spelled.replace(ORIGIN, '').normalize('NFC');
  const id = (text.toLowerCase().match(/[\p{L}\p{M}\p{N}_]+/gu) ?? ['home']).join('-');
  return portableSegment(id) === id && id.length <= MAX_LENGTH ? id : withHash(id, path);
}

function withHash(id: string, path: string): string {
  const letters = Array.from(id).slice(0, MAX_LENGTH - HASH_LENGTH);
  while (Buffer.byteLength(letters.join('')) > MAX_LENGTH) letters.pop();
  return `${letters.join('').replace(/-$/, '')}-${digest(pathKey(path), HASH_LENGTH)}`;
}

/** An id for each path, none of which is among `taken`. */
export function caseIds(paths: string[], taken: string[]): string[] {
  const used = new Set(taken.map((id) => id.toLowerCase()));
  return paths.map((path) => {
    let id = readableId(path);
    for (let tries = 0; used.has(id); tries++) id = withHash(readableId(path), path + '&'.repeat(tries));
    used.add(id);
    return id;
  });
}
