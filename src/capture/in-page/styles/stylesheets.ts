// This runs in the page. It is sent as source text, so it must use nothing outside itself.
import type { PageView } from '../page-view.js';

export interface Stylesheets {
  /** The URLs of those that are on their way. */
  loading(): string[];
  failed(): string[];
  /** The text of all of them. Undefined where one comes from another origin, and so could hold anything. */
  text(): string | undefined;
  /** Adds rules that win over the page's. Answers a function that takes them back. */
  force(rules: [pseudoElements: string[], declarations: string][]): () => void;
}

export function createStylesheets(view: PageView): Stylesheets {
  const rulesOf = (sheet: CSSStyleSheet): CSSRule[] | undefined => {
    try {
      return Array.from(sheet.cssRules);
    } catch {
      // The sheet comes from another origin.
      return undefined;
    }
  };
  const importsOf = (sheet: CSSStyleSheet): CSSImportRule[] =>
    (rulesOf(sheet) ?? []).filter((rule): rule is CSSImportRule => 'styleSheet' in rule);

  const sheets = (): CSSStyleSheet[] => {
    const found = view.roots().flatMap((root) => [...Array.from(root.styleSheets), ...root.adoptedStyleSheets]);
    for (const sheet of found) found.push(...importsOf(sheet).flatMap(({ styleSheet }) => styleSheet ?? []));
    return found;
  };

  const links = (selector: string): HTMLLinkElement[] =>
    view
      .roots()
      .flatMap((root) => Array.from(root.querySelectorAll<HTMLLinkElement>(selector)))
      .filter(({ href, disabled, type }) => /^https?:/.test(href) && !disabled && /^(?:text\/css.*)?$/i.test(type));

  const timingOf = (url: string, node: Node | null = document): PerformanceResourceTiming | undefined => {
    const { performance } = node?.ownerDocument?.defaultView ?? window;
    return performance.getEntriesByName(url, 'resource').at(-1) as PerformanceResourceTiming | undefined;
  };

  return {
    loading() {
      const linked = links('link[rel~="stylesheet" i]').filter((link) => !link.sheet && !timingOf(link.href, link));
      // Such a link becomes a stylesheet once it has loaded.
      const preloaded = links('link[rel~="preload" i][as="style"][onload]').filter(
        (link) => !timingOf(link.href, link),
      );
      const imported = sheets().flatMap((sheet) =>
        importsOf(sheet)
          .filter(({ styleSheet, supportsText }) => !styleSheet && !supportsText)
          .map(({ href }) => URL.parse(href, sheet.href ?? document.baseURI)?.href ?? '')
          // A sheet that imports itself is never loaded.
          .filter((url) => url.startsWith('http') && !timingOf(url, sheet.ownerNode)),
      );
      return [...linked, ...preloaded].map(({ href }) => href).concat(imported);
    },
    failed() {
      const urls = [
        ...links('link[rel~="stylesheet" i]')
          .filter(({ sheet }) => !sheet)
          .map(({ href }) => href),
        ...sheets().flatMap((sheet) => {
          if (!sheet.href) return [];
          const isOwn = sheet.href.startsWith(`${location.origin}/`);
          const timing = timingOf(sheet.href, sheet.ownerNode);
          // Of another origin the status is hidden. One of its own that cannot be read was never received.
          const isLost = isOwn && !rulesOf(sheet) && !timing?.encodedBodySize;
          return (timing?.responseStatus ?? 0) >= 400 || isLost ? [sheet.href] : [];
        }),
      ];
      return [...new Set(urls)];
    },
    text() {
      const lists = sheets().map(rulesOf);
      if (lists.includes(undefined)) return undefined;
      return lists.map((rules) => rules!.map(({ cssText }) => cssText).join('')).join('');
    },
    force(rules) {
      // The ids only add specificity: an @layer would do that too, but makes Chromium load the web fonts again.
      const texts = rules.flatMap(([pseudoElements, declarations]) => {
        const important = declarations.replaceAll(';', ' !important;');
        return pseudoElements.map((name) => `:not(#_#_#_#_)${name} { ${important} }`);
      });
      const added = view.roots().map((root) => {
        // A constructed sheet passes any Content-Security-Policy.
        const sheet = new (root.ownerDocument ?? root).defaultView!.CSSStyleSheet();
        sheet.replaceSync(texts.join('\n'));
        root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
        return { root, sheet };
      });
      return () => {
        for (const { root, sheet } of added) {
          root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
        }
      };
    },
  };
}
