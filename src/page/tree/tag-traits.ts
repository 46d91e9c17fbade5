/** What HTML and its default stylesheet say about each tag name. */

/** `xml` is for the elements of plain XML, whose names mean nothing. */
export type Namespace = 'html' | 'svg' | 'math' | 'xml';

/**
 * How an element meets the spaces around it.
 * `block` ends a line. `atom` sits in a line like a word, with lines of its own inside. `hidden` takes no room.
 */
export type Flow = 'block' | 'inline' | 'atom' | 'hidden';

/** Worked out once for each name, since every stage asks of every element. */
export interface TagTraits {
  /** One shared copy, which compares faster than a slice of the page. */
  name: string;
  flow: Flow;
  /** Its start tag, up to the attributes. */
  opening: string;
  /** Its end tag, or nothing for a void element. */
  endTag: string;
  /** A script or a style. */
  code: boolean;
  preservesSpace: boolean;
  /** It holds only other elements: a browser shows no text of its own. */
  structural: boolean;
  /** Its text is written and read with no entities. */
  rawText: boolean;
  /** A parser drops one newline straight after its start tag. */
  eatsNewline: boolean;
  belongsInHead: boolean;
  /** Its content is for browsers that lack a feature, and the others leave it as one text. */
  holdsFallback: boolean;
}

/** A set from a list of words. */
export function words(list: string): Set<string> {
  return new Set(list.trim().split(/\s+/));
}

const BLOCK =
  words(`address article aside blockquote body br caption center col colgroup dd details dialog dir div dl dt
  fieldset figcaption figure footer form frame frameset h1 h2 h3 h4 h5 h6 head header hgroup hr html legend li listing
  main menu nav ol optgroup option p plaintext pre search section summary table tbody td tfoot th thead tr ul xmp`);
const ATOM = words('audio button canvas embed iframe img input marquee meter object progress select textarea video');
const HIDDEN = words(
  'area base basefont datalist link meta noembed noframes noscript param rp script source style template title track',
);
const SVG_INLINE = words('a tspan textPath');
const VOID = words(
  'area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr',
);
const PRESERVING = words('listing plaintext pre textarea xmp');
const STRUCTURAL = words('colgroup frameset head html optgroup select table tbody tfoot thead tr');
const HEAD_CONTENT = words('base basefont bgsound link meta noframes noscript script style template title');

const MAX_CACHED_NAMES = 2000;
const caches: Record<Namespace, Map<string, TagTraits>> = {
  html: new Map(),
  svg: new Map(),
  math: new Map(),
  xml: new Map(),
};

/** The engine's own single copy of a name, which also lets go of the page that it was cut from. */
export function intern(name: string): string {
  return Object.keys({ [name]: 0 })[0]!;
}

function flowByName(name: string, namespace: Namespace): Flow {
  if (namespace === 'xml') return 'block';
  if (namespace !== 'html') {
    if (name === 'svg' || name === 'math') return 'atom';
    return SVG_INLINE.has(name) ? 'inline' : 'block';
  }
  if (BLOCK.has(name)) return 'block';
  if (ATOM.has(name)) return 'atom';
  return HIDDEN.has(name) ? 'hidden' : 'inline';
}

export function traitsOf(name: string, namespace: Namespace): TagTraits {
  const cache = caches[namespace];
  const known = cache.get(name);
  if (known) return known;
  const html = namespace === 'html';
  const code = namespace !== 'xml' && (name === 'script' || name === 'style');
  const traits: TagTraits = {
    name: intern(name),
    flow: flowByName(name, namespace),
    opening: intern(`<${name}`),
    endTag: html && VOID.has(name) ? '' : intern(`</${name}>`),
    code,
    preservesSpace: html && PRESERVING.has(name),
    structural: namespace !== 'xml' && STRUCTURAL.has(name),
    rawText: html && (code || name === 'xmp'),
    eatsNewline: html && (name === 'pre' || name === 'textarea' || name === 'listing'),
    belongsInHead: html && HEAD_CONTENT.has(name),
    holdsFallback: html && /^(?:noscript|noframes|noembed|iframe)$/.test(name),
  };
  if (cache.size < MAX_CACHED_NAMES) cache.set(traits.name, traits);
  return traits;
}
