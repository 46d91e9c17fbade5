/** Knows the links that do something when they are followed. A page that is wrongly spared is listed, so it errs that way. */
import { decodePath, isPageFile, splitPath, withoutPageEnding } from '../../capture/site/paths.js';
import type { Tag } from '../../page/parse/tag-scanner.js';
import { words } from '../../page/tree/tag-traits.js';

export type Hazard = 'logout' | 'action' | 'token' | 'method';

const LOGOUT_WORD =
  /^(?:(?:log|sign)(?:out|off)|reauth|endsession|abmelden|ausloggen|d[eé]connexion|d[eé]connecter|cerrarsesi[oó]n|uitloggen|disconnect)$/;
const DESTROYS = words(`delete del destroy remove erase purge trash untrash unsubscribe uninstall deactivate dismiss
  loeschen löschen entfernen supprimer eliminar borrar elimina excluir verwijderen`);
/** These are ordinary words too, so they count only where they are the whole of a name. */
const CHANGES = words(`activate enable disable approve unapprove reject spam cancel revoke toggle restore revert clear
  empty flush drop truncate kill ban unlink unpublish subscribe vote upvote downvote unfollow impersonate switchuser
  addtocart addtobasket addtowishlist clearcache flushcache clearcart emptycart markread markasread markallread`);
/** The values of these parameters say what to do. Those of others are data, such as a word to search for. */
const COMMAND_KEY =
  /^(?:a|act|action2?|do|op|cmd|command|task|route|r|mode|method|func|function|event|controller|page|view)$/i;
const TOKEN_KEY =
  /nonce|token|csrf|xsrf|sess(?:key|id|ion_?id)|^sectok$|^(?:sid|sig|sesc|signature|hmac|secret|password|form_?key|api_?key)$|-signature$/i;
const MAY_BE_TOKEN_KEY = /^(?:key|hash|code|auth|k|t)$/i;
const METHOD_ATTRIBUTE = /^(?:data-(?:turbo-|ajax-|request-)?method|method|formmethod)$/;
const REQUEST_ATTRIBUTE = /^(?:data-)?(?:hx-(?:post|put|patch|delete)|post)$/;
const CONFIRM_ATTRIBUTE = /^(?:data-(?:turbo-)?|(?:data-)?hx-|wire:)confirm$/;
const PLACE_IN_PAGE = /#[^!/]/;
/** A longer name is a title, such as "how-to-delete-your-account". */
const MAX_WORDS = 3;
const MIN_TOKEN_LENGTH = 16;

function wordsOf(name: string): string[] {
  const spaced = name.replace(/(\p{Ll})(?=\p{Lu})/gu, '$1 ');
  return spaced.toLowerCase().match(/\p{L}+/gu) ?? [];
}

function logsOut(parts: string[]): boolean {
  return parts.some((part, index) => LOGOUT_WORD.test(part) || LOGOUT_WORD.test(part + parts[index + 1]));
}

function hazardInName(name: string): Hazard | undefined {
  const parts = wordsOf(name);
  if (parts.length > MAX_WORDS) return undefined;
  if (logsOut(parts)) return 'logout';
  const destroys = parts.some((part) => DESTROYS.has(part) || /^(?:delete|remove)(?![dr]s?$|s$)/.test(part));
  return destroys || CHANGES.has(parts.join('')) ? 'action' : undefined;
}

function isToken(key: string, value: string): boolean {
  if (value === '' || TOKEN_KEY.test(key)) return value !== '';
  return (
    MAY_BE_TOKEN_KEY.test(key) && value.length >= MIN_TOKEN_LENGTH && /\d/.test(value) && /^[\w+/=.-]+$/.test(value)
  );
}

function hazardInParameter(key: string, value: string): Hazard | undefined {
  if (key === '_method' && value.toUpperCase() !== 'GET') return 'method';
  const command = COMMAND_KEY.test(key) ? value.split(/[/.]/) : [];
  const named = [key, ...command].map(hazardInName).find(Boolean);
  return named ?? (isToken(key, value) ? 'token' : undefined);
}

export function hazardInPath(path: string): Hazard | undefined {
  const [pathname, query] = splitPath(path);
  const segments = pathname.split('/').map((segment) => withoutPageEnding(decodePath(segment)));
  const found = [
    ...segments.map(hazardInName),
    ...[...new URLSearchParams(query)].map(([key, value]) => hazardInParameter(key, value)),
  ];
  if (found.includes('logout')) return 'logout';
  return found.find(Boolean) ?? (/;jsessionid=/i.test(pathname) ? 'token' : undefined);
}

/** What a link to `url` says, such as "Log out" or "Delete item". */
export function hazardInLabel(label: string, url: string): Hazard | undefined {
  const parts = label.toLowerCase().match(/\p{L}+/gu) ?? [];
  // `remove()` is a heading of a manual.
  if (parts.length > MAX_WORDS || label.endsWith('()')) return undefined;
  if (logsOut(parts)) return 'logout';
  // A manual links to places and static files with the names of functions, such as `os.remove`.
  if (PLACE_IN_PAGE.test(url) || (!/[?#]/.test(url) && isPageFile(url))) return undefined;
  return DESTROYS.has(parts[0]!) || DESTROYS.has(parts.at(-1)!) ? 'action' : undefined;
}

export function hazardInTag({ attributes }: Tag, url: string): Hazard | undefined {
  let found: Hazard | undefined;
  for (const { name, value } of attributes) {
    if (name === 'href' || name === 'class') continue;
    if (REQUEST_ATTRIBUTE.test(name) || (METHOD_ATTRIBUTE.test(name) && !/^(?:get)?$/i.test(value))) return 'method';
    if (CONFIRM_ATTRIBUTE.test(name) || (name === 'onclick' && /confirm\(|\.submit\(/.test(value))) found = 'action';
    if (name === 'title' || name === 'aria-label') found ??= hazardInLabel(value, url);
  }
  return found;
}

/** A URL with `…` for the value of each token, which is secret and differs from visit to visit. */
export function withoutTokens(url: string): string {
  return url.replace(/(?<=[?&;])([^?&;=]+)=([^?&;#]*)/g, (pair, key: string, value: string) =>
    isToken(decodePath(key), decodePath(value)) ? `${key}=…` : pair,
  );
}
