// This runs in the page. It is sent as source text, so it must use nothing outside itself.
import type { Condition } from '../../../style/properties.js';
import type { Style } from '../../../style/reading.js';

/** The list of properties, as JSON. */
export interface PropertyList {
  groups: [Condition, string[]][];
  parts: Record<string, string[]>;
  inherited: string[];
}

export interface ComputedStyles {
  /** The properties that can show on an element. With no `parentDisplay`, all of them. */
  ofElement(element: Element, parentDisplay?: string): Style;
  /** The same for `::before` or `::after`. Where `followsLayout`, the values are still empty. */
  ofGenerated(element: Element, name: string, parentDisplay: string): Style;
  /** For a pseudo-element that is no box of its own. */
  ofPart(element: Element, name: string): Style;
  /** For these, `getComputedStyle` answers what layout made of a value, and that depends on fonts. */
  followsLayout(name: string): boolean;
}

export function createComputedStyles({ groups, parts }: PropertyList): ComputedStyles {
  const LAYOUT =
    /^(?:top|right|bottom|left|(?:min-)?(?:width|height)|(?:margin|padding)-.*|grid-template-(?:columns|rows)|transform(?:-origin)?)$/;
  const LINE_WIDTH = /^(?:border-(?:top|right|bottom|left)|outline|column-rule)-width$/;
  const FLEX = /flex|-webkit-(?:inline-)?box/;
  const SIDE_STYLES = ['top', 'right', 'bottom', 'left'].map((side) => `border-${side}-style`);
  const names = groups.flatMap(([, list]) => list);
  const byLayout = new Set(names.filter((name) => LAYOUT.test(name)));
  const lineWidths = new Set(names.filter((name) => LINE_WIDTH.test(name)));

  interface Subject {
    /** What has been read so far. A condition looks only at properties that come before it in the list. */
    style: Style;
    name: string;
    isSvg: boolean;
    parentDisplay: string;
  }
  const has = ({ style }: Subject, ...some: string[]): boolean =>
    some.some((name) => (style[name] ?? 'none') !== 'none');
  const hasColumns = ({ style }: Subject): boolean =>
    style['column-count'] !== 'auto' || style['column-width'] !== 'auto';
  const isPositioned = ({ style }: Subject): boolean => style.position !== 'static';
  const CONDITIONS: Record<Condition, (subject: Subject) => boolean> = {
    always: () => true,
    positioned: isPositioned,
    stacked: (subject) =>
      isPositioned(subject) || FLEX.test(subject.parentDisplay) || subject.parentDisplay.includes('grid'),
    container: (subject) =>
      FLEX.test(subject.style.display!) || subject.style.display!.includes('grid') || hasColumns(subject),
    flex: ({ style }) => FLEX.test(style.display!),
    grid: ({ style }) => style.display!.includes('grid'),
    flexItem: ({ parentDisplay }) => FLEX.test(parentDisplay),
    gridItem: ({ parentDisplay }) => parentDisplay.includes('grid'),
    bordered: (subject) => has(subject, ...SIDE_STYLES),
    borderImage: (subject) => has(subject, 'border-image-source'),
    outlined: (subject) => has(subject, 'outline-style'),
    decorated: (subject) => has(subject, 'text-decoration-line'),
    backgroundImage: (subject) => has(subject, 'background-image'),
    masked: (subject) => has(subject, 'mask-image'),
    transformed: (subject) => has(subject, 'transform', 'rotate', 'scale'),
    columns: hasColumns,
    table: ({ style }) => style.display!.includes('table'),
    replaced: ({ name }) => /^(?:img|video|canvas|embed|object|iframe)$/.test(name),
    control: ({ name }) => /^(?:input|button|select|textarea|progress|meter)$/.test(name),
    svg: ({ isSvg }) => isSvg,
    svgStop: ({ name }) => name === 'stop',
  };

  /** A browser cuts a line down to whole device pixels. This is the width that it would have at a scale of 1. */
  const unscaledWidth = (value: string): string => {
    const width = parseFloat(value);
    if (!width) return value;
    return `${Number.isInteger(devicePixelRatio) ? Math.max(1, Math.floor(width)) : Math.ceil(width - 0.01)}px`;
  };

  const read = (subject: Subject | undefined, valueOf: (name: string) => string): Style => {
    const style = subject?.style ?? {};
    for (const [condition, list] of groups) {
      if (subject && !CONDITIONS[condition](subject)) continue;
      for (const name of list) {
        const value = valueOf(name);
        // A browser that does not know a property has no value for it.
        if (value !== '') style[name] = lineWidths.has(name) ? unscaledWidth(value) : value;
      }
    }
    return style;
  };

  return {
    ofElement(element, parentDisplay) {
      const [resolved, computed] = [getComputedStyle(element), element.computedStyleMap()];
      const isSvg = element.namespaceURI?.endsWith('svg') ?? false;
      const subject =
        parentDisplay === undefined ? undefined : { style: {}, name: element.localName, isSvg, parentDisplay };
      return read(subject, (name) =>
        byLayout.has(name) || name === 'line-height' ? String(computed.get(name)) : resolved.getPropertyValue(name),
      );
    },
    ofGenerated(element, name, parentDisplay) {
      const resolved = getComputedStyle(element, name);
      return read({ style: {}, name, isSvg: false, parentDisplay }, (property) =>
        byLayout.has(property) && property !== 'transform' ? 'auto' : resolved.getPropertyValue(property),
      );
    },
    ofPart(element, name) {
      const resolved = getComputedStyle(element, name);
      const entries = parts[name]!.map((property): [string, string] => [property, resolved.getPropertyValue(property)]);
      return Object.fromEntries(entries.filter(([, value]) => value !== ''));
    },
    followsLayout: (name) => byLayout.has(name),
  };
}
