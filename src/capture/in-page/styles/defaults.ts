// This runs in the page. It is sent as source text, so it must use nothing outside itself.
import type { Defaults, Style } from '../../../style/reading.js';
import type { ComputedStyles, PropertyList } from './computed.js';

/** What the browser does by itself, learnt from elements that the page's styles cannot reach. */
export interface Probes {
  /** By kind. `namespaces` has that of each kind. */
  defaults(namespaces: Map<string, string | null>): Record<string, Defaults>;
  focusRing(): string;
  /** A value with its colours in sRGB. */
  inSrgb(value: string): string;
  remove(): void;
}

export type CreateProbes = (document: Document) => Probes;

export function createProbeMaker(
  computed: ComputedStyles,
  { inherited }: PropertyList,
  largeFont: number,
): CreateProbes {
  const HTML = 'http://www.w3.org/1999/xhtml';
  /** An unusual value for each inherited property that browsers set on some element. */
  const UNUSUAL = `color: #010203; font: oblique 1deg small-caps 123 condensed ${largeFont}px/7 unusual;
    font-variant-numeric: ordinal; font-variant-ligatures: none; font-feature-settings: "zero"; font-kerning: none;
    font-variation-settings: "wght" 1; letter-spacing: 7px; word-spacing: 7px; text-transform: lowercase;
    text-shadow: 7px 7px red; text-indent: 7px; text-align: end; white-space: break-spaces; overflow-wrap: anywhere;
    cursor: zoom-out; list-style: inside georgian; border-collapse: collapse; border-spacing: 7px`;
  /** Some defaults hold only in the right parent. */
  const PARENTS: Record<string, string[]> = {
    td: ['table', 'tbody', 'tr'],
    th: ['table', 'tbody', 'tr'],
    tr: ['table', 'tbody'],
    thead: ['table'],
    tbody: ['table'],
    tfoot: ['table'],
    option: ['select'],
    optgroup: ['select'],
    summary: ['details'],
    rt: ['ruby'],
  };
  const OWNERS: Record<string, string> = {
    '::marker': 'li',
    '::placeholder': 'input[placeholder]',
    '::file-selector-button': 'input[type=file]',
  };
  const OTHER_COLOUR = /"(?:[^"\\]|\\.)*"|\b((?:(?:ok)?l(?:ab|ch)\(|color\((?!srgb ))[^()]*\))/g;

  return (document) => {
    const create = (name: string): HTMLElement => document.createElementNS(HTML, name);
    const host = create('div');
    const { colorScheme } = getComputedStyle(document.documentElement);
    host.style.cssText = `all: initial !important; display: none !important; color-scheme: ${colorScheme} !important;
      color: CanvasText !important; direction: ltr !important`;
    const [plain, unusual] = [create('div'), create('div')];
    unusual.style.cssText = UNUSUAL;
    host.attachShadow({ mode: 'closed' }).append(plain, unusual);
    document.documentElement.appendChild(host);

    const build = (kind: string, namespace: string | null, holder: Element): Element => {
      const name = /^[^[:]*/.exec(kind)![0];
      // A custom element would run the page's code.
      const probe = document.createElementNS(namespace, name.includes('-') ? 'span' : name);
      for (const [, attribute, value] of kind.matchAll(/\[([a-z]+)(?:=(.*?))?\]/g))
        probe.setAttribute(attribute!, value ?? '2');
      if (kind.endsWith(':disabled')) probe.setAttribute('disabled', '');
      const parents = Object.hasOwn(PARENTS, name) ? PARENTS[name]! : [];
      return parents.reduce((parent, tag) => parent.appendChild(create(tag)), holder).appendChild(probe);
    };

    /** The style of a kind of element inside `holder`, and that of its parent. */
    const probe = (kind: string, namespace: string | null, holder: Element): [own: Style, parent: Style] => {
      const isPseudo = kind.startsWith('::');
      const element = isPseudo ? build(OWNERS[kind] ?? 'span', HTML, holder) : build(kind, namespace, holder);
      if (kind in OWNERS) return [computed.ofPart(element, kind), computed.ofElement(element)];
      return [computed.ofElement(element), computed.ofElement(element.parentElement!)];
    };

    const defaultsOf = (kind: string, namespace: string | null): Defaults => {
      const [style, parent] = probe(kind, namespace, plain);
      const [other, otherParent] = probe(kind, namespace, unusual);
      const sets = inherited.filter(
        (name) => name in style && (style[name] !== parent[name] || other[name] !== otherParent[name]),
      );
      const isLength = (value: string | undefined): boolean => /^[\d.]+px$/.test(value ?? '');
      const large = Object.entries(other).filter(
        ([name, value]) => value !== style[name] && isLength(value) && isLength(style[name]),
      );
      return { style, large: Object.fromEntries(large), sets };
    };

    const colourOf = (colour: string): string => {
      plain.style.backgroundColor = colour;
      return getComputedStyle(plain).backgroundColor;
    };

    return {
      defaults: (namespaces) =>
        Object.fromEntries(
          [...new Map([...namespaces, ['span', HTML]])].map(([kind, namespace]) => [kind, defaultsOf(kind, namespace)]),
        ),
      focusRing() {
        plain.style.outlineColor = '-webkit-focus-ring-color';
        return getComputedStyle(plain).outlineColor;
      },
      inSrgb: (value) =>
        value.replace(OTHER_COLOUR, (token, colour?: string) =>
          colour ? colourOf(`color(from ${colour} srgb r g b / alpha)`) : token,
        ),
      remove: () => host.remove(),
    };
  };
}
