/** Attributes that one producer owns, and places of its own in common ones. */
import { isHiddenInput } from '../../tree/elements.js';
import { type Element, attributeOf, classesOf } from '../../tree/tree.js';
import type { Evidence } from './evidence.js';
import { ANY_TOKEN, type Form, HASH, TOKEN, UUID, isPlainWord } from './forms.js';

export interface AttributeRule {
  producer: string;
  attribute: RegExp;
  on?: (element: Element, shows: Evidence) => boolean;
  /** Text that the value must hold: a cheap test, for an attribute that is everywhere. */
  needs?: string;
  /** Matches only the part of the value that varies. */
  varies: RegExp;
  /** A further test of that part. */
  form?: Form;
  /** A token's copies elsewhere on the page are hidden too. */
  placeholder: typeof TOKEN | typeof HASH | '[password]';
}

const WHOLE = /^.+$/s;

function hiddenField(name: RegExp): (element: Element) => boolean {
  return (element) => isHiddenInput(element) && name.test(attributeOf(element, 'name') ?? '');
}

export const ATTRIBUTE_RULES: AttributeRule[] = [
  {
    producer: 'Password fields',
    attribute: /^value$/,
    on: (element) => element.name === 'input' && attributeOf(element, 'type')?.toLowerCase() === 'password',
    varies: WHOLE,
    placeholder: '[password]',
  },
  { producer: 'CSP nonces', attribute: /^(?:nonce|ngcspnonce)$/i, varies: WHOLE, form: ANY_TOKEN, placeholder: TOKEN },
  {
    producer: 'CSP in a meta tag',
    attribute: /^content$/,
    needs: "'nonce-",
    varies: /(?<='nonce-)[^'\s]+(?=')/g,
    form: ANY_TOKEN,
    placeholder: TOKEN,
  },
  {
    producer: 'Joomla forms',
    attribute: /^name$/,
    on: (element) => isHiddenInput(element) && attributeOf(element, 'value') === '1',
    varies: /^[\da-f]{32}$/,
    placeholder: TOKEN,
  },
  {
    producer: 'Drupal form selectors',
    attribute: /^(?:data-drupal-selector|id)$/,
    on: hiddenField(/^form_build_id$/),
    varies: /^form-[a-z\d-]{16,43}$/,
    placeholder: TOKEN,
  },
  {
    producer: 'Redmine form names',
    attribute: /^name$/,
    on: (element, shows) => element.name === 'form' && shows('redmine'),
    varies: /(?<=-)[\da-f]{8}$/,
    placeholder: HASH,
  },
  {
    producer: 'Redmine collapse macro',
    attribute: /^(?:id|onclick)$/,
    on: (_element, shows) => shows('redmine'),
    needs: 'collapse-',
    varies: /(?<=(?:^|#)collapse-)[\da-f]{8}\b/g,
    placeholder: HASH,
  },
  {
    producer: 'phpMyAdmin result tables',
    attribute: /^data-(?:uniqueid|for)$/,
    on: (element) => classesOf(element).some((name) => name === 'table_results' || name === 'filter_rows'),
    varies: /^\d{4,10}$/,
    placeholder: HASH,
  },
  {
    producer: 'Next.js bound actions',
    attribute: /^value$/,
    on: hiddenField(/^\$ACTION_\w+:\d+$/),
    needs: '{"id":',
    varies: /(?<=^\{"id":")[\da-f]{40,42}(?=")/,
    placeholder: HASH,
  },
  {
    // A 16-byte vector, the text and a 16-byte tag.
    producer: 'Next.js encrypted arguments',
    attribute: /^value$/,
    on: hiddenField(/^\$ACTION_\w+:\d+$/),
    varies: /(?<=^")[A-Za-z\d+/]{43,}={0,2}(?="$)/,
    placeholder: TOKEN,
  },
  {
    producer: 'React action state',
    attribute: /^value$/,
    on: hiddenField(/^\$ACTION_KEY$/),
    varies: /(?<=^k)(?:[\da-f]{32}|\d{1,10})$/,
    placeholder: HASH,
  },
  { producer: 'Livewire components', attribute: /^wire:id$/, varies: /^[A-Za-z\d]{20}$/, placeholder: TOKEN },
  {
    producer: 'Livewire state',
    attribute: /^wire:(?:snapshot|initial-data)$/,
    varies: /(?<="checksum":")[\da-f]{64}(?="\}+$)|(?<="htmlHash":")[\da-f]{8}(?=")/g,
    placeholder: HASH,
  },
  {
    // The checksum of the template's absolute path.
    producer: 'Livewire keys',
    attribute: /^wire:(?:key|snapshot)$/,
    varies: /(?<=(?:^|")lw-)\d{5,10}(?=-\d)/g,
    placeholder: HASH,
  },
  {
    producer: 'Phoenix LiveView sessions',
    attribute: /^data-phx-(?:session|static)$/,
    varies: /^SFMyNTY\.[\w.-]+$/,
    placeholder: TOKEN,
  },
  { producer: 'Turbo Streams', attribute: /^signed-stream-name$/, varies: /(?<=--)[\da-f]{40,64}$/, placeholder: HASH },
  { producer: 'Highcharts containers', attribute: /^data-highcharts-chart$/, varies: /^\d+$/, placeholder: HASH },
  { producer: 'Inertia', attribute: /^data-page$/, varies: /(?<=,"version":")[\da-f]{32}(?=")/, placeholder: HASH },
  {
    producer: 'Astro islands',
    attribute: /^uid$/,
    on: ({ name }) => name === 'astro-island',
    varies: /^[A-Za-z\d]{1,8}$/,
    placeholder: HASH,
  },
  {
    producer: 'Object URLs',
    attribute: /^(?:src|href|data|poster|srcset|style|data-src)$/,
    needs: 'blob:',
    varies: new RegExp(String.raw`(?<=\bblob:(?:null/|nodedata:|https?://[^/\s]{1,100}/))${UUID}`, 'g'),
    placeholder: HASH,
  },
];

/** An attribute whose name varies, or which only a development server writes. */
export interface MarkerRule {
  producer: string;
  /** Its group is what stays of the name. With no group, the attribute goes. */
  name: RegExp;
  confirm?: (name: string) => boolean;
}

export const MARKER_RULES: MarkerRule[] = [
  { producer: 'Vue scoped styles', name: /^(data-v)-[\da-f]{6,8}(?:-s)?$/ },
  { producer: 'Angular scoped styles', name: /^(_ng(?:content|host))-(?:[\w-]+-)?c\d+$/ },
  { producer: 'Astro scoped styles', name: /^(data-astro-cid)-[a-z\d]{8}$/ },
  { producer: 'Blazor scoped styles', name: /^(b)-[a-z\d]{10}$/, confirm: (name) => !isPlainWord(name.slice(2)) },
  { producer: 'Astro source markers', name: /^data-astro-source-(?:file|loc)$/ },
  { producer: 'Vue Inspector, Code Inspector', name: /^data-(?:v-inspector|insp-path)$/ },
  {
    producer: 'React Dev Inspector, LocatorJS, TanStack Devtools',
    name: /^data-(?:inspector-(?:line|column|relative-path)|locatorjs(?:-id)?|tsd-source)$/,
  },
  { producer: 'Svelte 4 hydration', name: /^data-svelte-h$/ },
];
