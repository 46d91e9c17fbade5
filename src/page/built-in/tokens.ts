/** Finds the named values of the token rules: in fields, in URLs, in JSON and in code. */
import { TIME } from '../masks/times.js';
import { isHiddenInput } from '../tree/elements.js';
import { type Element, attributeOf, childElements } from '../tree/tree.js';
import { byName } from './by-name.js';
import { TOKEN, UNIX_TIME } from './rules/forms.js';
import { RULES } from './rules/table.js';

const MAX_NAME = 100;
const rulesNamed = byName((name) =>
  name.length > MAX_NAME ? [] : RULES.tokens.filter((rule) => rule.name.test(name)),
);

/** Stripe and Mapbox say in a prefix whether a key is public or secret, and live or for tests. That is content. */
const KIND_OF_KEY = /^[prs]k(?:_(?:live|test)_|\.(?=eyJ))/;

const PARAMETER = /(^|[?&;#:]|\\u0026)([\w.%[\]-]{1,80})=((?:[^&#;?\s"'<>()\\]|\\\/){1,8000})/g;
const ENCODED_PARAMETER = /(%3F|%26)([\w.-]{1,80})%3D((?:[\w.~-]|%25[\dA-F]{2}){1,8000})/gi;
/** `"nonce":"…"`, `nonce: '…'` and `var nonce = "…"`, also with the backslashes of JSON inside a string. */
const QUOTED_PAIR = /(?<![\w.-])([\w.-]{1,80})(\\?["']?\s*[:=]\s*)(\\?["'])((?:[^"'\s\\]|\\[\\/]){1,8000})(?=\3)/g;
const JOOMLA_SHAPE = /[?&;][\da-f]{32}=1/;
const JOOMLA_PARAMETER = /(?<=[?&;])[\da-f]{32}(?==1(?![\w.]))/g;
const EXPIRY = new RegExp(String.raw`(?<=[?&;]expires=)${UNIX_TIME}(?!\w)`, 'gi');
const SIGNED = /[?&;]signature=\[token\]/i;
const COOKIELESS_SESSION = /(?<=\/\(S\()[a-z0-5]{24}(?=\)\))/g;
/** WordPress lists nonces under the names of their actions, and passes some as bare arguments. */
const WORDPRESS_NONCES =
  /"nonces?":\{[^{}]*\}|\b(?:createNonceMiddleware|WPRemoveThumbnail|WPSetAsThumbnail)\([^()]*\)/g;

export function isTokenName(name: string): boolean {
  return rulesNamed(name).length > 0;
}

/** Escapes other than those of a token's own characters stay, and so make it no token. */
function decoded(text: string): string {
  if (!text.includes('%') && !text.includes('\\/')) return text;
  return text
    .replaceAll('\\/', '/')
    .replace(/%(?:25)?(2[BCF]|3[AD]|5[BCD]|7[CE])/gi, (_escape, hex: string) => String.fromCharCode(parseInt(hex, 16)));
}

/** Most URLs have no such parameter, and are spared being put together again. */
function namesToken(text: string): boolean {
  PARAMETER.lastIndex = 0;
  for (let found = PARAMETER.exec(text); found; found = PARAMETER.exec(text)) {
    if (isTokenName(decoded(found[2]!))) return true;
  }
  return false;
}

/** Hides the tokens of one page, and remembers them. */
export class Tokens {
  /** Those whose copies are to be hidden too. */
  readonly found: Set<string> = new Set();
  private readonly fieldNames = new Map<Element, Set<string | undefined>>();

  /** Notes a token, and gives its placeholder. */
  take(token: string): string {
    this.found.add(token);
    return TOKEN;
  }

  /** The value, or its placeholder if it is a token under this name. */
  hideNamed(name: string, value: string): string {
    const rules = rulesNamed(name);
    if (rules.length === 0) return value;
    const token = decoded(value);
    const rule = rules.find(({ form }) => form.test(token));
    if (!rule) return value;
    return (KIND_OF_KEY.exec(token)?.[0] ?? '') + (rule.generic ? TOKEN : this.take(token));
  }

  /** The value of a hidden field, or the content of a meta tag. */
  hideInField(value: string, element: Element): string {
    const isField =
      isHiddenInput(element) || (element.name === 'input' && attributeOf(element, 'hidden') !== undefined);
    if (!isField && element.name !== 'meta') return value;
    const name = attributeOf(element, 'name') ?? attributeOf(element, 'property') ?? attributeOf(element, 'id') ?? '';
    const time = RULES.formTimes.find((rule) => rule.name.test(name) && rule.form.test(value));
    if (time && isField && (!time.beside || this.namesBeside(element).has(time.beside))) return TIME;
    return this.hideNamed(name, value);
  }

  /** The tokens in any URL, JSON or code inside a text. */
  hideEmbedded(text: string): string {
    let hidden = text;
    if (text.includes('=')) hidden = this.hideInParameters(hidden);
    if (text.includes('%3')) {
      hidden = hidden.replace(
        ENCODED_PARAMETER,
        (whole, lead: string, name: string, value: string) =>
          whole.slice(0, lead.length + name.length + '%3D'.length) + this.hideNamed(name, value),
      );
    }
    if (text.includes('"') || text.includes("'")) hidden = this.hideInCode(hidden);
    return text.includes('(S(') ? hidden.replace(COOKIELESS_SESSION, (token) => this.take(token)) : hidden;
  }

  private hideInParameters(text: string): string {
    let hidden = text;
    if (namesToken(text)) {
      hidden = text.replace(
        PARAMETER,
        (_whole, lead: string, name: string, value: string) => `${lead}${name}=${this.hideNamed(decoded(name), value)}`,
      );
    }
    if (JOOMLA_SHAPE.test(hidden)) hidden = hidden.replace(JOOMLA_PARAMETER, (token) => this.take(token));
    return hidden.includes(TOKEN) && SIGNED.test(hidden) ? hidden.replace(EXPIRY, TOKEN) : hidden;
  }

  private hideInCode(code: string): string {
    return code
      .replace(QUOTED_PAIR, (_whole, path: string, operator: string, quote: string, value: string) => {
        const name = isTokenName(path) ? path : path.slice(path.lastIndexOf('.') + 1);
        return path + operator + quote + this.hideNamed(name, value);
      })
      .replace(WORDPRESS_NONCES, (list) =>
        list.replace(/(?<=["'])[\da-f]{10}(?=["'](?!:))/g, (nonce) => this.take(nonce)),
      );
  }

  private namesBeside({ parent }: Element): Set<string | undefined> {
    const names =
      this.fieldNames.get(parent!) ?? new Set(childElements(parent!).map((field) => attributeOf(field, 'name')));
    this.fieldNames.set(parent!, names);
    return names;
  }
}
