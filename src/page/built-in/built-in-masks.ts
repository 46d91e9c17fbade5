/** The masks that need no configuration. Each hides a value and keeps its element, and hiding twice changes nothing. */
import type { BuiltInMasks } from '../masks/canonical-form.js';
import { TIME } from '../masks/times.js';
import { isHiddenInput } from '../tree/elements.js';
import { words } from '../tree/tag-traits.js';
import { type Attribute, type Element, attributeOf, findAll } from '../tree/tree.js';
import { hideAssetHashes } from './assets.js';
import { holdsGeneratedId, renumberIds } from './generated-ids.js';
import { HASH, hideClassHash } from './hashes.js';
import { hideTokenCopies } from './token-copies.js';
import { TOKEN, hideEmbeddedTokens, isFormStart, isToken } from './tokens.js';

interface MaskContext {
  element: Element;
  attribute: string;
  /** Notes a token, so that its copies elsewhere are hidden too, and gives its placeholder. */
  token: (value: string) => string;
}

interface BuiltInMask {
  what: string;
  attributes: RegExp;
  /** Set for a mask that applies to nearly every attribute, but only to values with punctuation. */
  needsPunctuation?: true;
  hide: (value: string, context: MaskContext) => string;
}

const nameOf = (element: Element): string =>
  attributeOf(element, 'name') ?? attributeOf(element, 'property') ?? attributeOf(element, 'id') ?? '';

const isHiddenField = (element: Element): boolean =>
  isHiddenInput(element) || (element.name === 'input' && attributeOf(element, 'hidden') !== undefined);

const BUILT_IN_MASKS: BuiltInMask[] = [
  {
    what: 'a token or the form-start time in a hidden field',
    attributes: /^value$/,
    hide(value, { element, token }) {
      if (!isHiddenField(element)) return value;
      const name = nameOf(element);
      if (isToken(name, value)) return token(value);
      return isFormStart(name, value) ? TIME : value;
    },
  },
  {
    what: "Joomla's token, which is the name of a hidden field",
    attributes: /^name$/,
    hide: (value, { element, token }) =>
      /^[\da-f]{32}$/.test(value) && isHiddenInput(element) && attributeOf(element, 'value') === '1'
        ? token(value)
        : value,
  },
  {
    what: "Drupal's copy of its form's build id, in lower case",
    attributes: /^data-drupal-selector$/,
    hide: (value, { element, token }) => (nameOf(element) === 'form_build_id' ? token(value) : value),
  },
  {
    what: 'a password',
    attributes: /^value$/,
    hide: (value, { element }) =>
      element.name === 'input' && attributeOf(element, 'type')?.toLowerCase() === 'password' ? '[password]' : value,
  },
  {
    what: 'a token or a policy nonce in a meta tag',
    attributes: /^content$/,
    hide: (value, { element, token }) =>
      isToken(nameOf(element), value) ? token(value) : value.replace(/'nonce-[\w+/=-]+'/g, `'nonce-${TOKEN}'`),
  },
  {
    what: 'a nonce, or a token in an attribute named after it',
    attributes: /nonce|token|[cx]srf|sesskey|sectok/,
    hide: (value, { attribute, token }) => (isToken(attribute.replace(/^data-/, ''), value) ? token(value) : value),
  },
  {
    what: 'a token or session id in a URL, in JSON or in a handler',
    attributes: /^(?!(?:class|id|title|alt|placeholder|aria-label|d)$)/,
    needsPunctuation: true,
    hide: (value, { token }) => hideEmbeddedTokens(value, token),
  },
  {
    what: 'a cache buster or content hash in the URL of an asset',
    attributes: /^(?:(?:data-)?src(?:set)?|imagesrcset|(?:xlink:)?href|poster|style|content)$/,
    hide: (value, { attribute, element }) => hideAssetHashes(value, attribute, element),
  },
  {
    what: 'the checksum of an asset whose hash is hidden',
    attributes: /^integrity$/,
    hide(value, { element }) {
      const url = attributeOf(element, 'href') ?? attributeOf(element, 'src') ?? '';
      return hideAssetHashes(url, element.name === 'link' ? 'href' : 'src', element).includes(HASH) ? HASH : value;
    },
  },
  {
    what: 'the id of a Livewire component, and the signed session of a Phoenix LiveView',
    attributes: /^(?:wire:id|data-phx-(?:session|static))$/,
    hide: (value, { token }) => token(value),
  },
  {
    what: "the checksum of a Livewire component's state, which covers its id",
    attributes: /^wire:snapshot$/,
    hide: (value) => value.replace(/("checksum":")[\da-f]{64}(?="\}$)/, `$1${HASH}`),
  },
  {
    what: 'the hash of a CSS module or of a scoping class',
    attributes: /^class$/,
    hide: (value) =>
      /_|--|svelte-|astro-|jsx-|ng-tns|-dom-id/.test(value) ? value.replace(/\S+/g, hideClassHash) : value,
  },
  { what: 'the port of a loopback origin', attributes: /^(?!class$)/, needsPunctuation: true, hide: hideLoopbackPort },
];

/** Vue, Angular, Astro and Blazor put the hash in the attribute's name. */
const SCOPING_ATTRIBUTE =
  /^(?:(data-v)-[\da-f]{6,8}(?:-s)?|(_ng(?:content|host))-.+|(data-astro-cid)-\w+|(b)-(?=[a-z]*\d)[a-z\d]{10})$/;

const DEBUG_BARS = {
  ids: words(`phpdebugbar djDebug djDebugRoot flDebug pDebug debug-bar debug-icon yii-debug-toolbar tracy-debug tracy-debug-bar debugbar_loader
    query-monitor query-monitor-main query-monitor-container mw-debug-toolbar __debug_kit_toolbar __next-build-watcher
    nuxt-devtools-container __vue-devtools-container__`),
  classes:
    /(?:^|\s)(?:phpdebugbar(?:-openhandler(?:-overlay)?)?|sf-toolbar|sf-minitoolbar|mp-results|tsqd-parent-container)(?:\s|$)/,
  tags: words('astro-dev-toolbar'),
  stylesheets: /\/(?:_debugbar|debug_toolbar|_debug_toolbar|_wdt|mini-profiler-resources|query-monitor)\//,
};

const SHORTEST_ORIGIN = '[::1]:80'.length;
const LOOPBACK = /localhost[:%]|127\.0\.0\.1[:%]|::1\]/;
const LOOPBACK_PORT =
  /(\b[a-z]{1,12}:\/\/)?((?:(?<![\w-])|(?<=%(?:25)?2F))(?:localhost|127\.0\.0\.1|\[::1\])(?::|%(?:25)?3A))(\d{2,5})(?!\d)/gi;
/** With no scheme before it, one of these is the address of a database or another service, not of the site. */
const SERVICE_PORTS = words('21 22 25 389 465 587 1433 1521 3306 5432 5672 6379 9092 9200 11211 27017');
const MAX_CACHED_NAMES = 5000;
const masksByAttribute = new Map<string, { name: string; masks: BuiltInMask[] }>();

/** The one built-in mask that also applies to text. */
export function hideLoopbackPort(value: string): string {
  const mayHoldPort = value.length >= SHORTEST_ORIGIN && (value.includes(':') || value.includes('%'));
  if (!mayHoldPort || !LOOPBACK.test(value)) return value;
  return value.replace(LOOPBACK_PORT, (whole, scheme: string | undefined, host: string, port: string) => {
    const origin = scheme === undefined ? !SERVICE_PORTS.has(port) : /^(?:https?|wss?):/i.test(scheme);
    return origin ? `${scheme ?? ''}${host}[port]` : whole;
  });
}

export function isDebugBar(element: Element): boolean {
  for (const { name, value } of element.attributes) {
    if (name === 'id' && DEBUG_BARS.ids.has(value)) return true;
    if (name === 'class' && DEBUG_BARS.classes.test(value)) return true;
    if (name === 'href' && element.name === 'link' && DEBUG_BARS.stylesheets.test(value)) return true;
  }
  return DEBUG_BARS.tags.has(element.name);
}

function masksFor(attribute: string): { name: string; masks: BuiltInMask[] } {
  const known = masksByAttribute.get(attribute);
  if (known) return known;
  const name = SCOPING_ATTRIBUTE.exec(attribute)?.slice(1).find(Boolean) ?? attribute;
  const entry = { name, masks: BUILT_IN_MASKS.filter((mask) => mask.attributes.test(attribute)) };
  if (masksByAttribute.size < MAX_CACHED_NAMES) masksByAttribute.set(attribute, entry);
  return entry;
}

/** One attribute after the table's masks. */
export function hideBuiltIn(source: Attribute, element: Element, token: MaskContext['token']): Attribute {
  const { name, masks } = masksFor(source.name);
  let { value } = source;
  if (value !== '') {
    const context: MaskContext = { element, attribute: name, token };
    const punctuated = name !== 'class' && /[=:%({]/.test(value);
    for (const mask of masks) {
      if (punctuated || !mask.needsPunctuation) value = mask.hide(value, context);
    }
  }
  return name === source.name && value === source.value ? source : { name, value };
}

export function builtInMasksFor(): BuiltInMasks {
  const tokens = new Set<string>();
  const noteToken = (token: string): string => {
    tokens.add(token);
    return TOKEN;
  };
  return {
    omits: isDebugBar,
    attributes: (element) => element.attributes.map((attribute) => hideBuiltIn(attribute, element, noteToken)),
    text: hideLoopbackPort,
    finish(document) {
      hideTokenCopies(document, tokens);
      renumberIds(findAll(document, ({ attributes }) => attributes.some(holdsGeneratedId)));
    },
  };
}
