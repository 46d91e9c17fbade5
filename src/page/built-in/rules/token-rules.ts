/** Values that are known by their name: in a hidden field, a meta tag, a `data-` attribute, a URL, JSON or code. */
import { ANY_TOKEN, type Form, LONG_RANDOM, LONG_RANDOM_NO_RECORD, UNIX_TIME, UUID, isPlainWord } from './forms.js';

export interface TokenRule {
  producer: string;
  name: RegExp;
  form: Form;
  /** The name has other uses, so a copy of the value elsewhere may mean something, and stays. */
  generic?: true;
}

/** Exactly this many letters and digits, or characters of base 64 for URLs. */
function drawn(length: number, alphabet = 'A-Za-z\\d'): Form {
  const form = new RegExp(`^[${alphabet}]{${length}}$`);
  return { test: (value) => form.test(value) && !isPlainWord(value) };
}

const WORDPRESS_NONCE = /^[\da-f]{10}$/;

export const TOKEN_RULES: TokenRule[] = [
  { producer: 'Django', name: /^(?:csrfmiddlewaretoken|x-csrftoken)$/i, form: ANY_TOKEN },
  { producer: 'Django comments', name: /^security_hash$/, form: /^[\da-f]{40}$/ },
  { producer: 'Rails', name: /^authenticity[-_]?token$/i, form: ANY_TOKEN },
  { producer: 'Laravel, Symfony', name: /(?:^_token|\[_token\])$/, form: ANY_TOKEN },
  {
    producer: 'Spring, Phoenix, Flask-WTF, Express, Tornado, Play',
    name: /(?:^(?:x-)?|\[)_{0,2}[cx]srf(?:[-_]?token)?\]?$/i,
    form: ANY_TOKEN,
  },
  { producer: 'Yii', name: /^(?:_csrf-(?:front|back)end|YII_CSRF_TOKEN)$/, form: ANY_TOKEN },
  { producer: 'CodeIgniter, Slim, csrf-magic', name: /^(?:csrf_(?:test_name|value)|__csrf_magic)$/, form: ANY_TOKEN },
  { producer: 'CakePHP', name: /(?:^_Token|\[_Token\])\[(?:key|fields)\]$/, form: /^[\da-f]{40,128}(?:$|:|%3A)/ },
  { producer: 'ASP.NET', name: /^(?:__)?RequestVerificationToken$/i, form: ANY_TOKEN },
  {
    producer: 'ASP.NET Web Forms',
    name: /^__(?:VIEWSTATE\d*|VIEWSTATEGENERATOR|EVENTVALIDATION|PREVIOUSPAGE)$/,
    form: ANY_TOKEN,
  },
  { producer: 'SharePoint', name: /^__REQUESTDIGEST$/, form: /^0x[\dA-F]{64,},\d\d \w{3} \d{4} [\d:]{8} -0000$/ },
  { producer: 'gorilla/csrf, Ring', name: /^(?:gorilla\.csrf\.Token|__anti-forgery-token)$/, form: ANY_TOKEN },
  { producer: 'Umbraco', name: /^ufprt$/, form: LONG_RANDOM },
  { producer: 'Jakarta Faces', name: /^(?:javax|jakarta)\.faces\.ViewState$/, form: ANY_TOKEN },
  { producer: 'Apereo CAS', name: /^execution$/, form: new RegExp(`^${UUID}_[\\w+/=-]{16,}$`) },
  { producer: 'Liferay', name: /^p_auth$/, form: drawn(8) },
  { producer: 'Jira, Confluence', name: /^(?:atl_token|atlassian-token|ajs-atl-token)$/, form: LONG_RANDOM },
  { producer: 'Jenkins', name: /^(?:Jenkins-Crumb|\.?crumb(?:-value)?)$/, form: /^[\da-f]{32,64}$/ },
  {
    producer: 'WordPress',
    name: /^_(?:wp|ajax_)nonce[\w-]*$/,
    form: ANY_TOKEN,
  },
  {
    producer: 'WordPress editors',
    name: /^(?:_inline_edit|_signup_form|_wp_unfiltered_html_comment(?:_disabled)?)$/,
    form: WORDPRESS_NONCE,
  },
  {
    // Each caller of wp_create_nonce picks the name. The French "annonce" and "énoncé" are none.
    producer: 'WordPress screens and plugins',
    name: /(?<!an|(?:^|[^a-z]|^id)e)nonce(?![a-z])|^(?:security|akismet_recheck)$/i,
    form: WORDPRESS_NONCE,
  },
  { producer: 'Drupal forms', name: /^form_build_id$/, form: /^form-[\w-]{16,43}$/ },
  { producer: 'Drupal, phpBB, Trac', name: /^(?:__)?form_token$/i, form: LONG_RANDOM },
  { producer: 'Drupal image styles', name: /^itok$/, form: drawn(8, '\\w-') },
  { producer: 'Drupal Honeypot', name: /^honeypot_time$/, form: LONG_RANDOM },
  { producer: 'Joomla options', name: /^csrf\.token$/, form: /^[\da-f]{32}$/ },
  { producer: 'Magento', name: /^form_?key$/i, form: drawn(16) },
  { producer: 'Moodle', name: /^sesskey$/, form: drawn(10) },
  {
    producer: 'MediaWiki',
    name: /^(?:wp(?:Edit|Login|Createaccount|Auth)Token|(?:csrf|watch|patrol)Token|token)$/,
    form: /^[\da-f]{32,40}\+\\{1,2}$/,
  },
  { producer: 'DokuWiki', name: /^sectok$/, form: /^[\da-f]{32}$/ },
  { producer: 'Adminer', name: /^token$/, form: /^\d{1,7}:\d{1,7}$/, generic: true },
  { producer: 'phpMyAdmin', name: /^(?:set_session|sql_signature|where_clause_sign)$/, form: LONG_RANDOM },
  {
    producer: 'PHP upload progress',
    name: /^(?:(?:PHP_SESSION|APC)_UPLOAD_PROGRESS|UPLOAD_IDENTIFIER|noplugin)$/,
    form: /^[\da-f]{13}$/,
  },
  { producer: 'Silverstripe, Plone', name: /^(?:SecurityID|_authenticator)$/, form: /^[\da-f]{32,64}$/ },
  { producer: 'Nextcloud', name: /^requesttoken$/, form: LONG_RANDOM },
  { producer: 'vBulletin, XenForo', name: /^(?:securitytoken|_xfToken|csrf)$/i, form: /^1\d{9}[-,][\da-f]{32,40}$/ },
  { producer: 'Discuz', name: /^formhash$/, form: /^[\da-f]{8}$/ },
  { producer: 'CSP nonces of Rails and Vite', name: /^csp[-_]?nonce$/i, form: ANY_TOKEN },
  {
    producer: 'Sessions of PHP, Java, ASP and ColdFusion',
    name: /^(?:phpsessid|jsessionid|aspsessionid[a-z]{8}|asp\.net_sessionid|cfid|cftoken|moodlesession|oscsid|zenid)$/i,
    form: ANY_TOKEN,
  },
  {
    producer: 'Signed URLs of S3 and Google Cloud',
    name: /^x-(?:amz|goog)-(?:signature|date|security-token)$/i,
    form: ANY_TOKEN,
  },
  {
    producer: 'The scope of a signed URL',
    name: /^x-(?:amz|goog)-credential$/i,
    form: /^[^/]+\/\d{8}\/[\w-]+\/[\w-]+\/(?:aws|goog)4_request$/,
  },
  {
    producer: 'Sentry, W3C Trace Context',
    name: /^(?:sentry-trace|traceparent)$/,
    form: /^(?:00-)?[\da-f]{32}-[\da-f]{16}(?:-\d\d?)?$/,
  },
  { producer: 'Sentry baggage', name: /^baggage$/, form: /(?:^|,)sentry-trace_id=[\da-f]{32}(?:,|$)/ },
  {
    producer: 'Any CSRF field with a prefix',
    name: /(?:[cx]srf(?:[-_]?protection)?|antiforgery)[-_]?(?:token|key|hash)?\]?$/i,
    form: LONG_RANDOM,
  },
  {
    producer: 'Any token',
    name: /^_?(?:(?:access|api|auth|form|login|security)[-_]?)?token$|^_?(?:nonce|signature|sig|hmac|api[-_]?key)$/i,
    form: LONG_RANDOM,
    generic: true,
  },
  {
    producer: 'Any key or session',
    name: /^(?:key|_?sid|sess(?:ion)?[-_]?(?:id|key))$/i,
    form: LONG_RANDOM_NO_RECORD,
    generic: true,
  },
];

/** A hidden field that records when the form was served. */
export interface FormTimeRule {
  producer: string;
  name: RegExp;
  form: Form;
  /** Another hidden field of the same producer, which must stand beside a name with other uses. */
  beside?: string;
}

const SECONDS = new RegExp(`^${UNIX_TIME}$`);

export const FORM_TIME_RULES: FormTimeRule[] = [
  { producer: 'MediaWiki editor', name: /^wpStarttime$/, form: /^20\d{12}$/ },
  { producer: 'phpBB forms', name: /^creation_time$/, form: SECONDS, beside: 'form_token' },
  { producer: 'Django comment forms', name: /^timestamp$/, form: SECONDS, beside: 'security_hash' },
  {
    producer: 'Spam traps',
    name: /^_?(?:honeypot_time|form_(?:start(?:ed)?|load(?:ed)?|render(?:ed)?)_(?:at|time))$/,
    form: new RegExp(`^(?:${UNIX_TIME}(?:\\|[\\w-]+)?|20\\d\\d-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d:\\d\\d[\\d.:+Z-]*)$`),
  },
];
