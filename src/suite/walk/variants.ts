/** Parameters that make many URLs of one page. */
import { decodePath, splitPath } from '../../capture/site/paths.js';

const RETURN_KEY = /return|referr?er|redirect|^(?:next|back(?:_?url|_?to)?|destination|continue|goto|came_from)$/i;
const ADDRESS = /^(?:\/|https?:\/\/)/i;
const SORT_KEY = /^(?:sort(?:_?(?:by|order|dir))?|order_?by)$/i;
/** An `order` may also be one of a shop. */
const DIRECTION = /^(?:order|dir|direction)=(?:asc|desc)$/i;
const COLUMNS = /^o=-?\d\d?(?:\.-?\d\d?)*$/;

function without(path: string, isSpare: (key: string, value: string) => boolean): string {
  const [pathname, query] = splitPath(path);
  if (query === '') return path;
  const kept = query.split('&').filter((pair) => {
    const [key = '', value = ''] = pair.split('=', 2).map(decodePath);
    return !isSpare(key, value);
  });
  return kept.length > 0 ? `${pathname}?${kept.join('&')}` : pathname;
}

/** `/login?next=/cart` is `/login`. */
export function withoutReturnAddress(path: string): string {
  return without(path, (key, value) => RETURN_KEY.test(key) && ADDRESS.test(value));
}

/** `/users?sort=name&dir=asc` is `/users`. */
export function withoutSorting(path: string): string {
  return without(path, (key, value) => {
    const pair = `${key}=${value}`;
    return SORT_KEY.test(key) || DIRECTION.test(pair) || COLUMNS.test(pair);
  });
}
