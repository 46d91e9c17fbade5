/** Tells tokens, nonces and session ids from values that mean something. */

export const TOKEN = '[token]';

/** Names that frameworks give to a token and to nothing else: any value under one is hidden. */
const SURE_NAME = new RegExp(
  [
    '[cx]srf[-_]?(?:middleware|protection)?[-_]?(?:token|key|value|hash|name|test_name|magic)?$', // Django, Spring, Yii
    '^_csrf-(?:front|back)end$', // Yii
    '(?:^|\\[)_token\\]?$|_token\\]\\[(?:key|fields)\\]$|^_token\\[(?:key|fields|debug)\\]$', // Laravel, Symfony, CakePHP
    '(?:authenticity|form|security|antiforgery|requestverification)[-_]?token$', // Rails, Drupal, ASP.NET
    '^__(?:viewstate\\d*|viewstategenerator|eventvalidation|previouspage|requestdigest)$|faces\\.viewstate$', // Web Forms, JSF
    '(?:^|[^a-z]|wp|ajax|csp)nonce(?:[-_]field)?$', // WordPress; "annonce" is none
    '^form_(?:build_id|key)$', // Drupal, Magento
    '^(?:sectok|sesskey|wp\\w*token|atl_token|_?crumb)$', // DokuWiki, Moodle, MediaWiki, Jira
    '^(?:phpsessid|jsessionid|aspsessionid\\w*|asp\\.net_sessionid|cftoken|oscsid|zenid)$', // sessions
    '^(?:x-(?:amz|goog)-(?:signature|date|credential|security-token)|sentry-trace|traceparent)$', // signed URLs, tracing
  ].join('|'),
  'i',
);

/** Names that people use for other things too: the value must also look random. */
const LIKELY_NAME =
  /token\]?$|[cx]srf(?![-_]?(?:param|header|field|cookie))|(?:^|[^a-z])nonce|^(?:itok|_?signature|sig|_?hmac|formhash|form_?sig\w*)$/i;

/** Names that as often hold a record's id: only a long random value is a session. */
const SESSION_NAME = /^(?:_?sid|sess(?:ion)?[-_]?(?:id|key)?|execution|request[-_]?id|baggage)$/i;

/** What a template prints when the token is missing. That is a fault to report. */
const BROKEN = /^(?:undefined|null|none|nil|false|true|notprovided|array|\[object \w+\]|\s*)$|^(?:\{[{%]|<[?%]|\$\{)/i;

const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

function looksRandom(value: string, minimumLength: number): boolean {
  if (value.length < minimumLength || /\s/.test(value)) return false;
  if (/^[\da-f:]+$/i.test(value) || UUID.test(value)) return true;
  // Words, with a number at most at the end ("blue-500", "primaryButton2"), were written by someone.
  return !/^(?:[a-z]+|[A-Z]+|[A-Z][a-z]{2,})(?:[A-Z][a-z]{2,}|[-_.][A-Za-z][a-z]*|[-_.][A-Z]{2,})*[-_.]?\d{0,4}$/.test(
    value,
  );
}

/** Whether a field, meta tag, attribute or parameter of this name and value carries a token. */
export function isToken(name: string, value: string): boolean {
  if (SURE_NAME.test(name)) return !BROKEN.test(value);
  if (LIKELY_NAME.test(name)) return looksRandom(value, 6) && !BROKEN.test(value);
  return SESSION_NAME.test(name) && looksRandom(value, 20) && !UUID.test(value);
}

const STARTED = '(?:start(?:ed)?|load(?:ed)?|render(?:ed)?|open(?:ed)?|generated|issued|creation)';
const CLOCK = '(?:time|timestamp|ts|at)';
const FORM_START_NAME = new RegExp(
  `(?:^|\\[)_*(?:(?:wp)?starttime|timestamp|ts|(?:form|honeypot|hp|antispam)[-_]?(?:${STARTED}[-_]?${CLOCK}?|${CLOCK})` +
    `|(?:load(?:ed)?|render(?:ed)?|generated|creation)[-_]?${CLOCK})\\]?$`,
  'i',
);
const INSTANT = /^(?:1\d{9}(?:\d{3}|\.\d+)?|20\d{12}|20\d\d-\d\d-\d\d[T ]\d\d:\d\d:\d\d\S*)(?:\|[\w-]+)?$/;

/** Whether a hidden field records when the form was served. A booking's `start_time` does not. */
export function isFormStart(name: string, value: string): boolean {
  return INSTANT.test(value) && FORM_START_NAME.test(name);
}

/** Hides tokens in the parameters of any URL inside a value, and in the pairs of JSON or script inside it. */
export function hideEmbeddedTokens(value: string, found: (token: string) => string): string {
  let hidden = value;
  if (value.includes('=')) {
    const signed = /[?&]signature=/i.test(value);
    hidden = hidden.replace(
      /([?&;])([\w.%[\]-]{1,60})=([^&#;?\s"'<>()]+)/g,
      (whole, lead: string, name: string, token: string) => {
        const expiry = signed && /^expires$/i.test(name) && INSTANT.test(token);
        return expiry || isToken(name.replace(/%5B/gi, '[').replace(/%5D/gi, ']'), token)
          ? `${lead}${name}=${found(token)}`
          : whole;
      },
    );
  }
  if (value.includes('{')) {
    hidden = hidden.replace(
      /([{,]\s*["']?([\w-]{1,60})["']?\s*:\s*["'])([^"'\s]+)/g,
      (whole, lead: string, name: string, token: string) => (isToken(name, token) ? lead + found(token) : whole),
    );
  }
  // ASP.NET without cookies puts the session in the path.
  return value.includes('(S(') ? hidden.replace(/\(S\(\w{20,}\)\)/g, `(S(${TOKEN}))`) : hidden;
}
