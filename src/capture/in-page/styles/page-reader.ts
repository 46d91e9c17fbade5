// This runs in the page. It is sent as source text, so it must use nothing outside itself.
import type { Conditions, State, Style, StyleReading } from '../../../style/reading.js';
import type { PageView } from '../page-view.js';
import type { Overrides } from '../screenshot/overrides.js';
import type { CreateProbes } from './defaults.js';
import type { ListElements } from './element-list.js';
import type { ElementStyles, ReadState, StateInput } from './state-reader.js';
import type { Stylesheets } from './stylesheets.js';

export interface PageReader {
  /** Lists the elements, and lets no transition start until `restore`. */
  begin(target: Element | null): void;
  /** Reads the page at rest the first time, and then in one state each time. */
  read(): void;
  finish(states: State[]): StyleReading;
  restore(): void;
}

export interface ReaderParts {
  view: PageView;
  overrides: Overrides;
  stylesheets: Stylesheets;
  listElements: ListElements;
  readState: ReadState;
  createProbes: CreateProbes;
}

export function createPageReader({
  view,
  overrides,
  stylesheets,
  listElements,
  readState,
  createProbes,
}: ReaderParts): PageReader {
  const readings: (ElementStyles | undefined)[][] = [];
  let input: StateInput;
  let targetIndex: number | undefined;
  let allowTransitions: (() => void) | undefined;

  /** Reading lays the page out in other ways for a moment, which can move what is scrolled. */
  const keepingScroll = (work: () => void): void => {
    const scrolled = input.list.elements
      .filter(({ scrollTop, scrollLeft }) => scrollTop !== 0 || scrollLeft !== 0)
      .map((element) => ({ element, top: element.scrollTop, left: element.scrollLeft }));
    work();
    for (const { element, top, left } of scrolled) {
      if (element.scrollTop !== top || element.scrollLeft !== left)
        element.scrollTo({ top, left, behavior: 'instant' });
    }
  };

  const conditions = (): Conditions => ({
    viewport: [innerWidth, innerHeight],
    colorScheme: matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light',
    media: matchMedia('print').matches ? 'print' : 'screen',
  });

  /** Gives each element the indexes of its styles. Answers the distinct styles, and the namespace of each kind. */
  const numberStyles = (): { styles: Style[]; namespaces: Map<string, string | null> } => {
    const styles: Style[] = [];
    const known = new Map<string, number>();
    const namespaces = new Map<string, string | null>();
    const indexOf = (style: Style | undefined): number | null => {
      if (!style) return null;
      const key = JSON.stringify(style);
      if (!known.has(key)) known.set(key, styles.push(style) - 1);
      return known.get(key)!;
    };
    for (const [index, described] of input.list.described.entries()) {
      const inStates = readings.map((reading) => reading[index]);
      const indexesOf = (name: string): (number | null)[] => inStates.map((own) => indexOf(own?.get(name)));
      described.styles = indexesOf('');
      const names = [...new Set(inStates.flatMap((own) => Array.from(own?.keys() ?? [])))].sort();
      const { namespaceURI } = input.list.elements[index]!;
      // For one that is hidden now, its default is what a failure says that its display was.
      const liesInShown = readings.some((reading) => reading[described.parent]);
      if (names.length > 0 || liesInShown) namespaces.set(described.kind, namespaceURI);
      for (const name of names.filter(Boolean)) {
        namespaces.set(name, namespaceURI);
        described.pseudoElements = { ...described.pseudoElements, [name]: indexesOf(name) };
      }
    }
    return { styles, namespaces };
  };

  return {
    begin(target) {
      const list = listElements(document);
      targetIndex = target ? list.elements.indexOf(target) : undefined;
      if (targetIndex === -1) throw new Error('the element is not drawn, or lies in a closed shadow root');
      const wanted: boolean[] = [];
      for (const [index, { parent }] of list.described.entries()) {
        wanted.push(index === (targetIndex ?? 0) || wanted[parent] === true);
      }
      input = { list, wanted, css: stylesheets.text() };
      allowTransitions = stylesheets.force([[['', '::before', '::after'], 'transition: none;']]);
    },
    read: () => keepingScroll(() => readings.push(readState(input))),
    finish(states) {
      const { styles, namespaces } = numberStyles();
      const probes = createProbes(document);
      try {
        for (const style of styles) {
          for (const [name, value] of Object.entries(style)) style[name] = probes.inSrgb(value);
        }
        return {
          version: 1,
          origin: location.origin,
          conditions: conditions(),
          states,
          elements: input.list.described,
          target: targetIndex,
          styles,
          defaults: probes.defaults(namespaces),
          focusRing: probes.focusRing(),
          failedToLoad: stylesheets.failed(),
        };
      } finally {
        probes.remove();
      }
    },
    restore() {
      overrides.restore();
      // The page's own styles must be in force before its transitions are.
      for (const root of view.roots()) root.getAnimations();
      allowTransitions?.();
    },
  };
}
