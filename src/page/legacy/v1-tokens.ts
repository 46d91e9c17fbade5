/** Tells tokens, nonces and session ids from values that mean something. */

export const TOKEN = '[token]';

/** Names that frameworks give to a token and to nothing else: any value under one is hidden. */
const TOKEN_NAME = new RegExp(
  [
    '[cx]srf[-_]?(?:middleware|protection)?[-_]?(?:token|key|value|hash|test_name|magic)?$', // Django, Spring, Yii
    '^_csrf-(?:front|back)end$', // Yii
    '(?:^|\\[)_token\\]?$|_token\\]\\[(?:key|fields)\\]$|^_token\\[(?:key|fields|debug)\\]$', // Laravel, Symfony, CakePHP
    '(?:authenticity|form|security|antiforgery|requestverification)[-_]?token$', // Rails, Drupal, ASP.NET
    '^__(?:viewstate\\d*|viewstategenerator|eventvalidation|previouspage|requestdigest)$|faces\\.viewstate$', // Web Forms, JSF
    '(?<!(?:^|[^a-z])an|d[eé]|pro|re)nonce(?:[-_]field)?$|^_wpnonce|^_wp_unfiltered_html', // WordPress; "annonce" is none
    '^(?:form_build_id|honeypot_time|itok)$', // Drupal
    '^(?:sectok|sesskey|wp\\w*token|atl_token|_authenticator|ufprt|p_auth)$', // wikis and other CMSs
    '^(?:phpsessid|jsessionid|aspsessionid\\w*|asp\\.net_sessionid|cfid|cftoken|moodlesession|oscsid|zenid)$', // sessions
    '^(?:x-(?:amz|goog)-(?:signature|date|credential|security-token)|sentry-trace|traceparent)$', // signed URLs, tracing
  ].join('|'),
  'i',
);

/** Names that people use for other things too: the value must also look random. */
const POSSIBLE_TOKEN_NAME =
  /token\]?$|[cx]srf(?![-_]?(?:param|header|field|cookie))|(?:^|[^a-z])nonce|^(?:_?signature|sig|_?hmac|formhash|form_?(?:key|sig\w*)|_?crumb|security_hash)$/i;

/** Names that as often hold a record's id: only a long random value is a session. */
const SESSION_NAME = /^(?:_?sid|sess(?:ion)?[-_]?(?:id|key)?|set_session|securityid|execution)$/i;

/** A switch, or what a template prints when the token is missing (a name, code, a warning), which is a fault to report. */
const NO_TOKEN =
  /^(?:undefined|null|none|nil|nan|false|true|on|off|[01]|notprovided|array|\$\w+|\+\\|%2B%5C|\s*)$|^(?:\{[{%]|\$\{)|[<(]|\S \S/i;

const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** Words, with a number at most at the end ("blue-500", "primaryButton2"), were written by someone. */
const WRITTEN_WORDS =
  /^_?(?:[a-z]+|[A-Z]+|[A-Z][a-z]{2,})(?:[A-Z][a-z]{2,}|[-_.][A-Za-z][a-z]*|[-_.][A-Z]{2,})*[-_.]?\d{0,4}$/;

function looksRandom(value: string): boolean {
  if (value.length < 6 || /\s|^\d{1,7}$/.test(value)) return false;
  if (/^[\da-f:]+$/i.test(value) || UUID.test(value)) return true;
  return !WRITTEN_WORDS.test(value);
}

/** A slug, a database's object id or a UUID under such a name is more often a record. */
function isSession(name: string, value: string): boolean {
  if (UUID.test(value)) return /^sessionid$/i.test(name);
  return value.length >= 20 && !/^[\da-f]{24}$|^[a-z\d]+(?:-[a-z\d]+){2,}$/.test(value) && looksRandom(value);
}

/** Whether a field, meta tag, attribute or parameter of this name and value carries a token. */
export function isToken(name: string, value: string): boolean {
  if (TOKEN_NAME.test(name)) return !NO_TOKEN.test(value);
  if (name === 'baggage') return value.includes('sentry-trace_id=');
  if (POSSIBLE_TOKEN_NAME.test(name)) return looksRandom(value) && !NO_TOKEN.test(value);
  return SESSION_NAME.test(name) && isSession(name, value);
}

const STARTED = '(?:start(?:ed)?|load(?:ed)?|render(?:ed)?|open(?:ed)?|generated|issued|creation)';
const CLOCK = '(?:time|timestamp|ts|at)';
const FORM_START_NAME = new RegExp(
  `(?:^|\\[)_*(?:(?:form|honeypot|hp|antispam)[-_]?(?:${STARTED}[-_]?${CLOCK}?|${CLOCK})` +
    `|(?:load(?:ed)?|render(?:ed)?|generated|creation)[-_]?${CLOCK})\\]?$`,
  'i',
);
/** These may also name a time that someone chose, which is seldom written as a bare number. */
const BARE_START_NAME = /^_*(?:(?:wp)?starttime|started_?at|timestamp|ts|_t)$/i;
const TIMESTAMP = /^(?:1\d{9}(?:\d{3}|\.\d+)?|20\d{12})(?:\|[\w-]+)?$/;
const DATE_AND_TIME = /^20\d\d-\d\d-\d\d[T ]\d\d:\d\d:\d\d\S*$/;

/** Whether a hidden field records when the form was served. A booking's `start_time` does not. */
export function isFormStart(name: string, value: string): boolean {
  if (TIMESTAMP.test(value)) return FORM_START_NAME.test(name) || BARE_START_NAME.test(name);
  return DATE_AND_TIME.test(value) && FORM_START_NAME.test(name);
}

/** Hides tokens in the parameters of any URL inside a value, and in the pairs of JSON or script inside it. */
export function hideEmbeddedTokens(value: string, found: (token: string) => string): string {
  let hidden = value;
  if (value.includes('=')) {
    const signed = /[?&]signature=/i.test(value);
    hidden = hidden.replace(
      /([?&;#:])([\w.%[\]-]{1,60})=([^&#;?\s"'<>()]+)/g,
      (whole, lead: string, name: string, token: string) => {
        if (token === '1' && /^[\da-f]{32}$/.test(name)) return `${lead}${found(name)}=1`; // Joomla
        const expiry = signed && /^expires$/i.test(name) && TIMESTAMP.test(token);
        return expiry || isToken(name.replace(/%5B/gi, '[').replace(/%5D/gi, ']'), token)
          ? `${lead}${name}=${found(token)}`
          : whole;
      },
    );
  }
  if (value.includes('%3D')) {
    hidden = hidden.replace(
      /(%3F|%26)([\w.-]{1,60})%3D([\w.~-]+)/g,
      (whole, lead: string, name: string, token: string) =>
        isToken(name, token) ? `${lead}${name}%3D${found(token)}` : whole,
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
